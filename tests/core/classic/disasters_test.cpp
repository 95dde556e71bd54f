#include <map>

#include "core/classic/hazards.hpp"
#include "core/classic/movers/explosions.hpp"
#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr TileId kHomePart{262};

// Counts the disasters of many rolls, each on a map where every kind can strike.
std::map<std::string, int> roll(int cycles, const std::function<void(City&)>& prepare) {
  City ready = bare_city();
  fill(ready, {0, 0}, {31, 31}, kHomePart);
  fill(ready, {0, 0}, {31, 0}, tiles::kShores.first);
  fill(ready, {0, 1}, {31, 1}, tiles::kHouses.first);
  fill(ready, {10, 10}, {17, 13}, tiles::kWater);
  ready.settings = {.level = 2};
  ready.maps.averages.pollution = 61;
  prepare(ready);
  City city = ready;
  std::map<std::string, int> struck;
  for (int cycle = 0; cycle < cycles; ++cycle) {
    run_disasters(city);
    const std::vector<std::string> subjects = take_subjects(city);
    if (subjects.empty()) continue;
    ++struck[subjects.front()];
    city.land = ready.land;
    city.movers = {};
  }
  return struck;
}

// C54, D16.
TEST(Disasters, StrikeInNinths) {
  auto struck = roll(61 * 9 * 200, [](City&) {});
  EXPECT_NEAR(struck["fire"], 400.0 * 15 / 16, 80);
  EXPECT_NEAR(struck["flood"], 400, 80);
  EXPECT_NEAR(struck["monster"], 400, 80);
  for (const char* rarer : {"plane_crash", "tornado", "earthquake"})
    EXPECT_NEAR(struck[rarer], 200, 57) << rarer;
}

TEST(Disasters, AreRarerAtLowerLevels) {
  EXPECT_NEAR(roll(481 * 9 * 50, [](City& city) { city.settings.level = 0; })["flood"], 100, 40);
  EXPECT_NEAR(roll(241 * 9 * 50, [](City& city) { city.settings.level = 1; })["flood"], 100, 40);
}

TEST(Disasters, SpareACleanCityTheMonster) {
  EXPECT_EQ(roll(10'000, [](City& city) { city.maps.averages.pollution = 60; })["monster"], 0);
}

TEST(Disasters, DoNotStrikeWhenOffOrWithNoBuilderThere) {
  EXPECT_THAT(roll(10'000, [](City& city) { city.settings.disasters = false; }), IsEmpty());
  EXPECT_THAT(roll(10'000, [](City& city) { city.settings.attended = false; }), IsEmpty());
}

// C55.
TEST(Fire, IsOrderedOnlyWhereSomethingBurns) {
  City city = bare_city();
  fill(city, {0, 0}, {31, 31}, tiles::kChurch);
  EXPECT_FALSE(unleash(city, Disaster::Fire));
  fill(city, {0, 0}, {15, 31}, tiles::kForest);
  EXPECT_TRUE(unleash(city, Disaster::Fire));
  EXPECT_EQ(count_tiles(city, tiles::kFire), 1);
}

// C56.
TEST(Fire, SpreadsOneVisitInThirtyTwo) {
  City city = bare_city();
  EXPECT_TRUE(happens(1.0 / 32, 10'000, [&] {
    city.land.set(kMiddle, fresh(tiles::kFire.first));
    city.land.set({15, 16}, fresh(tiles::kForest));
    visit_hazard(city, kMiddle);
    return id_at(city, {15, 16}) != tiles::kForest;
  }));
}

TEST(Fire, BurnsOutSoonerUnderCover) {
  City city = bare_city();
  for (const auto& [coverage, odds] :
       {std::pair{0, 11}, {1, 4}, {20, 4}, {21, 3}, {100, 3}, {101, 2}}) {
    city.maps.fire.at(kMiddle) = coverage;
    EXPECT_TRUE(happens(0.25 / odds, 20'000, [&] {
      city.land.set(kMiddle, fresh(tiles::kFire.first));
      visit_hazard(city, kMiddle);
      return tiles::kRubble.contains(id_at(city, kMiddle));
    })) << coverage;
  }
}

// C56, C60, D10.
TEST(Fire, StrikesACentreAndLoosensOnlyItsOwnFootprint) {
  for (const TileId building : {tiles::kChurch, tiles::kPoliceStation, tiles::kCoalPlant}) {
    City city = bare_city();
    const int side = traits(building).side;
    fill(city, {10, 10}, {22, 22}, kHomePart);
    place(city, kMiddle, building);
    while (id_at(city, kMiddle) == building) {
      city.land.set({15, 16}, fresh(tiles::kFire.first));
      visit_hazard(city, {15, 16});
    }
    EXPECT_TRUE(city.land.at(kMiddle + Offset{side - 2, side - 2}).has(kBulldozable));
    EXPECT_FALSE(city.land.at(kMiddle + Offset{side - 1, side - 2}).has(kBulldozable));
    EXPECT_EQ(city.maps.growth.at(kMiddle), -20);
    EXPECT_EQ(city.movers.explosions.size(), building == tiles::kChurch ? 0 : 1);
  }
}

// C57.
TEST(Flood, RisesFromAShoreForThirtyCyclesAndThenDrains) {
  City city = bare_city();
  EXPECT_FALSE(unleash(city, Disaster::Flood));
  fill(city, {0, 0}, {31, 3}, tiles::kShores.first);
  ASSERT_TRUE(unleash(city, Disaster::Flood));
  EXPECT_EQ(count_tiles(city, tiles::kFlood), 1);
  run_steps(city, 30 * kPhases);
  const int highest = count_tiles(city, tiles::kFlood);
  EXPECT_GT(highest, 20);
  EXPECT_EQ(count_tiles(city, tiles::kShores), 4 * 32);
  run_steps(city, 11 * kPhases);
  EXPECT_NEAR(count_tiles(city, tiles::kFlood), highest / 2.0, 2 * std::sqrt(highest));
  run_steps(city, 200 * kPhases);
  EXPECT_EQ(count_tiles(city, tiles::kFlood), 0);
}

// C58.
TEST(Earthquake, SetsOneStruckPartInFourAlightAndSparesCentres) {
  City city = bare_city({256, 256});
  fill(city, {0, 0}, {255, 255}, kHomePart);
  unleash(city, Disaster::Earthquake);
  const int fires = count_tiles(city, tiles::kFire);
  EXPECT_THAT(fires, testing::AllOf(testing::Ge(70), testing::Le(250)));
  EXPECT_NEAR(count_tiles(city, tiles::kRubble), 3 * fires, 15);

  City spared = bare_city();
  fill(spared, {0, 0}, {15, 31}, tiles::kChurch);
  fill(spared, {16, 0}, {31, 31}, kRoad);
  const TileMap before = spared.land.map();
  unleash(spared, Disaster::Earthquake);
  EXPECT_EQ(spared.land.map(), before);
}

// C59.
TEST(Meltdown, BurnsTheFirstPlantAndScattersRadiation) {
  City city = bare_city(kDefaultSize);
  EXPECT_FALSE(unleash(city, Disaster::Meltdown));
  place(city, {40, 50}, tiles::kNuclearPlant);
  place(city, {90, 10}, tiles::kNuclearPlant);
  EXPECT_TRUE(unleash(city, Disaster::Meltdown));
  EXPECT_EQ(count_tiles(city, tiles::kFire), 16);
  EXPECT_EQ(city.movers.explosions.size(), 4);
  EXPECT_NEAR(count_tiles(city, tiles::kRadiation), 183, 16);
  EXPECT_EQ(id_at(city, {90, 10}), tiles::kNuclearPlant);
  fill(city, {20, 35}, {60, 65}, tiles::kDirt);
  EXPECT_EQ(count_tiles(city, tiles::kRadiation), 0);
}

TEST(Radiation, DecaysOneVisitIn4096) {
  City city = bare_city();
  fill(city, {0, 0}, {31, 31}, tiles::kRadiation.first);
  scan(city, 400);
  EXPECT_NEAR(count_tiles(city, tiles::kRadiation), 1024 * std::exp(-400.0 / 4096), 38);
}

// C61.
TEST(Wrecking, SinksBridgesAndLeavesDebrisOfWhatBurns) {
  City city = bare_city();
  const auto wrecked = [&](Tile tile) {
    city.land.set(kMiddle, tile);
    wreck(city, kMiddle);
    return number_of(id_at(city, kMiddle));
  };
  EXPECT_EQ(wrecked(fresh(tiles::kShores.last).with(kBurns)), 20);
  EXPECT_EQ(wrecked(fresh(tiles::kBridgeEastWest)), 2);
  EXPECT_EQ(wrecked(fresh(tiles::kSunkenRailEastWest)), 224);
  EXPECT_EQ(wrecked(fresh(tiles::kSunkenRailEastWest).with(kBurns)), 2);
  EXPECT_EQ(wrecked(fresh(kRoad)), 860);
  EXPECT_EQ(wrecked(fresh(TileId{265})), 860);
  EXPECT_THAT(city.movers.explosions, IsEmpty());
  EXPECT_EQ(wrecked(fresh(TileId{274})), 860);
  EXPECT_EQ(city.movers.explosions.size(), 1);
}

// C68.
TEST(Explosion, LeavesFireOnItsDiagonalsAfterTwelveFrames) {
  City city = bare_city();
  city.land.set({15, 15}, fresh(tiles::kChurch));
  city.land.set({17, 15}, fresh(tiles::kWater));
  explode(city, kMiddle);
  move_things(city, 11);
  EXPECT_EQ(count_tiles(city, tiles::kFire), 0);
  move_things(city);
  EXPECT_EQ(count_tiles(city, tiles::kFire), 3);
  EXPECT_TRUE(tiles::kFire.contains(id_at(city, {15, 17})));
  EXPECT_THAT(city.movers.explosions, IsEmpty());
  EXPECT_THAT(take_subjects(city), ElementsAre("explosion"));
}

const Scenario& scenario_named(std::string_view name) {
  return *std::ranges::find(scenarios(), name, &Scenario::name);
}

// C78.
TEST(Scenario, SetsTheClockAndTheBudgetButKeepsTheLevel) {
  City city = bare_city();
  city.settings = {.speed = 0, .level = 1};
  city.budget = {.funds = 3, .tax = 20, .funding = {0, 0, 0}};
  begin_scenario(city, scenario_named("tokyo"));
  EXPECT_EQ(city.time.clock, 57 * 48 + 2);
  EXPECT_EQ(city.budget, (Budget{.funds = 20'000}));
  EXPECT_EQ(city.settings, (Settings{.speed = 3, .level = 1}));
  begin_scenario(city, scenario_named("ringway"));
  EXPECT_FALSE(city.settings.disasters);
}

// C79, D14.
TEST(Scenario, BringsItsDisastersInTheCyclesNamedEvenWithDisastersOff) {
  const auto cycles_of = [](std::string_view name, const std::string& subject) {
    City city = bare_city({64, 64});
    fill(city, {0, 0}, {63, 63}, tiles::kShores.first);
    fill(city, {10, 10}, {30, 50}, tiles::kWater);
    place(city, {60, 60}, tiles::kNuclearPlant);
    begin_scenario(city, scenario_named(name));
    city.settings.disasters = false;
    std::vector<int> cycles;
    for (int cycle = 1; cycle <= 130; ++cycle) {
      for (int y = 0; y < 64; y += 2) fill(city, {0, y}, {8, y}, tiles::kDirt);
      const std::size_t explosions = city.movers.explosions.size();
      run_steps(city, kPhases);
      if (subject.empty() ? city.movers.explosions.size() == explosions + 4
                          : std::ranges::count(take_subjects(city), subject) > 0)
        cycles.push_back(cycle);
    }
    return cycles;
  };
  EXPECT_THAT(cycles_of("san_francisco", "earthquake"), ElementsAre(10));
  EXPECT_THAT(cycles_of("hamburg", ""), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(cycles_of("tokyo", "monster"), ElementsAre(3));
  EXPECT_THAT(cycles_of("boston", "meltdown"), ElementsAre(5));
  EXPECT_THAT(cycles_of("rio_de_janeiro", "flood"), ElementsAre(1, 25, 49, 73, 97));
}

// C80.
TEST(Scenario, IsDecidedOnceAtItsDeadline) {
  for (const auto& [name, verdict] : {std::pair{"detroit", Verdict::Won},
                                      {"bern", Verdict::Won},
                                      {"dullsville", Verdict::Lost},
                                      {"tokyo", Verdict::Lost}}) {
    City city = bare_city();
    begin_scenario(city, scenario_named(name));
    city.settings.disasters = false;
    run_steps(city, scenario_named(name).years * kStepsPerYear - 6);
    EXPECT_EQ(city.scenario.verdict, Verdict::UnderWay);
    run_steps(city, 1);
    EXPECT_EQ(city.scenario.verdict, verdict) << name;
    city.evaluation.score = 900;
    run_steps(city, kPhases);
    EXPECT_EQ(city.scenario.verdict, verdict);
  }
}

}  // namespace
}  // namespace borough::classic
