#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/world/random.hpp"
#include "tests/core/town/game.hpp"
#include "tests/support/paths.hpp"

namespace borough::test {
namespace {

std::string town_file(const std::string& name) {
  return read_file(source_dir() / "tests/core/town" / name);
}

Game recorded_game(int seed) {
  Game game({.seed = static_cast<std::uint64_t>(seed)});
  game.play(town_file("games/seed-" + std::to_string(seed) + ".moves"));
  return game;
}

TEST(TownGames, FinishAllTwelveLessonsFromTheOpeningFunds) {
  for (const int seed : {1, 2, 3, 4, 2027})
    EXPECT_EQ(recorded_game(seed).lessons_done(), 12) << seed;
}

TEST(TownGames, ReachMetropolis) {
  const Game game = recorded_game(1);
  EXPECT_GE(game["population"], 1000);
  EXPECT_EQ(game["rank"], 5);
}

TEST(TownGames, GoBrokeWhenCarelessAndCanRecover) {
  const Game game({.flat = true});
  game.play(
      "road 0,1 15,1; road 0,4 15,4; road 0,7 15,7; plant 13,15; plant 14,15; plant 15,15;"
      "home 0,0 5,0; shop 6,0; workshop 15,0; next 12");
  ASSERT_LT(game["funds"], -500);
  EXPECT_FALSE(game.has_done(12));
  EXPECT_EQ(game.attempt("road 0,9").error().cause, RefusalCause::CannotAfford);

  game.play("bulldoze 0,4 14,15; bulldoze 15,4 15,7; bulldoze 7,1 14,1; tax 10; next 60");
  EXPECT_GT(game["funds"], 0);
  EXPECT_TRUE(game.has_done(12));
}

TEST(TownLessons, EachIsDoneByItsMoveAndNotJustBefore) {
  struct Case {
    int lesson;
    std::string almost, last;
  };
  const std::string village =
      "road 0,1 15,1; plant 15,15; home 0,0 7,0; shop 0,2 2,2; workshop 12,0 15,0;";
  for (const Case& each :
       std::vector<Case>{{1, "road 0,0 1,1", "road 1,2"},
                         {2, "road 0,1 2,1; home 0,0 3,0", "home 0,2"},
                         {3, "workshop 0,0", "plant 1,1"},
                         {4, "shop 0,0 1,0; workshop 2,0", "workshop 3,0"},
                         {5, "tax 9", "next"},
                         {6, village + "next", "next"},
                         {7, "home 0,0; park 2,1", "park 1,1"},
                         {8, "home 0,0; plant 1,1; home 9,9; park 0,1", "park 1,0"},
                         {9, village + "next", "next 3"},
                         {10, village + "next 30", "home 3,2 4,2; next 9"},
                         {11, village + "next 30", "park 3,2 7,2; tax 6"},
                         {12, "next 11", "next"}}) {
    const Game game;
    game.play(each.almost);
    EXPECT_FALSE(game.has_done(each.lesson)) << each.lesson;
    game.play(each.last);
    EXPECT_TRUE(game.has_done(each.lesson)) << each.lesson;
    game.attempt("bulldoze 0,0 15,15").value_or(Effect{});
    EXPECT_TRUE(game.has_done(each.lesson)) << each.lesson << " must stay done";
  }
}

TEST(TownLessons, AreAnnouncedOnceWithTheCount) {
  const Game game;
  game.play("road 0,0 5,0; road 0,2 5,2");
  EXPECT_THAT(game.city->take_notices(),
              testing::ElementsAre(testing::Field(&Notice::text, testing::HasSubstr("1 of 12"))));
}

TEST(TownSnapshot, OfVersionOneStillOpensAsTheGameThatMadeIt) {
  const auto loaded = town::rule_set().load(town_file("version1.snapshot"));
  ASSERT_TRUE(loaded) << loaded.error();
  const Game replayed = recorded_game(2);
  EXPECT_EQ((*loaded)->tiles(), replayed.city->tiles());
  EXPECT_EQ((*loaded)->figures(), replayed.city->figures());
  EXPECT_EQ((*loaded)->ledger(), replayed.city->ledger());
}

RC_GTEST_PROP(TownSnapshot, PlaysOnAsIfItHadNeverBeenSaved, (std::uint64_t seed)) {
  const Game kept({.seed = seed, .funds = 20'000});
  Game reloaded({.seed = seed, .funds = 20'000});
  Random random(seed);
  for (int move = 0; move < 20; ++move) {
    const std::vector<ToolSpec>& tools = kept.city->rules().tools;
    const TilePos from = random.tile_in(whole({16, 16}));
    const TilePos to = random.one_in(2) ? from : from + Offset{random.below(6), random.below(2)};
    const Command command = random.one_in(4) ? Command{SetCommand{"speed", random.below(4)}}
                                             : BuildCommand{tools[random.below(7)].name, from, to};
    RC_ASSERT(kept.city->apply(command).has_value() == reloaded.city->apply(command).has_value());
    for (Simulation* city : {kept.city.get(), reloaded.city.get()}) city->advance(7);
    if (move % 5 == 0) reloaded.city = town::rule_set().load(reloaded.city->save()).value();
  }
  RC_ASSERT(kept.city->save() == reloaded.city->save());
}

TEST(TownRulebook, IsInTheDocsWordForWord) {
  std::string page = read_file(source_dir() / "docs/rules/town.md");
  std::ranges::replace(page, '\n', ' ');
  const RulesDescription& rules = town::rule_set().description();
  ASSERT_FALSE(rules.rulebook.empty());
  for (const RulebookSection& section : rules.rulebook)
    EXPECT_TRUE(page.contains(section.text)) << section.text;
  for (const FigureSpec& figure : rules.figures)
    EXPECT_TRUE(figure.group != kLessonsGroup || page.contains(figure.label + " | " + figure.hint))
        << figure.label;
}

}  // namespace
}  // namespace borough::test
