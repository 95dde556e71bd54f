#include "core/world/catalogue.hpp"

#include <gtest/gtest.h>

namespace borough {
namespace {

TEST(Catalogue, PlacesEveryPartRelativeToItsCentre) {
  for (TileId id = tiles::kBuildings.first; id <= tiles::kBuildings.last; id = id + 1) {
    if (tiles::kHouses.contains(id)) continue;
    const TileTraits& part = traits(id);
    ASSERT_EQ(part.kind, TileKind::Building) << number_of(id);
    EXPECT_EQ(part_of(part.centre, part.from_centre()), id);
    EXPECT_EQ(fresh(id).has(kCentre), id == part.centre);
  }
}

TEST(Catalogue, NumbersZonesByClassThenLevel) {
  EXPECT_EQ(zone_centre(Zone::Residential, 4, 3), TileId{400});
  EXPECT_EQ(zone_centre(Zone::Commercial, 2, 1), TileId{490});
  EXPECT_EQ(zone_centre(Zone::Industrial, 3, 1), TileId{679});
  EXPECT_EQ(zone_centre(Zone::Industrial, 0, 1), TileId{616});
  EXPECT_EQ(traits(TileId{400}).population, 40);
  EXPECT_EQ(traits(TileId{607}).population, 5);
}

TEST(Catalogue, GivesAFrameThePlaceButNotTheTraitsOfItsPart) {
  const TileTraits& smoke = traits(TileId{926});
  EXPECT_EQ(smoke.centre, tiles::kCoalPlant);
  EXPECT_EQ(smoke.from_centre(), (Offset{1, 0}));
  EXPECT_EQ(traits(smoke.part).pollution, 100);
  EXPECT_EQ(smoke.pollution, 0);
  EXPECT_EQ(smoke.ends_trips, 0);
}

TEST(Catalogue, ViewsATileAsTheFirstFrameOfItsAnimation) {
  EXPECT_EQ(view_of({TileId{61}, kAnimated}), (Tile{TileId{56}, 0}));
  EXPECT_EQ(view_of({TileId{128 + 13}, kAnimated | kConducts | kPowered}),
            (Tile{TileId{80 + 13}, kConducts}));
  EXPECT_EQ(view_of({TileId{265}, kCentre | kPowered}), (Tile{TileId{265}, kCentre | kPowered}));
  for (TileId id{}; is_known(id); id = id + 1)
    EXPECT_EQ(view_of(view_of(fresh(id))), view_of(fresh(id)));
}

TEST(Catalogue, ShapesALonePieceOrAStubAsAStraight) {
  EXPECT_EQ(piece_joining(Network::Road, 0), TileId{66});
  EXPECT_EQ(piece_joining(Network::Wire, kSouth), TileId{211});
  EXPECT_EQ(piece_joining(Network::Rail, kNorth | kSouth | kWest), TileId{235});
}

}  // namespace
}  // namespace borough
