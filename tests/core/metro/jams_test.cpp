#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/metro/hosting/inspection.hpp"
#include "core/metro/hosting/jam_inspection.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/hosting/snapshot.hpp"
#include "tests/core/metro/village.hpp"
#include "tests/support/paths.hpp"

namespace borough::metro {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Field;
using testing::HasSubstr;

constexpr TilePos kCrossroads{32, 16};

// All the homes are west of one all-way stop, and all the jobs east of it.
Village divided_village() {
  Village village;
  for (int x = 2; x < 30; x += 3) {
    village.grow({x, 14}, Zone::Residential);
    village.grow({x, 18}, Zone::Residential, 1);
    village.grow({x + 33, 14}, Zone::Commercial, 5);
    village.grow({x + 33, 18}, Zone::Industrial);
  }
  village.build("road", {32, 12}, {32, 20});
  return village;
}

std::optional<TilePos> worst_jam(const City& city) {
  for (const Reading& reading : inspect_traffic(city).readings)
    if (reading.where) return reading.where;
  return std::nullopt;
}

TEST(Jams, AreBlamedOnTheJunctionAtTheirHeadHoweverFarTheyReachBack) {
  const Village village = divided_village();
  village.build("road", {31, 17});
  village.build("side_street_stop", {31, 16});
  village.run_to(600);
  EXPECT_EQ(worst_jam(*village.city), kCrossroads);
  EXPECT_THAT(inspect_tile(*village.city, kCrossroads).verdict, HasSubstr("worst jam begins here"));
  EXPECT_THAT(inspect_tile(*village.city, {22, 16}).readings,
              Contains(Reading{"Held up by", "All-way stop", kCrossroads}));
}

TEST(Jams, AreNotFoundOnAQuietRoad) {
  const Village village;
  village.flats(2);
  village.shop(40);
  village.run_to(kTicksPerDay);
  EXPECT_EQ(worst_jam(*village.city), std::nullopt);
  EXPECT_THAT(inspect_traffic(*village.city).verdict, HasSubstr("No road has jammed"));
}

TEST(Jams, GiveWayToTheirRemedyAtItsPriceAndTheNextDayShowsIt) {
  const Village village = divided_village();
  City& city = *village.city;
  village.run_to(kTicksPerDay);
  const Remedy remedy = inspect_tile(city, kCrossroads).remedies.at(0);
  Money paid = 0;
  for (const BuildCommand& build : remedy.builds) paid += carry_out(city, build).value().cost;
  EXPECT_EQ(paid, remedy.cost);
  // Nobody is sold a boulevard for the queue that is still draining.
  village.run_to(kTicksPerDay + kMidShift);
  EXPECT_THAT(inspect_tile(city, kCrossroads).remedies, testing::IsEmpty());
  village.run_to(2 * kTicksPerDay);
  EXPECT_LT(city.jams.hours_lost(0, kCrossroads).value(),
            city.jams.hours_lost(1, kCrossroads).value() / 2);
  EXPECT_THAT(inspect_traffic(city).verdict, HasSubstr("less time than the day before"));
}

TEST(Jams, KeepTheirRemedyForAsLongAsTheyAreListed) {
  const Village village = divided_village();
  int listed = 0;
  for (Tick tick = kTicksPerDay; tick < 3 * kTicksPerDay; tick += kTicksBetweenCounts) {
    village.run_to(tick);
    for (const JamLog::Jam& jam : village.city->jams.jams()) {
      ++listed;
      ASSERT_THAT(inspect_tile(*village.city, jam.head).remedies, testing::Not(testing::IsEmpty()))
          << "at tick " << tick;
    }
  }
  EXPECT_GT(listed, 0);
}

TEST(Jams, AreWhereTheAdviceOnLongCommutesPoints) {
  const Village village = divided_village();
  village.run_to(kTicksPerDay + kHired);
  EXPECT_THAT(village.city->warnings, Contains(AllOf(Field(&Notice::text, HasSubstr("worst jam")),
                                                     Field(&Notice::where, kCrossroads))));
}

TEST(Jams, AreCountedAfreshInALoadedCityWhichPlaysOnAlike) {
  const Village village = divided_village();
  village.run_to(500);
  const auto loaded = load_snapshot(save_snapshot(*village.city)).value();
  EXPECT_EQ(worst_jam(*loaded), kCrossroads);
  for (City* city : {village.city.get(), loaded.get()})
    for (int frame = 0; frame < 200; ++frame) run_frame(*city);
  EXPECT_TRUE(save_snapshot(*loaded) == save_snapshot(*village.city));
}

// The hours lost on the third day, with and without the first remedy for the first day's worst jam.
struct Trial {
  explicit Trial(const std::string& name) {
    std::vector<std::string> repairs;
    const auto mended =
        found_city({.file = test::read_file(*test::reference_dir() / "cities" / (name + ".cty")),
                    .funds = 1'000'000,
                    .settings = {{"speed", 3}, {"disasters", 0}}},
                   repairs)
            .value();
    run_days(*mended, 1);
    const auto left = load_snapshot(save_snapshot(*mended)).value();
    const TilePos head = worst_jam(*mended).value();
    const std::vector<TilePos> way = mended->jams.peak_at(head)->way;
    const Remedy remedy = inspect_tile(*mended, head).remedies.at(0);
    for (const BuildCommand& build : remedy.builds) EXPECT_TRUE(carry_out(*mended, build));
    run_days(*left, 2);
    before = losses_of(*left, head, way);
    run_days(*mended, 1);
    next_day = inspect_tile(*mended, head).verdict;
    run_days(*mended, 1);
    after = losses_of(*mended, head, way);
    std::cout << name << ": " << remedy.label << " for $" << remedy.cost << ", junction "
              << before.at_head << " to " << after.at_head << ", way " << before.on_way << " to "
              << after.on_way << ", city " << before.in_city << " to " << after.in_city << '\n';
  }

  struct Losses {
    int at_head = 0, on_way = 0, in_city = 0;
  };
  static void run_days(City& city, int days) {
    for (int frame = 0; frame < days * kTicksPerDay; ++frame) run_frame(city);
  }
  static Losses losses_of(const City& city, TilePos head, const std::vector<TilePos>& way) {
    Losses lost{city.jams.hours_lost(0, head).value(), 0, city.jams.hours_lost(0).value()};
    for (const TilePos pos : way) lost.on_way += city.jams.hours_lost(0, pos).value();
    return lost;
  }

  Losses before, after;
  std::string next_day;  // The verdict on the mended junction.
};

TEST(Jams, OfKobeAndBernEaseAlongTheRoadsThatTheirRemedyWidens) {
  BOROUGH_REQUIRE_REFERENCE();
  for (const char* name : {"kobe", "bern"}) {
    const Trial trial(name);
    EXPECT_THAT(trial.next_day, HasSubstr("Queuing here is down by")) << name;
    EXPECT_LT(trial.after.at_head, trial.before.at_head) << name;
    EXPECT_LT(trial.after.on_way, trial.before.on_way) << name;
  }
  // The rules' page also gives this one, which the remedy does not help.
  const Trial grid("san_francisco");
}

}  // namespace
}  // namespace borough::metro
