#pragma once

#include "core/world/tile.hpp"

// The tile numbers of docs/rules/tiles.md, by name.
namespace borough::tiles {

constexpr TileRange range(std::uint16_t first, std::uint16_t last) {
  return {TileId{first}, TileId{last}};
}

inline constexpr int kClassicCount = 1024;
inline constexpr int kCount = 1037;

inline constexpr TileId kDirt{0};
inline constexpr TileId kWater{2};
inline constexpr TileId kUnfinishedShore{3};
inline constexpr TileId kChannel{4};
inline constexpr TileRange kShores = range(5, 20);
inline constexpr TileRange kWoods = range(21, 39);
inline constexpr TileId kForest{37};
inline constexpr TileRange kParks = range(40, 43);
inline constexpr TileRange kRubble = range(44, 47);
inline constexpr TileRange kFlood = range(48, 51);
inline constexpr TileRange kRadiation = range(52, 55);
inline constexpr TileRange kFire = range(56, 63);

// A road's number is its traffic grade's first number plus its piece, 0 to 15.
inline constexpr TileRange kRoads = range(64, 207);
inline constexpr int kRoadPieces = 16;
inline constexpr TileId kLightTraffic{80};
inline constexpr TileId kHeavyTraffic{144};
inline constexpr TileId kBridgeEastWest{64};
inline constexpr TileId kBridgeNorthSouth{65};
inline constexpr TileRange kPlainRoads = range(66, 76);
inline constexpr TileId kRoadEastWestUnderWire{77};
inline constexpr TileId kRoadNorthSouthUnderWire{78};
inline constexpr TileId kOpenSpanEastWest{79};
inline constexpr TileId kOpenSpanNorthSouth{95};
inline constexpr TileRange kRaisedLeavesEastWest = range(828, 831);
inline constexpr TileRange kRaisedLeavesNorthSouth = range(948, 951);

inline constexpr TileId kSunkenWireNorthSouth{208};
inline constexpr TileId kSunkenWireEastWest{209};
inline constexpr TileRange kPlainWires = range(210, 220);

inline constexpr TileId kRailEastWestUnderWire{221};
inline constexpr TileId kRailNorthSouthUnderWire{222};
inline constexpr TileId kUnusedRail{223};
inline constexpr TileRange kRails = range(224, 239);
inline constexpr TileId kSunkenRailEastWest{224};
inline constexpr TileId kSunkenRailNorthSouth{225};
inline constexpr TileRange kPlainRails = range(226, 236);
inline constexpr TileId kRailEastWestOverRoad{237};
inline constexpr TileId kRailNorthSouthOverRoad{238};

// A building goes by its centre's number.
inline constexpr TileRange kBuildings = range(240, 826);
inline constexpr TileId kEmptyResidential{244};
inline constexpr TileRange kHouses = range(249, 260);
inline constexpr TileId kFirstResidential{265};
inline constexpr TileId kHospital{409};
inline constexpr TileId kChurch{418};
inline constexpr TileId kEmptyCommercial{427};
inline constexpr TileId kFirstCommercial{436};
inline constexpr TileId kEmptyIndustrial{616};
inline constexpr TileId kFirstIndustrial{625};
inline constexpr TileId kSeaport{698};
inline constexpr TileId kAirport{716};
inline constexpr TileId kCoalPlant{750};
inline constexpr TileId kFireStation{765};
inline constexpr TileId kPoliceStation{774};
inline constexpr TileId kStadium{784};
inline constexpr TileId kFullStadium{800};
inline constexpr TileId kNuclearPlant{816};
inline constexpr TileRange kLaterChurches = range(956, 1018);

inline constexpr TileId kRadarPart{711};
inline constexpr TileRange kFountain = range(840, 843);
inline constexpr TileRange kMast = range(844, 851);
inline constexpr TileRange kDebris = range(860, 867);
inline constexpr TileRange kSettledDebris = range(864, 867);

// A town's buildings take one tile each. A zone's number is its empty lot's plus its level.
inline constexpr TileRange kTownBuildings = range(1024, 1036);
inline constexpr TileRange kTownZones = range(1024, 1035);
inline constexpr int kTownTopLevel = 3;
inline constexpr TileId kTownHome{1024};
inline constexpr TileId kTownShop{1028};
inline constexpr TileId kTownWorkshop{1032};
inline constexpr TileId kTownPlant{1036};

}  // namespace borough::tiles
