#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/workforce/troubles.hpp"
#include "tests/support/paths.hpp"

namespace borough::metro {
namespace {

// From an empty map and the opening funds, with nothing but a player's commands.
class RecordedGame {
 public:
  RecordedGame()
      : city_(rule_set()
                  .found({.seed = 1, .flat = true, .settings = {{"speed", 3}, {"disasters", 0}}})
                  .value()
                  .city) {}

  // A move is "TOOL X,Y X,Y" or "years N". One that cannot be afforded waits for
  // the taxes.
  void play(const std::string& name) {
    std::istringstream lines(test::read_file(test::source_dir() / "tests/core/metro/games" / name));
    for (std::string line; std::getline(lines, line);)
      if (!line.starts_with('#')) make_move(line);
  }

  void wait(int years) {
    for (advice.clear(); years > 0; --years) {
      city_->advance(kTicksPerDay);
      ++years_played;
      peak = std::max(peak, (*this)["population"]);
      for (const Notice& notice : city_->take_notices()) advice.insert(notice.subject);
    }
  }

  std::int64_t operator[](std::string_view name) const {
    return city_->figures()[index_by_name(city_->rules().figures, name).value()];
  }
  void print(std::string_view when) const {
    std::cout << when << ", in year " << years_played << ": peak " << peak;
    for (const char* name :
         {"population", "workers", "funds", "commute_seconds", "happiness", "unemployment"})
      std::cout << ' ' << name << ' ' << (*this)[name];
    std::cout << '\n';
  }

  int years_played = 0;
  std::int64_t peak = 0;         // Of the population, at the end of a year.
  std::set<std::string> advice;  // Of the latest wait.

 private:
  void make_move(const std::string& line) {
    std::istringstream words(line);
    std::string verb;
    words >> verb;
    if (verb == "years") {
      int years = 0;
      words >> years;
      wait(years);
    } else {
      BuildCommand build{verb};
      char comma = 0;
      words >> build.from.x >> comma >> build.from.y;
      if (!(words >> build.to.x >> comma >> build.to.y)) build.to = build.from;
      save_up_for(build, line);
    }
  }

  void save_up_for(const BuildCommand& move, const std::string& line) {
    constexpr int kLongestGame = 60;
    for (Outcome outcome = city_->apply(move); !outcome; outcome = city_->apply(move)) {
      if (outcome.error().cause != RefusalCause::CannotAfford || years_played >= kLongestGame)
        throw std::runtime_error(line + ": " + outcome.error().message);
      wait(1);
    }
  }

  std::unique_ptr<Simulation> city_;
};

TEST(MetroGames, ASensibleCityGrowsToAHundredThousandAndPaysItsWay) {
  RecordedGame game;
  game.play("sensible.moves");
  const std::int64_t funds = game["funds"];
  game.wait(3);
  game.print("sensible");
  EXPECT_GE(game.peak, 100'000);
  EXPECT_GT(game["population"], game.peak * 85 / 100);
  EXPECT_GT(game["funds"], funds + 3000);
  EXPECT_GT(game["happiness"], 70);
  EXPECT_LT(game["unemployment"], 15);
}

TEST(MetroGames, AJammedCitySuffersAndRecoversWhenItsRoadsAreMended) {
  RecordedGame game;
  game.play("jammed.moves");
  game.print("jammed");
  const std::int64_t peak = game.peak;
  EXPECT_LT(game["population"], peak * 85 / 100);
  EXPECT_LT(game["happiness"], 50);
  EXPECT_GT(game["commute_seconds"], 250);
  EXPECT_THAT(game.advice, testing::Contains("long_commutes"));

  game.play("mended.moves");
  game.print("mended");
  EXPECT_GT(game.peak, peak);
  EXPECT_GT(game["happiness"], 80);
  EXPECT_LT(game["commute_seconds"], 150);
  EXPECT_EQ(game["chief_trouble"], static_cast<int>(Trouble::None));
}

}  // namespace
}  // namespace borough::metro
