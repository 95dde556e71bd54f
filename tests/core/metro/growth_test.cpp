#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/metro/hosting/inspection.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/workforce/economy.hpp"
#include "tests/core/metro/village.hpp"

namespace borough::metro {
namespace {

using testing::HasSubstr;

TEST(Advice, TellsTooFewJobsOrWorkersFromThoseOutOfReach) {
  const auto advice = [](int flats, int shop, bool is_cut) {
    const Village village;
    if (flats > 0) village.flats(2, flats);
    if (shop > 0) village.shop(40, shop);
    if (is_cut) village.build("bulldoze", {20, 16});
    village.run_to(2 * kTicksPerDay + kHired);
    const std::vector<Notice>& warnings = village.city->warnings;
    EXPECT_EQ(warnings.at(warnings.size() - 1).where, Village::lot(flats > 0 ? 2 : 40));
    return village.advice();
  };
  EXPECT_EQ(advice(1, 0, false), "too_few_jobs");
  EXPECT_EQ(advice(1, 2, true), "jobs_out_of_reach");
  EXPECT_EQ(advice(0, 2, false), "too_few_workers");
}

TEST(Advice, TellsOfAFireThatNoEngineCanReach) {
  for (const auto& [way, advice] : {std::pair{"road", ""}, std::pair{"rail", "fire_unanswered"}}) {
    const Village village(way);
    village.build("fire", Village::lot(2));
    village.city->base.land.set({40, 18}, fresh(tiles::kFire.first));
    village.run_to(kMidShift);
    EXPECT_EQ(village.advice(), advice);
  }
}

TEST(Advice, BlamesTheJamWhenStaffAreStuckOnTheWay) {
  const Village village("dirt_road");
  for (int x = 2; x < 30; x += 3) {
    village.grow({x, 14}, Zone::Residential);
    village.grow({x, 18}, Zone::Residential);
    village.grow({x + 33, 14}, Zone::Commercial, 5);
    village.grow({x + 33, 18}, Zone::Industrial);
  }
  village.build("dirt_road", {32, 12}, {32, 20});
  village.run_to(kTicksPerDay + kHired);
  EXPECT_THAT(village.advice(), testing::AnyOf("late_staff", "long_commutes"));
  EXPECT_GT(village.figure("commute_seconds"), kEasyCommute / kTicksPerSecond);
}

// Demand is held at its height, so that only the workers can be the cause.
TEST(Growth, M6UnstaffedWorkplacesAndHomesWithoutIncomeDecline) {
  const auto run = [](bool is_cut) {
    Village village;
    village.build("coal", {25, 13});
    village.build("wire", {0, 12}, {23, 12});
    village.build("wire", {28, 12}, {63, 12});
    village.flats(2, 3);
    village.shop(5);
    village.factory(60, 3);
    if (is_cut) {
      village.raze(5);
      village.build("bulldoze", {40, 16});
    }
    for (int frame = 0; frame < 6 * kTicksPerDay; ++frame) {
      village.city->base.demand.valves = {2000, 1500, 1500};
      village.city->base.maps.land_value.at(Village::lot(2)) = 200;
      run_frame(*village.city);
      if (is_cut && frame == kTicksPerShift + kHired) {
        EXPECT_THAT(inspect_tile(*village.city, Village::lot(60)).verdict,
                    HasSubstr("too few workers can get"));
        EXPECT_EQ(village.shade("idle_workplaces", 60), 255);
      }
    }
    const auto level = [&](int x) {
      return traits(village.city->base.land.at(Village::lot(x)).id).level;
    };
    return std::pair<int, int>{level(2), level(60)};
  };
  EXPECT_THAT(run(false), testing::Pair(testing::Ge(3), testing::Ge(3)));
  EXPECT_THAT(run(true), testing::Pair(testing::Lt(3), testing::Lt(3)));
}

TEST(Growth, M6UnhappyHomesStopGrowingAndThenDecline) {
  const Village village;
  village.flats(2);
  village.run_to(1);
  for (const auto& [happiness, outlook] : {std::pair{kHappinessToGrow, classic::Outlook::Fair},
                                           {kHappinessToStay, classic::Outlook::Stalled},
                                           {0, classic::Outlook::Failing}}) {
    village.home(2).happiness = happiness;
    EXPECT_EQ(village.city->outlook(Village::lot(2)), outlook);
  }
}

TEST(Growth, M6AndM7FireCoverCountsOnlyWhereNoRoadComesNear) {
  const auto still_burning = [](const std::string& way) {
    const Village village(way);
    TileRect{{0, 11}, {63, 14}}.for_each(
        [&](TilePos pos) { village.city->base.land.set(pos, fresh(tiles::kFire.first)); });
    for (int frame = 0; frame < 12 * kTicksPerCycle; ++frame) {
      std::ranges::fill(village.city->base.maps.fire.cells(), 1000);
      run_frame(*village.city);
    }
    return village.city->base.census.fires;
  };
  EXPECT_GT(still_burning("road"), 2 * still_burning("rail"));
}

}  // namespace
}  // namespace borough::metro
