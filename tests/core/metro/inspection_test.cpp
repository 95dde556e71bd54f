#include "core/metro/hosting/inspection.hpp"

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/metro/hosting/people_inspection.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "tests/core/metro/village.hpp"

namespace borough::metro {
namespace {

using testing::Contains;

TEST(Workers, M3CanBeFollowedThroughADay) {
  for (const auto& [way, going] :
       {std::pair{"road", "Driving"}, std::pair{"rail", "On the train"}}) {
    const Village village(way);
    village.houses(2, 8);
    village.shop(40);
    village.run_to(1);
    const Ticket id = inspect_tile(*village.city, {3, 13}).workers.back().id;
    std::vector<std::string> day;
    TilePos last = Village::lot(2);
    while (village.city->roads.now < kTicksPerDay - 1) {
      const Inspection seen = inspect_worker(*village.city, id).value();
      if (day.empty() || day.back() != seen.verdict) day.push_back(seen.verdict);
      EXPECT_LE(tiles_between(std::exchange(last, seen.where.value()), *seen.where), 3);
      village.run_traffic(1);
    }
    EXPECT_THAT(day, testing::IsSupersetOf<std::string>(
                         {"About to go to work.", std::string(going) + " to work.", "At work.",
                          std::string(going) + " home."}));
    EXPECT_EQ(day.back(), "Resting at home.");
    EXPECT_EQ(inspect_worker(*village.city, 999), std::nullopt);
  }
}

TEST(Workers, HaveReadingsThatSayWhatTheyMeasure) {
  const Village village;
  village.houses(2, 2);
  village.run_to(1);
  village.home(2).commute = 96 * kTicksPerSecond;
  const std::vector<Reading> readings = inspect_tile(*village.city, {3, 13}).readings;
  EXPECT_THAT(readings, testing::Contains(Reading{"Commute", "1 h 30 min (96 s of traffic)"}));
  EXPECT_THAT(readings, testing::Contains(Reading{"Residents", "40 (a worker stands for 20)"}));
  EXPECT_THAT(readings, testing::Contains(testing::Field(&Reading::label, "Neighbourhood")));
}

TEST(Workers, AShrinkingNeighbourhoodNamesItsCause) {
  const Village village;
  village.flats(2, 4);
  village.run_to(3 * kTicksPerDay);
  village.city->base.maps.growth.at(Village::lot(2)) = -32;
  const auto readings = [&] { return inspect_tile(*village.city, Village::lot(2)).readings; };
  EXPECT_THAT(readings(), Contains(Reading{"Neighbourhood", "Shrinking: no power"}));
  village.build("coal", {5, 13});
  for (int frame = 0; frame < kTicksPerDay / 2; ++frame) run_frame(*village.city);
  village.city->base.maps.growth.at(Village::lot(2)) = -32;
  EXPECT_THAT(readings(), Contains(Reading{"Neighbourhood", "Shrinking: too few jobs"}));
}

TEST(Workers, AreShownAtTheirWorkplacesAndHomes) {
  const Village village;
  village.houses(2, 2);
  village.houses(30, 8);
  village.shop(5);
  village.run_to(kMidShift);
  const Inspection shop = inspect_tile(*village.city, Village::lot(5));
  EXPECT_THAT(shop.readings,
              testing::IsSupersetOf<Reading>({{"Staff", "8 here, 0 on the way"},
                                              {"They come", "2 on foot, 6 by road"},
                                              {"From", "2 homes within 600 m"},
                                              {"Most from", "Houses", Village::lot(30)}}));
  EXPECT_THAT(shop.workers,
              testing::AllOf(testing::SizeIs(8), Contains(WorkerEntry{1, "Worker 1: at work"})));
  EXPECT_THAT(inspect_tile(*village.city, Village::lot(30)).readings,
              Contains(Reading{"Workers", "8: 6 with work, 2 at home"}));
  EXPECT_EQ(village.figure("unemployment"), 20);
  EXPECT_GT(village.shade("unemployment", 30), village.shade("unemployment", 2));
  EXPECT_GT(village.shade("commute", 30), 0);
  EXPECT_EQ(village.shade("commute", 5), 0);
}

}  // namespace
}  // namespace borough::metro
