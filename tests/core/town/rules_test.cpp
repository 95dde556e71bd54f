#include <gmock/gmock.h>

#include "core/town/month.hpp"
#include "tests/core/town/game.hpp"

namespace borough::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr const char* kStreet = "road 0,1 15,1; plant 15,15; ";

// A town that is drawn rather than played, for levels that play would take long to reach.
town::Town drawn(std::initializer_list<std::pair<TileRect, TileId>> areas) {
  town::Town town;
  for (const auto& area : areas)
    area.first.for_each([&](TilePos pos) { town.map.set(pos, fresh(area.second)); });
  town::share_out_power(town.map);
  return town;
}

TEST(TownLand, IsSixteenSquareOfGrassTreesAndWaterWithRoomToBuild) {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    const TileMap map = small_terrain(seed);
    const auto count = [&](TileId id) { return std::ranges::count(map.ids(), id); };
    ASSERT_EQ(map.size(), (Size{16, 16}));
    EXPECT_EQ(count(tiles::kDirt) + count(tiles::kForest) + count(tiles::kWater), 256);
    EXPECT_THAT(count(tiles::kWater), testing::AllOf(testing::Ge(32), testing::Le(36)));
    EXPECT_GT(count(tiles::kForest), 5);
  }
  EXPECT_NE(small_terrain(1), small_terrain(2));
}

TEST(TownLand, TakesBuildingsOnGrassAndTreesAtOnePriceAndNoneOnWater) {
  const Game game({.seed = 1});
  const auto first = [&](TileId id) {
    const TileMap& map = game.city->tiles();
    const TilePos pos =
        map.pos_of(static_cast<int>(std::ranges::find(map.ids(), id) - map.ids().begin()));
    return " " + std::to_string(pos.x) + "," + std::to_string(pos.y);
  };
  EXPECT_EQ(game.attempt("home" + first(tiles::kDirt))->cost, 40);
  EXPECT_EQ(game.attempt("home" + first(tiles::kForest))->cost, 40);
  for (const char* tool : {"road", "home", "shop", "workshop", "plant", "park"})
    EXPECT_THAT(game.attempt(tool + first(tiles::kWater)).error().message, HasSubstr("water"));
  EXPECT_FALSE(game.attempt("bulldoze" + first(tiles::kWater)));
}

TEST(TownOpening, IsJanuaryOfYearOneWith2500AndNobody) {
  const Game game({.seed = 9});
  EXPECT_THAT((std::array{game["month"], game["funds"], game["population"], game["jobs"],
                          game["happiness"], game["tax"], game["rank"]}),
              ElementsAre(12, 2500, 0, 0, 50, 7, 0));
  EXPECT_TRUE(game.attempt("tax 0") && game.attempt("tax 20"));
  EXPECT_EQ(game.attempt("tax 21").error().cause, RefusalCause::OutOfRange);
  EXPECT_EQ(game.attempt("tax -1").error().cause, RefusalCause::OutOfRange);
}

TEST(TownOpening, RefusesWhatOnlyOtherRulesHave) {
  const auto cause = [](const CityOptions& options) {
    return town::rule_set().found(options).error();
  };
  EXPECT_THAT(cause({.size = Size{32, 32}}), HasSubstr("16 x 16"));
  EXPECT_THAT(cause({.file = "a city"}), HasSubstr(".borough"));
  EXPECT_THAT(cause({.start = "demo"}), HasSubstr("starts"));
  EXPECT_THAT(cause({.funds = -1}), HasSubstr("funds"));
  EXPECT_THAT(cause({.settings = {{"funds", 1}}}), HasSubstr("speed, tax"));
}

TEST(TownTools, ChargeByTheTileAndRefuseWhatCannotBePaidFor) {
  const Game game({.flat = true, .funds = 1000});
  EXPECT_EQ(game.attempt("road 0,1 2,1")->cost, 30);
  EXPECT_EQ(game.attempt("road 0,1 3,1")->cost, 10);
  EXPECT_EQ(game.attempt("home 0,0 1,2")->cost, 4 * 40);
  EXPECT_EQ(game.attempt("shop 2,0")->cost, 60);
  EXPECT_EQ(game.attempt("workshop 3,0")->cost, 80);
  EXPECT_EQ(game.attempt("park 4,0")->cost, 60);
  EXPECT_EQ(game.attempt("plant 9,9")->cost, 500);
  const std::string before = game.city->save();
  EXPECT_EQ(game.attempt("plant 9,8").error().cause, RefusalCause::CannotAfford);
  EXPECT_EQ(game.attempt("road 9,7 9,11").error().where, (TilePos{9, 9}));
  EXPECT_EQ(game.attempt("shop 0,0").error().cause, RefusalCause::Blocked);
  EXPECT_EQ(game.city->save(), before);
}

TEST(TownTime, MovesWhenAskedOrSteadilyOnAuto) {
  const Game game;
  game.city->advance(1000);
  EXPECT_EQ(game["month"], 12);
  game.play("next; speed 1");
  game.city->advance(59);
  EXPECT_EQ(game["month"], 13);
  game.city->advance(61);
  EXPECT_EQ(game["month"], 15);
  EXPECT_EQ(game["step"], 3);
}

TEST(TownGrowth, RaisesAZoneALevelAMonthToThreeGivenRoadPowerAndDemand) {
  const Game game;
  game.play("road 0,1; home 0,0; home 1,2; shop 1,1; next");
  EXPECT_EQ(game["population"], 0);
  game.play("plant 15,15");
  for (const int level : {1, 2, 3, 3}) {
    game.play("next");
    EXPECT_EQ(game.level({0, 0}), level);
    EXPECT_EQ(game.level({1, 2}), 0) << "a corner is not beside";
  }
  EXPECT_EQ(game["population"], 24);
  EXPECT_EQ(game["jobs"], 6) << "24 people want one level of shop";
}

TEST(TownGrowth, GoesInReadingOrderAndStopsInTheMonthThatMeetsDemand) {
  const Game game;
  game.play(std::string(kStreet) + "home 0,2 3,2; home 6,0 9,0; next");
  for (int x = 6; x <= 9; ++x) EXPECT_EQ(game.level({x, 0}), 1);
  EXPECT_EQ(game.level({0, 2}), 1);
  EXPECT_EQ(game.level({1, 2}), 0);
  game.play("next 10");
  EXPECT_EQ(game["population"], 40) << "no more come without jobs";
}

TEST(TownGrowth, DropsALevelWithNoRoadOrNoPower) {
  for (const char* loss : {"bulldoze 0,1", "bulldoze 15,15"}) {
    const Game game;
    game.play(std::string(kStreet) + "home 0,0; next 3; " + loss + "; next");
    EXPECT_EQ(game.level({0, 0}), 2);
    game.play("next 3");
    EXPECT_EQ(game.at({0, 0}), tiles::kTownHome);
  }
}

TEST(TownGrowth, DropsLevelsOnlyWhileDemandIsBelowMinusTwenty) {
  town::Town town = drawn({{{{0, 1}, {15, 1}}, tiles::kPlainRoads.first},
                           {{{0, 0}, {3, 0}}, tiles::kTownWorkshop + 1},
                           {{{15, 15}, {15, 15}}, tiles::kTownPlant}});
  town::turn_month(town);
  EXPECT_EQ(town::survey_of(town).jobs(), 20);
  EXPECT_EQ(town.ledger.back().shrank, (town::ByZone{0, 0, 2}));
}

TEST(TownDemand, HasHomesFollowJobsAndJobsFollowPeople) {
  town::Survey survey{.levels = {25, 5, 6}, .happiness = 60};
  EXPECT_EQ(survey.people(), 200);
  EXPECT_EQ(survey.jobs(), 30 + 60);
  EXPECT_EQ(survey.demand(Zone::Residential), 40 + 180 - 200);
  EXPECT_EQ(survey.demand(Zone::Commercial), 40 - 30);
  EXPECT_EQ(survey.demand(Zone::Industrial), 70 - 60);
  survey.happiness = 50;
  EXPECT_EQ(survey.demand(Zone::Residential), 20 - 40);
}

TEST(TownDemand, MakesAHighTaxCostPeople) {
  const auto people_at = [](int tax) {
    const Game game;
    game.play(std::string(kStreet) + "plant 14,15; road 0,8 15,8; home 0,0 15,2; shop 0,7 5,7;" +
              "workshop 0,9 7,9; tax " + std::to_string(tax) + "; next 60");
    return game["population"];
  };
  EXPECT_GT(people_at(7), 3 * people_at(20));
}

TEST(TownPower, LightsTwentyFourZonesAPlantInReadingOrder) {
  const Game game;
  game.play("home 0,5 15,5; shop 0,3 9,3; plant 0,15");
  EXPECT_EQ(game.reading({13, 5}, "Power"), "Yes");
  EXPECT_EQ(game.reading({14, 5}, "Power"), "No");
  EXPECT_EQ((game.city->overlay(1)[{14, 5}]), 2);
  game.play("plant 1,15");
  EXPECT_EQ((game.city->overlay(1)[{15, 5}]), 1);
  EXPECT_EQ(game.reading({9, 9}, "Power"), "Enough for 22 more");
}

TEST(TownSmoke, ReachesTwoStepsAndOneParkUndoesOneWorkshop) {
  const auto smoke = [](TileId source, TilePos at, int parks = 0) {
    return town::smoke_at(
        drawn({{{{5, 5}, {5, 5}}, source}, {{{6, 7}, {5 + parks, 7}}, tiles::kParks.first}}).map,
        at);
  };
  EXPECT_EQ(smoke(tiles::kTownWorkshop, {6, 6}), 0);
  EXPECT_EQ(smoke(tiles::kTownWorkshop + 1, {6, 6}), 2);
  EXPECT_EQ(smoke(tiles::kTownWorkshop + 3, {7, 5}), 2);
  EXPECT_EQ(smoke(tiles::kTownWorkshop + 3, {7, 6}), 0);
  EXPECT_EQ(smoke(tiles::kTownWorkshop + 3, {6, 6}, 1), 0);
  EXPECT_EQ(smoke(tiles::kTownPlant, {6, 6}), 3);
  EXPECT_EQ(smoke(tiles::kTownPlant, {6, 6}, 1), 1);
  EXPECT_EQ(smoke(tiles::kTownPlant, {6, 6}, 2), 0);
}

TEST(TownSmoke, HoldsHomesToLevelOneAndWearsTallerOnesDown) {
  const Game game;
  game.play(std::string(kStreet) + "home 0,0; next 3; plant 1,0; home 2,0");
  for (const int level : {2, 1, 1, 1}) {
    game.play("next");
    EXPECT_EQ(game.level({0, 0}), level);
    EXPECT_EQ(game.level({2, 0}), 1);
  }
  EXPECT_GT((game.city->overlay(0)[{0, 0}]), 0);
  EXPECT_EQ((game.city->overlay(0)[{4, 0}]), 0);
}

TEST(TownLandValue, RisesNearAParkAndBesideWaterOrTrees) {
  const TileMap map = drawn({{{{5, 3}, {5, 3}}, tiles::kParks.first},
                             {{{4, 5}, {4, 5}}, tiles::kWater},
                             {{{6, 5}, {6, 5}}, tiles::kForest}})
                          .map;
  EXPECT_EQ(town::land_value_at(map, {5, 5}), 8);
  EXPECT_EQ(town::land_value_at(map, {5, 1}), 4);
  EXPECT_EQ(town::land_value_at(map, {3, 5}), 2);
  EXPECT_EQ(town::land_value_at(map, {7, 5}), 2);
  EXPECT_EQ(town::land_value_at(map, {5, 6}), 0);
}

TEST(TownBooks, AreDoneAfterGrowthAndRoundedOnce) {
  const Game game({.flat = true});
  game.play("road 0,1 2,1; plant 9,9; park 5,5; home 0,0 2,0; shop 0,2; next");
  // 24 people and 6 jobs: 27 x 0.7 is 18.9.
  EXPECT_THAT(game.city->ledger(),
              ElementsAre(LedgerLine{12, 18, 6 + 2 + 25, 2500 - 770 - 15, "3 homes, 1 shop grew"}));
  game.play("bulldoze 0,1; next");
  EXPECT_EQ(game.city->ledger().front().changes, "2 homes grew; 1 home, 1 shop shrank");
  EXPECT_EQ(game.city->ledger().front().balance, game["funds"]);
  EXPECT_THAT(game.city->history().front().monthly, ElementsAre(32, 24));
}

TEST(TownBooks, KeepTheLastCentury) {
  const Game game;
  game.play("next 1203");
  EXPECT_EQ(game.city->ledger().size(), 1200U);
  EXPECT_EQ(game.city->ledger().back().month, 15);
}

TEST(TownHappiness, FollowsTheTax) {
  const Game game;
  for (const auto& [tax, happiness] : {std::pair{0, 53}, {4, 53}, {6, 51}, {8, 47}, {20, 11}}) {
    game.play("tax " + std::to_string(tax));
    EXPECT_EQ(game["happiness"], happiness);
  }
}

TEST(TownHappiness, HasATermEachForWorkParksSmokeAndLandValue) {
  const auto with = [](TileRect area, TileId id) {
    return town::survey_of(drawn({{{{0, 0}, {4, 0}}, tiles::kTownHome + 2}, {area, id}})).happiness;
  };
  EXPECT_EQ(with({{9, 9}, {10, 9}}, tiles::kTownWorkshop + 1), 50 + 7);
  EXPECT_EQ(with({{9, 9}, {15, 9}}, tiles::kTownWorkshop + 1), 50 + 15);
  EXPECT_EQ(with({{9, 9}, {9, 9}}, tiles::kParks.first), 50 + 6);
  EXPECT_EQ(with({{9, 9}, {15, 9}}, tiles::kParks.first), 50 + 12);
  EXPECT_EQ(with({{5, 0}, {5, 0}}, tiles::kTownPlant), 50 - 12);
  EXPECT_EQ(with({{0, 1}, {4, 1}}, tiles::kWater), 50 + 2);
}

TEST(TownBulldozer, IsFreeAndWorksInDebt) {
  const Game game({.flat = true, .funds = 510});
  game.play("plant 3,3; road 0,0; next");
  ASSERT_EQ(game["funds"], -27);
  EXPECT_THAT(game.city->take_notices(), testing::Contains(Field(&Notice::subject, "debt")));
  EXPECT_FALSE(game.attempt("road 1,0"));
  EXPECT_EQ(game.attempt("bulldoze 0,0 15,15")->cost, 0);
  EXPECT_EQ(game.city->tiles(), TileMap({16, 16}));
}

TEST(TownUndo, CanRefundABuildInFullAndEndsWithTheMonthOrAFreshStart) {
  const Game game({.seed = 1});
  const TileMap land = game.city->tiles();
  Effect effect = game.attempt("home 4,4 9,9").value();
  for (TileEdit& edit : effect.tiles) std::swap(edit.before, edit.after);
  game.city->impose({effect.tiles, -effect.cost});
  EXPECT_EQ(game.city->tiles(), land);
  EXPECT_EQ(game["funds"], 2500);

  for (const char* move : {"next", "restart"}) {
    const std::int64_t before = game[game.city->rules().undo_until];
    game.play(move);
    EXPECT_GT(game[game.city->rules().undo_until], before);
  }
}

TEST(TownRestart, BringsBackTheSameLandAndKeepsTheLessons) {
  const Game game({.seed = 3});
  game.play("bulldoze 0,0 15,15; home 4,4 9,9; tax 12; next 2; speed 2; restart");
  EXPECT_EQ(game.city->tiles(), small_terrain(3));
  EXPECT_THAT((std::array{game["month"], game["funds"], game["tax"], game["speed"]}),
              ElementsAre(12, 2500, 7, 0));
  EXPECT_THAT(game.city->ledger(), IsEmpty());
  EXPECT_TRUE(game.has_done(5));
}

TEST(TownInspector, HasFiveReadingsAndNamesTheOneObstacle) {
  const Game game;
  game.play("home 0,0");
  const auto labelled = [](const char* label) { return Field(&Reading::label, label); };
  EXPECT_THAT(game.city->inspect({0, 0}).readings,
              ElementsAre(labelled("Road"), labelled("Power"), labelled("Demand"), labelled("Air"),
                          labelled("Land value")));
  EXPECT_THAT(game.verdict({0, 0}), StartsWith("Road"));
  game.play("road 0,1 9,1");
  EXPECT_THAT(game.verdict({0, 0}), StartsWith("Power"));
  game.play("plant 1,0; shop 9,0");
  EXPECT_THAT(game.verdict({0, 0}), IsEmpty());
  EXPECT_THAT(game.verdict({9, 0}), StartsWith("Demand"));
  game.play("next");
  EXPECT_THAT(game.verdict({0, 0}), StartsWith("Air"));
  EXPECT_EQ(game.reading({0, 0}, "Air"), "Smoke 3");
  game.play("home 4,0 8,0; tax 20; next 3");
  EXPECT_THAT(game.verdict({8, 0}), HasSubstr("unhappy"));
}

TEST(TownRank, GoesByPeople) {
  const auto rank = [](int levels) {
    return town::kRanks[town::Survey{.levels = {levels}}.rank()].name;
  };
  EXPECT_THAT((std::array{rank(1), rank(6), rank(7), rank(24), rank(25), rank(62), rank(63),
                          rank(124), rank(125)}),
              ElementsAre("Hamlet", "Hamlet", "Village", "Village", "Town", "Town", "City", "City",
                          "Metropolis"));
}

}  // namespace
}  // namespace borough::test
