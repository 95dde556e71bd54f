#include "core/world/catalogue.hpp"

#include <algorithm>

namespace borough {
namespace {

using namespace tiles;

constexpr int kZoneParts = 9;
constexpr int kHousesPerClass = 3;

// In the order of the plain pieces of road, wire and rail.
constexpr std::array<Sides, 11> kPieceSides{
    kEastWest,          kNorthSouth,         kNorth | kEast,         kEast | kSouth,
    kSouth | kWest,     kNorth | kWest,      kEastWest | kNorth,     kNorthSouth | kEast,
    kEastWest | kSouth, kNorthSouth | kWest, kEastWest | kNorthSouth};

struct StandIn {
  TileRange frames;
  std::uint16_t part;
  TileFlags flags = kConducts | kBurns | kAnimated;
  bool starts_when_animated = true;
};

constexpr TileFlags kCoalSmokeFlags = kPowered | kConducts | kBurns | kAnimated;
constexpr std::array<StandIn, 17> kStandIns{{
    {range(832, 839), 711},
    {range(852, 859), 621, kConducts | kBurns | kAnimated, false},
    {range(884, 887), 641},
    {range(888, 891), 644},
    {range(892, 895), 649},
    {range(896, 899), 650},
    {range(900, 903), 676},
    {range(904, 907), 677},
    {range(908, 911), 686},
    {range(912, 915), 689},
    {range(916, 919), 747, kCoalSmokeFlags},
    {range(920, 923), 748, kCoalSmokeFlags},
    {range(924, 927), 751, kCoalSmokeFlags},
    {range(928, 931), 752, kCoalSmokeFlags},
    {range(932, 939), 801, kAnimated, false},
    {range(940, 947), 805, kAnimated, false},
    {range(952, 955), 820},
}};

constexpr TileId centre_of_zone(Zone zone, int level, int value_class) {
  constexpr std::array kEmpty{kEmptyResidential, kEmptyCommercial, kEmptyIndustrial};
  constexpr std::array kFirst{kFirstResidential, kFirstCommercial, kFirstIndustrial};
  const auto type = static_cast<std::size_t>(zone);
  if (level == 0) return kEmpty[type];
  return kFirst[type] + kZoneParts * (value_class * top_level(zone) + level - 1);
}

class CatalogueBuilder {
  constexpr TileTraits& at(TileId id) { return table_[number_of(id)]; }

  constexpr void each(TileRange ids, auto&& change) {
    for (TileId id = ids.first; id <= ids.last; id = id + 1) change(at(id), id);
  }

  template <typename Value>
  constexpr void set(TileRange ids, Value TileTraits::* trait, std::type_identity_t<Value> value) {
    each(ids, [&](TileTraits& tile, TileId) { tile.*trait = value; });
  }

  constexpr void add(TileRange ids, TileKind kind, TileFlags flags) {
    set(ids, &TileTraits::kind, kind);
    set(ids, &TileTraits::flags, flags);
    if ((flags & kAnimated) != 0) set(ids, &TileTraits::view, ids.first);
  }

  constexpr void add_ground() {
    add(range(0, 1), TileKind::Dirt, 0);
    add({kWater, kChannel}, TileKind::Water, 0);
    add(kShores, TileKind::Shore, kBulldozable);
    add(kWoods, TileKind::Forest, kBurns | kBulldozable);
    add(kParks, TileKind::Park, kBurns | kBulldozable);
    add(kRubble, TileKind::Rubble, kBulldozable);
    add(kFlood, TileKind::Flood, 0);
    add(kRadiation, TileKind::Radiation, 0);
    add(kFire, TileKind::Fire, kAnimated);
    add(kFountain, TileKind::Fountain, kBurns | kBulldozable | kAnimated);
    add(kMast, TileKind::Mast, kConducts | kBurns | kBulldozable | kAnimated);
    add(kDebris, TileKind::Debris, kBulldozable | kAnimated);
    each(kFire, [](TileTraits& tile, TileId id) {
      tile.next_frame = id == kFire.last ? kFire.first : id + 1;
    });
    each(kDebris,
         [](TileTraits& tile, TileId id) { tile.next_frame = std::min(id + 1, kDebris.last); });
  }

  constexpr void add_piece(TileId id, TileKind kind, Sides road, Sides rail, Sides wire) {
    add({id, id}, kind, kBurns | kBulldozable | (wire != 0 ? kConducts : 0));
    at(id).road = road;
    at(id).rail = rail;
    at(id).wire = wire;
  }

  constexpr void add_water_piece(TileId id, TileKind kind, Sides road, Sides rail, Sides wire) {
    add_piece(id, kind, road, rail, wire);
    at(id).flags = fresh_at(id).without(kBurns).flags;
    at(id).over_water = true;
  }

  constexpr Tile fresh_at(TileId id) { return {id, at(id).flags}; }

  constexpr void add_roads() {
    add_water_piece(kBridgeEastWest, TileKind::Road, kEastWest, 0, 0);
    add_water_piece(kBridgeNorthSouth, TileKind::Road, kNorthSouth, 0, 0);
    each(kPlainRoads, [this](TileTraits&, TileId id) {
      add_piece(id, TileKind::Road, kPieceSides[id - kPlainRoads.first], 0, 0);
    });
    add_piece(kRoadEastWestUnderWire, TileKind::Road, kEastWest, 0, kNorthSouth);
    add_piece(kRoadNorthSouthUnderWire, TileKind::Road, kNorthSouth, 0, kEastWest);
    add_water_piece(kOpenSpanEastWest, TileKind::OpenSpan, kEastWest, 0, 0);

    each({kLightTraffic, kRoads.last}, [this](TileTraits& tile, TileId id) {
      const bool heavy = id >= kHeavyTraffic;
      tile = at(without_traffic(id));
      tile.flags |= kAnimated;
      tile.traffic = heavy ? TrafficGrade::Heavy : TrafficGrade::Light;
      tile.part = tile.next_frame = id;
      tile.view = (heavy ? kHeavyTraffic : kLightTraffic) + number_of(id) % kRoadPieces;
    });
    add_water_piece(kOpenSpanNorthSouth, TileKind::OpenSpan, kNorthSouth, 0, 0);
    at(kOpenSpanNorthSouth).traffic = TrafficGrade::None;

    each(kRaisedLeavesEastWest, [this](TileTraits&, TileId id) {
      add_water_piece(id, TileKind::RaisedLeaf, kEastWest, 0, 0);
    });
    each(kRaisedLeavesNorthSouth, [this](TileTraits&, TileId id) {
      add_water_piece(id, TileKind::RaisedLeaf, kNorthSouth, 0, 0);
    });
  }

  constexpr void add_wires_and_rails() {
    add_water_piece(kSunkenWireNorthSouth, TileKind::Wire, 0, 0, kNorthSouth);
    add_water_piece(kSunkenWireEastWest, TileKind::Wire, 0, 0, kEastWest);
    add_water_piece(kSunkenRailEastWest, TileKind::Rail, 0, kEastWest, 0);
    add_water_piece(kSunkenRailNorthSouth, TileKind::Rail, 0, kNorthSouth, 0);
    for (int piece = 0; piece < kPlainWires.count(); ++piece) {
      add_piece(kPlainWires.first + piece, TileKind::Wire, 0, 0, kPieceSides[piece]);
      add_piece(kPlainRails.first + piece, TileKind::Rail, 0, kPieceSides[piece], 0);
    }
    add_piece(kRailEastWestUnderWire, TileKind::Rail, 0, kEastWest, kNorthSouth);
    add_piece(kRailNorthSouthUnderWire, TileKind::Rail, 0, kNorthSouth, kEastWest);
    add_piece(kRailEastWestOverRoad, TileKind::Rail, kNorthSouth, kEastWest, 0);
    add_piece(kRailNorthSouthOverRoad, TileKind::Rail, kEastWest, kNorthSouth, 0);
  }

  constexpr TileRange add_building(Building building, TileId centre, std::uint8_t side) {
    const TileId first = centre - (side + 1);
    const TileRange parts{first, first + (side * side - 1)};
    add(parts, TileKind::Building, kConducts | kBurns);
    each(parts, [&](TileTraits& tile, TileId id) {
      tile.building = building;
      tile.centre = centre;
      tile.side = side;
      tile.dx = static_cast<std::int8_t>((id - first) % side - 1);
      tile.dy = static_cast<std::int8_t>((id - first) / side - 1);
    });
    at(centre).flags |= kCentre;
    return parts;
  }

  constexpr void add_zone(Zone zone, Building building, int value_classes) {
    add_building(building, centre_of_zone(zone, 0, 0), 3);
    for (int value_class = 0; value_class < value_classes; ++value_class) {
      for (int level = 1; level <= top_level(zone); ++level) {
        const TileRange parts = add_building(building, centre_of_zone(zone, level, value_class), 3);
        set(parts, &TileTraits::level, level);
        set(parts, &TileTraits::value_class, value_class);
        set(parts, &TileTraits::population, zone == Zone::Residential ? 8 + 8 * level : level);
      }
    }
  }

  constexpr void add_zones() {
    add_zone(Zone::Residential, Building::Residential, 4);
    add_zone(Zone::Commercial, Building::Commercial, 4);
    add_zone(Zone::Industrial, Building::Industrial, 2);
    add(kHouses, TileKind::House, kConducts | kBurns | kBulldozable);
    each(kHouses, [](TileTraits& tile, TileId id) {
      tile.value_class = (id - kHouses.first) / kHousesPerClass;
    });
  }

  constexpr void add_special_buildings() {
    add_building(Building::Hospital, kHospital, 3);
    add_building(Building::Church, kChurch, 3);
    add_building(Building::Seaport, kSeaport, 4);
    add_building(Building::Airport, kAirport, 6);
    add_building(Building::CoalPlant, kCoalPlant, 4);
    add_building(Building::FireStation, kFireStation, 3);
    add_building(Building::PoliceStation, kPoliceStation, 3);
    add_building(Building::Stadium, kStadium, 4);
    add_building(Building::FullStadium, kFullStadium, 4);
    add_building(Building::NuclearPlant, kNuclearPlant, 4);
    for (int first = 0; first < kLaterChurches.count(); first += kZoneParts)
      add_building(Building::Church, kLaterChurches.first + (first + 4), 3);
  }

  constexpr void add_town_buildings() {
    constexpr std::array kBuildingsInOrder{Building::Residential, Building::Commercial,
                                           Building::Industrial, Building::CoalPlant};
    add(kTownBuildings, TileKind::Building, kCentre | kBulldozable);
    each(kTownBuildings, [&](TileTraits& tile, TileId id) {
      tile.building = kBuildingsInOrder[(id - kTownBuildings.first) / (kTownTopLevel + 1)];
      tile.level = (id - kTownBuildings.first) % (kTownTopLevel + 1);
      tile.centre = id;
    });
  }

  constexpr void add_stand_ins() {
    for (const StandIn& stand_in : kStandIns) {
      TileTraits& part = at(TileId{stand_in.part});
      each(stand_in.frames, [&](TileTraits& tile, TileId id) {
        tile = part;
        tile.flags = stand_in.flags;
        tile.view = stand_in.frames.first;
        tile.next_frame = id;
      });
      if (stand_in.starts_when_animated) part.next_frame = stand_in.frames.first;
    }
  }

  // These go by number, so a frame has none of those of the part it stands in for.
  constexpr void add_rule_traits() {
    set({kRadiation.first, kFire.first}, &TileTraits::pollution, 255);
    set({kFire.first + 1, kFire.last}, &TileTraits::pollution, 90);
    set({kLightTraffic, kHeavyTraffic - 1}, &TileTraits::pollution, 50);
    set({kHeavyTraffic, kRoads.last}, &TileTraits::pollution, 75);
    set(range(621, 692), &TileTraits::pollution, 50);
    set(range(693, 760), &TileTraits::pollution, 100);

    set(kRoads, &TileTraits::drivable, true);
    set({kRailEastWestUnderWire, kRailNorthSouthOverRoad}, &TileTraits::drivable, true);
    set({kDirt + 1, kParks.last}, &TileTraits::terrain, true);
    set({kRoads.first, kDirt + (kCount - 1)}, &TileTraits::developed, true);

    add_destinations(Zone::Residential, range(423, 816));
    add_destinations(Zone::Commercial, range(249, 698));
    add_destinations(Zone::Industrial, range(249, 423));
  }

  constexpr void add_destinations(Zone from, TileRange ids) {
    each(ids, [from](TileTraits& tile, TileId) { tile.ends_trips |= bit_of(from); });
  }

  std::array<TileTraits, kCount> table_{};

  // Last, because clang must have seen the templates above before it evaluates them.
 public:
  constexpr CatalogueBuilder() {
    each(range(0, kCount - 1),
         [](TileTraits& tile, TileId id) { tile.part = tile.view = tile.next_frame = id; });
    add_ground();
    add_roads();
    add_wires_and_rails();
    add_zones();
    add_special_buildings();
    add_town_buildings();
    add_stand_ins();
    add_rule_traits();
  }

  constexpr const std::array<TileTraits, kCount>& table() const { return table_; }
};

}  // namespace

constexpr std::array<TileTraits, kCount> kCatalogue = CatalogueBuilder().table();

TileId zone_centre(Zone zone, int level, int value_class) {
  return centre_of_zone(zone, level, value_class);
}

TileId first_frame_of(TileId part) {
  const auto* stand_in = std::ranges::find(kStandIns, number_of(part), &StandIn::part);
  return stand_in == kStandIns.end() ? part : stand_in->frames.first;
}

TileId piece_joining(Network network, Sides joined) {
  constexpr std::array kFirstPiece{kPlainRoads.first, kPlainRails.first, kPlainWires.first};
  if ((joined & kNorthSouth) == 0) joined = kEastWest;
  if ((joined & kEastWest) == 0) joined = kNorthSouth;
  const auto piece = std::ranges::find(kPieceSides, joined) - kPieceSides.begin();
  return kFirstPiece[static_cast<std::size_t>(network)] + static_cast<int>(piece);
}

}  // namespace borough
