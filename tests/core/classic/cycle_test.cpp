#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

using testing::ElementsAre;

// C1.
TEST(Speed, SetsTheStepsInAFrame) {
  std::vector<std::int64_t> steps;
  for (int speed = 0; speed <= kMaxSpeed; ++speed) {
    City city = bare_city();
    city.settings.speed = speed;
    run_frames(city, 30);
    steps.push_back(city.time.step);
  }
  EXPECT_THAT(steps, ElementsAre(0, 6, 10, 30, 120, 480));
}

TEST(Speed, DoesNotSlowMovingThings) {
  City city = bare_city(kDefaultSize);
  city.settings.speed = 1;
  city.movers.plane = Plane{city.movers.new_body({8, 8}, 2), {1800, 8}};
  run_frames(city, 10);
  EXPECT_EQ(city.movers.plane->at, (Point{88, 8}));
}

// D8.
TEST(Speed, HoldsItsIntervalPastFrame1024) {
  City city = bare_city();
  city.settings.speed = 1;
  run_frames(city, 10'000);
  EXPECT_EQ(city.time.step, 2'000);
}

// C2.
TEST(Cycle, ScansAnEighthOfTheColumnsInEachPhase) {
  City city = bare_city({100, 32});
  fill(city, {0, 0}, {99, 0}, kRail);
  run_steps(city, 1);
  std::vector<int> counted;
  for (int phase = 1; phase <= 8; ++phase) {
    run_steps(city, 1);
    counted.push_back(city.counting.rails);
  }
  EXPECT_THAT(counted, ElementsAre(12, 25, 37, 50, 62, 75, 87, 100));
}

TEST(Cycle, UpdatesTheValvesInEvenCyclesOnly) {
  City city = bare_city();
  std::vector<int> valves;
  for (int cycle = 1; cycle <= 4; ++cycle) {
    run_steps(city, kPhases);
    valves.push_back(city.demand.valves[Zone::Industrial]);
  }
  EXPECT_THAT(valves, ElementsAre(0, 600, 600, 1200));
}

// C3.
TEST(Cycle, SkipsRebuildsByTheSpeed) {
  const auto first_rebuilds = [](int speed) {
    City city = bare_city();
    city.settings.speed = speed;
    place(city, {4, 4}, tiles::kCoalPlant);
    place(city, {20, 20}, tiles::kFireStation);
    place(city, {24, 20}, tiles::kPoliceStation);
    place(city, {10, 20}, tiles::kHospital);
    std::array<int, 5> first{};
    for (int cycle = 1; cycle <= 20; ++cycle) {
      run_steps(city, kPhases);
      const std::array done{city.land.lit().contains({4, 4}), city.maps.averages.pollution > 0,
                            city.maps.police.at({24, 20}) > 0, city.maps.density.at({10, 20}) > 0,
                            city.maps.fire.at({20, 20}) > 0};
      for (std::size_t i = 0; i < done.size(); ++i)
        if (done[i] && first[i] == 0) first[i] = cycle;
    }
    return first;
  };
  EXPECT_THAT(first_rebuilds(1), ElementsAre(2, 2, 1, 1, 1));
  EXPECT_THAT(first_rebuilds(2), ElementsAre(4, 7, 8, 9, 10));
  EXPECT_THAT(first_rebuilds(3), ElementsAre(5, 17, 18, 19, 20));
}

// C4.
TEST(NewCity, StartsInJanuary1900WithFundsByLevel) {
  City city = new_city(TileMap(kDefaultSize), 1, 0);
  EXPECT_EQ(city.budget.funds, 10'000);
  EXPECT_EQ(city.budget.tax, 7);
  EXPECT_EQ(city.evaluation.score, 500);
  EXPECT_EQ(city.maps.centre, (TilePos{60, 50}));
  EXPECT_EQ(city.history[Record::Money].yearly[119], 128);
  EXPECT_EQ(month_at(city.time.clock), 1900 * 12);
  run_steps(city, 13 * 64);
  EXPECT_EQ(month_at(city.time.clock), 1901 * 12 + 1);
}

// C5.
TEST(Animation, SettlesDebrisWhichTheScanThenTurnsToRubble) {
  City city = bare_city();
  city.land.set(kMiddle, fresh(tiles::kDebris.first));
  for (int frame = 0; frame < 3; ++frame) city.land.animate();
  scan(city);
  EXPECT_EQ(id_at(city, kMiddle), TileId{863});
  city.land.animate();
  scan(city);
  EXPECT_TRUE(tiles::kRubble.contains(id_at(city, kMiddle)));
}

TEST(Animation, TakesAFireThroughItsFirstFrameOnceInEight) {
  City city = bare_city();
  city.land.set(kMiddle, fresh(TileId{58}));
  int first_frames = 0;
  for (int frame = 0; frame < 80; ++frame) {
    city.land.animate();
    first_frames += id_at(city, kMiddle) == tiles::kFire.first ? 1 : 0;
  }
  EXPECT_EQ(first_frames, 10);
}

TEST(Animation, StartsTheFramesOfAnAnimatedPart) {
  City city = bare_city();
  city.land.set(kMiddle, fresh(TileId{820}).with(kAnimated));
  city.land.animate();
  EXPECT_EQ(id_at(city, kMiddle), TileId{952});
}

// C6.
TEST(Scan, SeesAChangeAheadOfItInTheSameCycleButNotOneBehind) {
  City city = bare_city();
  for (const Side side : kSides) {
    int most_counted = 0;
    for (int trial = 0; trial < 400; ++trial) {
      fill(city, {15, 15}, {17, 17}, tiles::kDirt);
      city.land.set(kMiddle, fresh(tiles::kFire.first));
      city.land.set(kMiddle + toward(side), fresh(tiles::kForest));
      scan(city);
      most_counted = std::max(most_counted, city.census.fires);
    }
    EXPECT_EQ(most_counted, side == Side::East || side == Side::South ? 2 : 1);
  }
}

TEST(Scan, CountsARoadThatBurnsBehindItButNotOneThatBurnsAhead) {
  City city = bare_city();
  for (const Side side : kSides) {
    do {
      city.land.set(kMiddle, fresh(tiles::kFire.first));
      city.land.set(kMiddle + toward(side), fresh(kRoad));
      scan(city);
    } while (id_at(city, kMiddle + toward(side)) == kRoad);
    EXPECT_EQ(city.census.roads, side == Side::North || side == Side::West ? 1 : 0);
    city.land.set(kMiddle + toward(side), fresh(tiles::kDirt));
  }
}

// C7.
TEST(Census, WeighsBridgesAndHeavyTrafficAndLeavesOutRailUnderWire) {
  City city = bare_city({33, 47});
  city.land.set({0, 0}, fresh(kRoad));
  city.land.set({32, 46}, fresh(tiles::kHeavyTraffic + 2));
  city.land.set({4, 45}, fresh(tiles::kBridgeEastWest));
  city.land.set({6, 1}, fresh(tiles::kRailEastWestOverRoad));
  city.land.set({8, 1}, fresh(tiles::kRailEastWestUnderWire));
  scan(city);
  EXPECT_EQ(city.census.roads, 1 + 2 + 5);
  EXPECT_EQ(city.census.rails, 1);
}

TEST(Census, CountsZonesAndTheirPeople) {
  City city = bare_city();
  place(city, {2, 2}, zone_centre(Zone::Residential, 3, 0));
  place(city, {6, 2}, zone_centre(Zone::Commercial, 2, 1));
  place(city, {10, 2}, zone_centre(Zone::Industrial, 4, 1));
  place(city, {14, 2}, tiles::kEmptyResidential);
  fill(city, {13, 1}, {15, 1}, tiles::kHouses.first);
  place(city, {20, 2}, tiles::kCoalPlant);
  scan(city);
  EXPECT_THAT(city.census.zones, ElementsAre(2, 1, 1));
  EXPECT_THAT(city.census.population, ElementsAre(35, 2, 4));
  EXPECT_EQ(city.census.powered, 1);
  EXPECT_EQ(city.census.unpowered(), 4);
  EXPECT_EQ(city.census.total_population(), 4 + 2 + 4);
  EXPECT_EQ(city.census.city_population(), 20 * (35 + 16 + 32));
}

// D1.
TEST(Census, DoesNotOverflowOnTheLargestMap) {
  TileMap map({kMaxMapSide, kMaxMapSide});
  whole(map.size()).for_each([&](TilePos pos) {
    map.set(pos, fresh(pos.x % 2 == 0 ? tiles::kBridgeEastWest : TileId{292}));
  });
  City city = load_city({.map = std::move(map)}, 0);
  EXPECT_EQ(city.census.city_population(), std::int64_t{256} * 512 * 40 * 20);
  begin_scan(city);
  scan_columns(city, 0, 1);
  EXPECT_EQ(city.counting.roads, 512 * 5);
}

// C8, C9.
TEST(History, RecordsEachMonthNewestFirstAndCopiesOneAYear) {
  History history = empty_history();
  const Census census{.population = {85, 3, 4}};
  record_month(history, census, {.pollution = 40, .crime = 100}, 400);
  record_month(history, census, {.pollution = 40, .crime = 100}, -9'000'000'000);
  record_year(history);
  EXPECT_EQ(history[Record::Residential].monthly[0], 10);
  EXPECT_EQ(history[Record::Crime].monthly[1], 25);
  EXPECT_EQ(history[Record::Crime].monthly[0], 43);
  EXPECT_EQ(history[Record::Money].monthly[1], 148);
  EXPECT_EQ(history[Record::Money].monthly[0], 0);
  EXPECT_EQ(history[Record::Pollution].yearly[0], 17);
  EXPECT_EQ(history[Record::Pollution].yearly[1], 0);
}

// C81, D5.
TEST(Loading, SurveysTheCityAndChangesNoTile) {
  City original = busy_city({48, 40}, 3);
  original.settings.disasters = false;
  run_frames(original, 1000);
  fill(original, {30, 30}, {33, 33}, tiles::kFire.first);
  const City loaded = load_city(to_file(original), 9);
  EXPECT_TRUE(std::ranges::equal(loaded.land.map().ids(), original.land.map().ids()));
  EXPECT_EQ(loaded.census.fires, 16);
  EXPECT_GT(loaded.census.powered, 50);
  EXPECT_GT(loaded.maps.averages.land_value, 0);
  EXPECT_THAT(loaded.maps.traffic.cells(), testing::Each(0));
}

// C82, D2, D15.
TEST(Loading, KeepsWhatTheFileHoldsAndNothingElse) {
  City original = busy_city(kSmall, 3);
  set_funding(original.budget, Service::Fire, 35);
  original.demand = {{120, -7, 1500}, {true, true, true}};
  original.evaluation.score = 731;
  original.flood_timer = 9;
  const City loaded = load_city(to_file(original), 9);
  EXPECT_THAT(loaded.budget.funding, ElementsAre(100, 35, 100));
  EXPECT_EQ(loaded.budget.effects, kFullEffects);
  EXPECT_EQ(loaded.demand, (Demand{{120, -7, 1500}}));
  EXPECT_EQ(loaded.evaluation.score, 731);
  EXPECT_EQ(loaded.flood_timer, 0);
  EXPECT_EQ(loaded.total_population, loaded.census.total_population());
}

// D6.
TEST(Loading, DoesNotCountTheFirstCycleTwice) {
  City city = busy_city(kSmall, 3);
  const Census surveyed = city.census;
  run_steps(city, 9);
  EXPECT_EQ(city.census.centres, surveyed.centres);
  EXPECT_EQ(city.census.population, surveyed.population);
}

}  // namespace
}  // namespace borough::classic
