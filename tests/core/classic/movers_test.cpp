#include "core/classic/movers/aircraft.hpp"
#include "core/classic/movers/ship.hpp"
#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// C62.
TEST(Train, StartsOnOneRailVisitIn26OfATownWithPeople) {
  City city = bare_city();
  city.land.set(kMiddle, fresh(kRail));
  const auto starts = [&] {
    city.movers = {};
    scan(city);
    return city.movers.train.has_value();
  };
  city.total_population = 20;
  EXPECT_TRUE(happens(0, 500, starts));
  city.total_population = 21;
  EXPECT_TRUE(happens(1.0 / 26, 10'000, starts));
}

TEST(Train, CoversATileInFourFramesAndHaltsBeforeReversing) {
  City city = bare_city();
  fill(city, {10, 16}, {12, 16}, kRail);
  city.movers.train = Train{city.movers.new_body(middle_of({10, 16}))};
  std::vector<int> columns;
  for (int leg = 0; leg < 6; ++leg) {
    move_things(city, 4);
    columns.push_back(tile_under(city.movers.train->at).x);
  }
  EXPECT_THAT(columns, ElementsAre(11, 12, 12, 11, 10, 10));
  fill(city, {11, 16}, {12, 16}, tiles::kDirt);
  move_things(city);
  EXPECT_FALSE(city.movers.train);
}

// A channel that enters from the west and ends at a column.
City channel_to(int end) {
  City city = bare_city();
  fill(city, {0, 16}, {end, 16}, tiles::kChannel);
  while (!city.movers.ship) launch_ship(city);
  return city;
}

// C63.
TEST(Ship, EntersByAChannelOnAnEdgeOneLaunchInFour) {
  City city = channel_to(5);
  EXPECT_EQ(city.movers.ship->at, middle_of({0, 16}));
  EXPECT_TRUE(happens(0.25, 2000, [&] {
    city.movers = {};
    launch_ship(city);
    return city.movers.ship.has_value();
  }));
}

TEST(Ship, SailsATileInNineFramesOverSunkenLinesAndTakesNineMoreToTurnSquare) {
  City city = channel_to(5);
  city.land.set({3, 16}, fresh(tiles::kSunkenWireNorthSouth));
  move_things(city, 5 * 9);
  EXPECT_EQ(city.movers.ship->at, middle_of({5, 16}));
  fill(city, {5, 17}, {5, 20}, tiles::kChannel);
  move_things(city, 2 * 9);
  EXPECT_EQ(city.movers.ship->at, middle_of({5, 17}));
}

TEST(Ship, IsWreckedAtADeadEndOnlyWithDisastersOn) {
  for (const bool disasters : {true, false}) {
    City city = channel_to(5);
    city.settings.disasters = disasters;
    move_things(city, 5 * 9 + 1);
    EXPECT_EQ(city.movers.ship.has_value(), !disasters);
    EXPECT_EQ(std::ranges::count(take_subjects(city), "shipwreck"), disasters ? 1 : 0);
  }
}

// C64.
TEST(Plane, TakesOffAwayFromTheEastEdgeAndFliesUntilItLeavesTheMap) {
  for (const auto& [airport, travel] : {std::pair{TilePos{20, 50}, 80}, {TilePos{100, 50}, -80}}) {
    City city = bare_city(kDefaultSize);
    launch_plane(city, airport);
    const Point start = city.movers.plane->at;
    move_things(city, 10);
    EXPECT_EQ(city.movers.plane->at, (start + Offset{travel, 0}));
    move_things(city, 100'000);
    EXPECT_FALSE(city.movers.plane);
  }
}

TEST(Aircraft, NeverCircleAGoalForEver) {
  City city = bare_city(kDefaultSize);
  const Point start = middle_of({60, 50});
  for (int dx = -120; dx <= 120; dx += 5) {
    for (int dy = -120; dy <= 120; dy += 5) {
      const Point goal = start + Offset{dx, dy};
      city.movers.plane = Plane{city.movers.new_body(start), goal};
      city.movers.helicopter = Helicopter{city.movers.new_body(start), goal, goal};
      for (int frame = 0; frame < 3000 && (city.movers.plane || city.movers.helicopter); ++frame) {
        move_things(city);
        if (city.movers.plane && city.movers.plane->goal != goal) city.movers.plane.reset();
      }
      ASSERT_THAT(list_movers(city.movers), IsEmpty()) << dx << ", " << dy;
    }
  }
}

// D12.
TEST(Aircraft, CanAimOnAllEightHeadings) {
  for (int heading = 0; heading < kHeadingCount; ++heading)
    EXPECT_EQ(heading_toward({}, Point{} + kHeadings[heading] * 100), heading);
  EXPECT_EQ(turned_toward(7, 2), 0);
  EXPECT_EQ(turned_toward(0, 5), 7);
}

TEST(Aircraft, CollideOnlyWithDisastersOn) {
  for (const bool disasters : {true, false}) {
    City city = bare_city(kDefaultSize);
    city.settings.disasters = disasters;
    launch_plane(city, {20, 50});
    launch_helicopter(city, {23, 51});
    move_things(city);
    EXPECT_EQ(city.movers.plane.has_value(), !disasters);
    EXPECT_EQ(city.movers.helicopter.has_value(), !disasters);
    EXPECT_EQ(city.movers.explosions.size(), disasters ? 2 : 0);
  }
}

TEST(Plane, CrashesWhereItIs) {
  City city = bare_city(kDefaultSize);
  launch_plane(city, {20, 50});
  const TilePos below = tile_under(city.movers.plane->at);
  unleash(city, Disaster::PlaneCrash);
  EXPECT_FALSE(city.movers.plane);
  EXPECT_EQ(city.news.take().front().where, below);
  move_things(city, 12);
  EXPECT_TRUE(tiles::kFire.contains(id_at(city, below)));
}

// C65.
TEST(Helicopter, PatrolsFor1500FramesAndThenLands) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    City city = bare_city(kDefaultSize);
    city.random = Random(seed);
    launch_helicopter(city, {20, 50});
    move_things(city, 1500);
    ASSERT_TRUE(city.movers.helicopter);
    EXPECT_LT(distance(city.movers.helicopter->at, city.movers.helicopter->goal), 100);
    move_things(city, 1000);
    EXPECT_FALSE(city.movers.helicopter) << seed;
  }
}

TEST(Helicopter, ReportsAJamAndThenKeepsQuiet) {
  City city = bare_city();
  launch_helicopter(city, kMiddle);
  std::ranges::fill(city.maps.traffic.cells(), 170);
  move_things(city, 300);
  EXPECT_THAT(take_subjects(city), IsEmpty());
  std::ranges::fill(city.maps.traffic.cells(), 171);
  while (take_subjects(city).empty()) move_things(city);
  EXPECT_EQ(city.movers.helicopter->quiet_frames, 200);
}

TEST(Helicopter, FollowsTheMonsterOnceItsPatrolIsOver) {
  City city = bare_city(kDefaultSize);
  launch_helicopter(city, {20, 50});
  city.movers.helicopter->patrol_frames = 0;
  city.movers.monster = Monster{city.movers.new_body({900, 300}, 1), {1500, 20}};
  move_things(city);
  EXPECT_EQ(city.movers.helicopter->goal, (Point{900, 300}));
}

// C66.
TEST(Tornado, DriftsSouthAndLeavesDebris) {
  City city = bare_city(kDefaultSize);
  fill(city, {0, 0}, {119, 99}, tiles::kForest);
  city.movers.tornado = Tornado{city.movers.new_body(middle_of({40, 5}))};
  city.movers.train = Train{city.movers.new_body(middle_of({40, 6})), 4};
  move_things(city, 1200);
  EXPECT_NEAR(tile_under(city.movers.tornado->at).x, 40 + 25, 18);
  EXPECT_NEAR(tile_under(city.movers.tornado->at).y, 5 + 62, 15);
  EXPECT_GT(count_tiles(city, tiles::kDebris), 60);
  EXPECT_THAT(take_subjects(city), Contains("train_crash"));
  move_things(city, 2000);
  EXPECT_FALSE(city.movers.tornado);
}

TEST(Tornado, MayDieOutInItsFirst200Frames) {
  City city = bare_city(kDefaultSize);
  EXPECT_TRUE(happens(1 - std::pow(500.0 / 501, 200), 1000, [&] {
    unleash(city, Disaster::Tornado);
    city.movers.tornado->at = middle_of({60, 5});
    move_things(city, 400);
    return !city.movers.tornado;
  }));
}

// C67.
TEST(Monster, NeedsWaterThenWalksToThePollutionPeakAndBack) {
  City city = bare_city(kDefaultSize);
  EXPECT_FALSE(unleash(city, Disaster::Monster));
  fill(city, {0, 0}, {119, 99}, tiles::kForest);
  fill(city, {90, 70}, {119, 99}, tiles::kWater);
  city.maps.pollution_peak = {35, 21};
  ASSERT_TRUE(unleash(city, Disaster::Monster));
  EXPECT_EQ(tile_under(city.movers.monster->at), (TilePos{65, 51}));
  move_things(city, 8);
  EXPECT_EQ(tile_under(city.movers.monster->at), (TilePos{64, 50}));

  Point last_seen;
  bool turned_back = false;
  for (; city.movers.monster; move_things(city)) {
    last_seen = city.movers.monster->at;
    turned_back = city.movers.monster->returning;
  }
  EXPECT_TRUE(turned_back);
  EXPECT_LT(distance(last_seen, middle_of({65, 51})), 60);
  EXPECT_EQ(id_at(city, {40, 26}), tiles::kDebris.first);
}

TEST(Monster, VanishesInOpenWaterOnlyWhileItIsNew) {
  for (const bool is_new : {true, false}) {
    City city = bare_city(kDefaultSize);
    fill(city, {0, 0}, {119, 99}, tiles::kWater);
    unleash(city, Disaster::Monster);
    if (!is_new) city.movers.monster->fragile_frames = 0;
    move_things(city, 20);
    EXPECT_EQ(city.movers.monster.has_value(), !is_new);
  }
}

}  // namespace
}  // namespace borough::classic
