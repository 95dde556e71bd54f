#include <climits>
#include <set>

#include <gmock/gmock.h>

#include "tests/core/build/site.hpp"

namespace borough::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Prices, AreThoseOfTheRulebook) {
  struct Case {
    const char* tool;
    int price;
    std::size_t tiles;
  };
  for (const Case each : {Case{"wire", 5, 1},
                          {"road", 10, 1},
                          {"rail", 20, 1},
                          {"park", 10, 1},
                          {"mast", 100, 1},
                          {"residential", 100, 9},
                          {"commercial", 100, 9},
                          {"industrial", 100, 9},
                          {"police", 500, 9},
                          {"fire", 500, 9},
                          {"coal", 3000, 16},
                          {"seaport", 3000, 16},
                          {"stadium", 5000, 16},
                          {"nuclear", 5000, 16},
                          {"airport", 10000, 36}}) {
    const Effect effect = Site().click(each.tool, {5, 5}).effect;
    EXPECT_EQ(effect.cost, each.price) << each.tool;
    EXPECT_EQ(effect.tiles.size(), each.tiles) << each.tool;
  }
}

TEST(Prices, MustBePaidInFullOrNotEvenTheTreesAreCleared) {
  Site site;
  site.put({5, 5}, 37);
  site.terms.funds = 10;
  const Plan planned = site.click("road", {5, 5});
  EXPECT_EQ(message_of(planned), "the city has $10, and this costs $11");
  EXPECT_EQ(planned.effect, Effect{.cost = 11});
  site.terms.funds = 11;
  EXPECT_FALSE(site.click("road", {5, 5}).refusal);
}

TEST(Prices, MayFallButNotRiseAfterTheyWereShown) {
  const Site site;
  const auto shown_at = [&](Money price) {
    return plan(site.map, classic_tools(), site.terms, {"road", {1, 1}, {2, 1}, price});
  };
  EXPECT_EQ(message_of(shown_at(19)), "the price has risen from $19 to $20");
  EXPECT_FALSE(shown_at(20).refusal);
  EXPECT_EQ(shown_at(21).effect.cost, 20);
}

TEST(Tools, AreListedWhenTheNameIsUnknown) {
  EXPECT_THAT(message_of(Site().click("canal", {5, 5})),
              HasSubstr("the tools are bulldoze, road, rail"));
}

TEST(Tools, ThatPlaceOneThingRefuseADrag) {
  EXPECT_EQ(message_of(Site().drag("coal", {5, 5}, {9, 9})),
            "the coal plant takes one point, not a drag");
}

TEST(Buildings, AreCentredOneTileInFromTheNorthWest) {
  Site site;
  site.click("nuclear", {1, 1});
  EXPECT_THAT(site.numbers_in({{0, 0}, {4, 0}}), ElementsAre(811, 812, 813, 814, 0));
  EXPECT_EQ(site.map.at({1, 1}), (Tile{TileId{816}, kCentre | kConducts | kBurns}));
  EXPECT_EQ(site.map.at({1, 2}), (Tile{TileId{820}, kAnimated | kConducts | kBurns}));
}

TEST(Buildings, FitInACornerButNotPastTheEdge) {
  Site site;
  EXPECT_EQ(cause_of(site.click("airport", {28, 27})), RefusalCause::OffMap);
  EXPECT_EQ(cause_of(site.click("residential", {0, 5})), RefusalCause::OffMap);
  EXPECT_FALSE(site.click("airport", {27, 27}).refusal);
  EXPECT_EQ(site.number_at({31, 31}), 744);
}

TEST(Buildings, ClearOnlyWhatIsClearableAndOnlyWithAutoBulldoze) {
  for (int number = 2; number < tiles::kClassicCount; ++number) {
    const bool clearable = (number >= 5 && number <= 47) || (number >= 210 && number <= 220) ||
                           (number >= 860 && number <= 869);
    Site site;
    site.put({6, 6}, number);
    EXPECT_EQ(site.preview("fire", {5, 5}, {5, 5}).effect.cost, clearable ? 501 : 0) << number;
    site.terms.auto_bulldoze = false;
    EXPECT_EQ(site.click("fire", {5, 5}).refusal.value().where, (TilePos{6, 6}));
  }
}

TEST(ZoneDrag, TilesFromTheFirstPointAndSkipsWhatDoesNotFit) {
  Site site;
  site.put({7, 10}, 2);
  EXPECT_EQ(site.drag("commercial", {10, 10}, {-4, 6}).effect.cost, 700);
  for (const TilePos centre : {TilePos{10, 10}, {4, 10}, {1, 10}, {10, 7}, {7, 7}, {4, 7}, {1, 7}})
    EXPECT_EQ(site.number_at(centre), 427);
  EXPECT_EQ(message_of(site.drag("commercial", {10, 10}, {1, 7})),
            "that area has room for no commercial zone");
}

TEST(ZoneDrag, CoversTheLargestMapFromAnyCoordinates) {
  Site site{.map = TileMap({512, 512})};
  EXPECT_EQ(site.drag("industrial", {INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}).effect.cost,
            170 * 170 * 100);
  EXPECT_EQ(site.drag("bulldoze", {INT_MAX, INT_MIN}, {INT_MIN, INT_MAX}).effect.cost,
            170 * 170 * 10);
  EXPECT_EQ(site.count(TileKind::Dirt), 512 * 512);
}

TEST(Parks, ComeInFiveDesignsEvenly) {
  Site site;
  EXPECT_EQ(site.drag("park", {0, 0}, {31, 31}).effect.cost, 10240);
  for (const TileId design : {TileId{40}, TileId{41}, TileId{42}, TileId{43}, TileId{840}})
    EXPECT_NEAR(static_cast<double>(std::ranges::count(site.map.ids(), design)), 205, 45);
}

TEST(Trees, ArePlantedAsForestOnTheBareGroundOfAnArea) {
  Site site;
  site.click("road", {5, 5});
  const Effect planted = site.drag("trees", {4, 5}, {6, 5}).effect;
  EXPECT_EQ(planted.cost, 20);
  ASSERT_EQ(planted.tiles.size(), 2U);
  for (const TileEdit& edit : planted.tiles) EXPECT_EQ(edit.after, fresh(tiles::kForest));
  EXPECT_THAT(message_of(site.click("trees", {5, 5})), HasSubstr("trees need bare ground"));
}

TEST(Parks, NeedBareDirtEvenWithAutoBulldoze) {
  Site site;
  site.put({5, 5}, 44);
  EXPECT_THAT(message_of(site.click("park", {5, 5})), HasSubstr("a park needs bare ground"));
  EXPECT_EQ(site.drag("park", {4, 5}, {6, 5}).effect.cost, 20);
}

TEST(Masts, ClearTheirTileWhateverTheSetting) {
  Site site;
  site.terms.auto_bulldoze = false;
  site.put({5, 5}, 37);
  EXPECT_EQ(site.click("mast", {5, 5}).effect.cost, 101);
  EXPECT_EQ(site.map.at({5, 5}), fresh(TileId{844}));
  EXPECT_EQ(cause_of(site.click("mast", {5, 5})), RefusalCause::Blocked);
}

// The offsets at which a click brings down a building, shown with every frame that it can have.
std::set<TilePos> demolishing_offsets(TileId building) {
  const TilePos centre{5, 5};
  const TileRect area = footprint(centre, traits(building).side);
  Site standing;
  area.for_each([&](TilePos pos) {
    standing.map.set(pos, fresh(first_frame_of(part_of(building, {pos.x - 5, pos.y - 5}))));
  });
  std::set<TilePos> offsets;
  area.for_each([&](TilePos pos) {
    Site site = standing;
    if (site.click("bulldoze", pos).effect.cost == 1 &&
        site.count(TileKind::Debris) == standing.count(TileKind::Building))
      offsets.insert(pos - Offset{5, 5});
  });
  return offsets;
}

TEST(Bulldozer, DemolishesABuildingFromItsCentreOrAnInnerPart) {
  EXPECT_THAT(demolishing_offsets(tiles::kHospital), ElementsAre(TilePos{0, 0}));
  for (const TileId building : {tiles::kCoalPlant, tiles::kNuclearPlant, tiles::kStadium,
                                tiles::kFullStadium, tiles::kSeaport})
    EXPECT_THAT(demolishing_offsets(building),
                ElementsAre(TilePos{0, 0}, TilePos{0, 1}, TilePos{1, 0}, TilePos{1, 1}));
  const std::set<TilePos> airport = demolishing_offsets(tiles::kAirport);
  ASSERT_EQ(airport.size(), 16U);
  EXPECT_EQ(*airport.begin(), (TilePos{0, 0}));
  EXPECT_EQ(*airport.rbegin(), (TilePos{3, 3}));
}

TEST(Bulldozer, SaysWhereToAimWhenItHitsAnOuterWall) {
  Site site;
  site.click("stadium", {5, 5});
  EXPECT_EQ(message_of(site.click("bulldoze", {7, 4})),
            "to demolish the stadium at 7,4, bulldoze its middle at 5,5");
}

TEST(Bulldozer, LeavesDirtAndRadiationInADemolishedFootprint) {
  Site site;
  site.click("residential", {5, 5});
  site.put({4, 4}, 0);
  site.put({4, 5}, 52);
  site.click("bulldoze", {5, 5});
  EXPECT_THAT(site.numbers_in({{4, 4}, {4, 6}}), ElementsAre(0, 52, testing::AnyOf(860, 861, 862)));
}

TEST(Bulldozer, DemolishesABuildingThatHangsOverTheEdge) {
  Site site;
  site.put({31, 0}, 716);
  EXPECT_EQ(site.click("bulldoze", {31, 0}).effect.tiles.size(), 1U);
}

TEST(Bulldozer, ClearsOneTileOfABuildingThatHasLostItsCentre) {
  Site site;
  site.map.set({6, 6}, fresh(TileId{721 + 2}).with(kBulldozable));
  site.put({5, 5}, 66);
  site.click("bulldoze", {6, 6});
  EXPECT_EQ(site.number_at({6, 6}), 0);
  EXPECT_EQ(site.number_at({5, 5}), 66);
}

TEST(Bulldozer, LeavesWaterWherePiecesCrossedItAndDirtElsewhere) {
  const auto left_by = [](int number) {
    Site site;
    site.put({5, 5}, number);
    EXPECT_EQ(site.click("bulldoze", {5, 5}).effect.cost, 1) << number;
    return site.map.at({5, 5});
  };
  for (const int number : {64, 65, 79, 80, 95, 208, 209, 224, 225, 828, 831, 948, 951})
    EXPECT_EQ(left_by(number), Tile{tiles::kWater}) << number;
  for (const int number : {5, 37, 44, 66, 77, 221, 237, 249, 840, 844, 867})
    EXPECT_EQ(left_by(number), Tile{}) << number;
}

TEST(Bulldozer, CannotMoveWaterFloodRadiationOrFire) {
  for (const int number : {2, 4, 48, 52, 56}) {
    Site site;
    site.put({5, 5}, number);
    EXPECT_THAT(message_of(site.click("bulldoze", {5, 5})), HasSubstr("cannot be bulldozed"));
  }
  EXPECT_EQ(cause_of(Site().click("bulldoze", {5, 5})), RefusalCause::NothingToDo);
}

TEST(Bulldozer, ChargesSixDollarsForWaterThatCarriesTheFlag) {
  Site site;
  site.map.set({5, 5}, {tiles::kWater, kBulldozable});
  EXPECT_EQ(site.click("bulldoze", {5, 5}).effect.cost, 6);
}

TEST(Bulldozer, ReshapesTheLinesItCuts) {
  Site site;
  site.drag("road", {3, 5}, {7, 5});
  site.click("road", {5, 6});
  site.click("bulldoze", {5, 6});
  EXPECT_EQ(site.number_at({5, 5}), 66);
}

TEST(BulldozerDrag, LeavesBareLandAndSparesBuildingsThatItOnlyGrazes) {
  Site site;
  site.drag("residential", {5, 5}, {8, 5});
  EXPECT_EQ(site.drag("bulldoze", {0, 0}, {7, 9}).effect.cost, 10);
  EXPECT_EQ(site.count(TileKind::Debris), 0);
  EXPECT_EQ(site.count(TileKind::Building), 9);
}

}  // namespace
}  // namespace borough::test
