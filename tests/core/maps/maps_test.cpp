#include "core/maps/maps.hpp"

#include <set>

#include <gtest/gtest.h>

#include "core/world/catalogue.hpp"
#include "tests/core/maps/mayor.hpp"

namespace borough::test {
namespace {

constexpr int kSeeds = 3;

int unpowered_buildings(const TileMap& map) {
  return static_cast<int>(std::ranges::count_if(
      map.flags(), [](TileFlags flags) { return (flags & (kCentre | kPowered)) == kCentre; }));
}

void serve_the_works_by_rail(Mayor& mayor) {
  TileRect{{37, 47}, {85, 67}}.for_each([&](TilePos pos) {
    const bool is_road = tiles::kPlainRoads.contains(without_traffic(mayor.tiles().at(pos).id));
    if (is_road && mayor.build("bulldoze", pos)) mayor.build("rail", pos);
  });
}

// A flood can start only on a natural shore.
void embank_and_improve_lowwater(Mayor& mayor) {
  TileRect{{24, 22}, {96, 60}}.for_each([&](TilePos pos) {
    if (tiles::kShores.contains(mayor.tiles().at(pos).id)) mayor.build("bulldoze", pos);
  });
  mayor.fill_vacant_lots("police");
  EXPECT_TRUE(mayor.build("stadium", {94, 33}));
  EXPECT_TRUE(mayor.build("seaport", {82, 57}));
}

TEST(OurMaps, BeginWithEveryBuildingPowered) {
  for (const char* start : {"demo", "lowwater", "ashford", "ringway"})
    EXPECT_EQ(unpowered_buildings(Mayor(start, 0).tiles()), 0) << start;
}

TEST(DemoCity, ShowsEveryKindOfBuildingAndLeavesRoomForMore) {
  const TileMap map = demo_city().map;
  std::set<Building> buildings;
  for (const TileId id : map.ids()) buildings.insert(traits(id).building);
  EXPECT_EQ(buildings.size(), 13U);  // With None, and without a full stadium.
  EXPECT_GT(std::ranges::count(map.ids(), tiles::kDirt), map.size().area() / 4);
}

TEST(DemoCity, ThrivesAndPaysItsWayForDecades) {
  Mayor mayor("demo", 1);
  const std::int64_t founders = mayor.figure("population");
  for (int decade = 1; decade <= 4; ++decade) {
    const std::int64_t funds = mayor.figure("funds");
    mayor.wait_years(10);
    EXPECT_GT(mayor.figure("population"), founders * 9 / 10);
    EXPECT_GT(mayor.figure("funds"), funds);
    EXPECT_GT(mayor.figure("score"), 500);
  }
  EXPECT_GT(std::ranges::count(mayor.tiles().ids(), TileKind::House,
                               [](TileId id) { return traits(id).kind; }),
            250);
}

TEST(OurScenarios, AreLostWhenLeftAlone) {
  for (const char* start : {"lowwater", "ashford", "ringway"}) {
    for (int seed = 0; seed < kSeeds; ++seed) {
      Mayor mayor(start, seed);
      mayor.wait_years(10);
      EXPECT_EQ(mayor.verdict(), "Lost") << start << ", seed " << seed;
    }
  }
}

TEST(OurScenarios, LowwaterIsWonByEmbankingAndRebuilding) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Mayor mayor("lowwater", seed);
    embank_and_improve_lowwater(mayor);
    for (int year = 0; year < 10; ++year) {
      mayor.rebuild();
      mayor.wait_years(1);
    }
    EXPECT_EQ(mayor.verdict(), "Won") << seed;
  }
}

TEST(OurScenarios, AshfordIsWonWithPolice) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Mayor mayor("ashford", seed);
    mayor.fill_vacant_lots("police");
    mayor.wait_years(10);
    EXPECT_EQ(mayor.verdict(), "Won") << seed;
  }
}

TEST(OurScenarios, RingwayIsWonWithRail) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Mayor mayor("ringway", seed);
    serve_the_works_by_rail(mayor);
    mayor.wait_years(10);
    EXPECT_EQ(mayor.verdict(), "Won") << seed;
  }
}

}  // namespace
}  // namespace borough::test
