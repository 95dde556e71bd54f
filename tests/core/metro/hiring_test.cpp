#include <map>
#include <set>
#include <utility>

#include <gtest/gtest.h>

#include "core/metro/workforce/economy.hpp"
#include "tests/core/metro/village.hpp"

namespace borough::metro {
namespace {

TEST(Hiring, W1AWorkplaceIsIdleBelowItsMinimumAndHasPlacesBeyond) {
  const Village village;
  village.houses(2, 3);
  village.shop(8);
  village.run_to(kHired);
  EXPECT_EQ(village.staff(8).size(), 3U);
  EXPECT_TRUE(village.workplace(8).is_idle());
  village.flats(14);
  village.run_to(kMidShift);
  EXPECT_EQ(village.staff(8).size(), 8U);
  EXPECT_FALSE(village.workplace(8).is_idle());
}

TEST(Hiring, W1AnIdleFactoryMakesNothing) {
  for (const int workers : {1, 2}) {
    const Village village;
    village.houses(2, workers);
    village.factory(8);
    village.run_to(kHired);
    const int stock = village.workplace(8).goods;
    village.run_to(kTicksPerDay - 1);
    EXPECT_EQ(village.workplace(8).goods - stock, workers == 1 ? 0 : 2 * kGoodsMadeInAShift);
  }
}

TEST(Hiring, W2AFarMinimumIsFilledBeforeANearFurtherPlace) {
  const Village village;
  village.flats(2);
  village.shop(5, 2);
  village.shop(60, 2);
  village.run_to(kMidShift);
  EXPECT_EQ(village.staff(5).size(), 8U);
  EXPECT_EQ(village.staff(60).size(), 8U);
  EXPECT_EQ(village.figure("at_work"), 16);
}

TEST(Hiring, W2RequestsGoByTheRoadsAndNotAsTheCrowFlies) {
  const Village village;
  village.houses(20, 4);
  village.shop(2);
  // Back to back with the shop, on a road that joins the street at its far end.
  village.build("road", {0, 9}, {63, 9});
  village.build("road", {63, 9}, {63, 16});
  village.grow({2, 11}, Zone::Commercial, 1);
  village.run_to(kHired);
  EXPECT_EQ(village.staff(2).size(), 4U);
  EXPECT_TRUE(village.city->workforce.workplaces.find({2, 11})->is_idle());
}

TEST(Hiring, W3WalkersFillNearJobsAndDriversFarOnes) {
  const Village village;
  village.flats(2);
  village.shop(11, 2);
  village.flats(45);
  village.shop(60, 2);
  village.run_to(500);
  EXPECT_EQ(village.staff(11, Way::Foot), village.residents(2));
  EXPECT_EQ(village.staff(60, Way::Car), village.residents(45));
  village.run_to(kMidShift);
  EXPECT_EQ(village.figure("at_work"), 32);
  EXPECT_GE(village.figure("trips_walked"), 16);
  EXPECT_GE(village.figure("trips_driven"), 16);
}

TEST(Hiring, W4FurtherPlacesTakeACarUnlessTheyAreNearOrOnABusLine) {
  const auto hired = [](int wealth, int shop, bool by_bus) {
    const Village village;
    village.flats(2);
    village.shop(shop, 2);
    if (by_bus) {
      village.build("bus_depot", {3, 16});
      village.build("bus_stop", {shop, 16});
    }
    village.run_to(1);
    village.home(2).wealth = wealth;
    village.run_to(kMidShift);
    return village.figure("at_work");
  };
  EXPECT_EQ(hired(1, 60, false), 16);
  EXPECT_EQ(hired(0, 60, false), 8);
  EXPECT_EQ(hired(0, 8, false), 16);
  EXPECT_EQ(hired(0, 60, true), 16);
}

TEST(Hiring, W5SpareStaffMoveToAWorkplaceThatOpensInMidShift) {
  const Village village;
  village.flats(2);
  village.shop(5, 2);
  village.run_to(kMidShift - 100);
  ASSERT_EQ(village.staff(5).size(), 16U);
  village.shop(40, 1);
  village.shop(50, 2);
  village.run_to(kTicksPerShift - 1);
  // It keeps its own minimum, so there are 8 for minimums of 4 and 8.
  EXPECT_EQ(village.staff(5).size(), 8U);
  EXPECT_EQ(village.staff(40).size(), 4U);
  EXPECT_EQ(village.staff(50).size(), 4U);
  EXPECT_EQ(village.figure("at_work"), 16);
  EXPECT_EQ(village.figure("idle_workplaces"), 1);
}

TEST(Shifts, W7AFactoryRunsBothAndASmallShopOnlyTheDay) {
  const Village village;
  village.flats(2, 2);
  village.factory(8, 2);
  village.shop(11);
  village.run_to(kMidShift);
  const std::set<Ticket> by_day = village.staff(8);
  EXPECT_EQ(by_day.size(), 8U);
  EXPECT_EQ(village.staff(11).size(), 8U);
  village.run_to(kTicksPerShift + kMidShift);
  EXPECT_EQ(village.staff(8).size(), 8U);
  EXPECT_EQ(village.staff(11).size(), 0U);
  for (const Ticket id : village.staff(8)) EXPECT_FALSE(by_day.contains(id));
}

TEST(Shifts, W7FurtherPlacesByDayDoNotStarveTheNightsMinimum) {
  const Village village;
  village.flats(2);
  village.factory(8, 4);
  village.run_to(kTicksPerShift + kMidShift);
  EXPECT_EQ(village.staff(8).size(), 8U);
  EXPECT_FALSE(village.workplace(8).misses_a_shift());
}

TEST(Shifts, W8APlaceAtHomeIsKeptForOneWhoIsAtWork) {
  const Village village;
  village.flats(2, 2);
  village.shop(5, 2);
  village.run_to(kMidShift / 2);
  const std::set<Ticket> at_work = village.staff(5);
  village.flats(8);
  village.run_to(kMidShift);
  village.raze(8);
  village.flats(2, 1);
  village.run_to(kTicksPerDay - 1);
  EXPECT_EQ(village.residents(2), at_work);
  EXPECT_EQ(village.figure("workers"), 16);
}

TEST(Shifts, W9NobodyWorksTwoInARowHoweverShortTheNext) {
  const Village village;
  village.houses(2, 8);
  village.factory(5, 4);
  for (Shift shift = 0; shift < 4; ++shift) {
    village.run_to((shift + 1) * kTicksPerShift - 1);
    EXPECT_EQ(village.staff(5).size(), shift % 2 == 0 ? 8U : 0U);
    EXPECT_EQ(
        village.who([](const Worker& worker) { return worker.doing == Doing::AtHome; }).size(),
        shift % 2 == 0 ? 0U : 8U);
  }
}

TEST(Workers, M3KeepTheirHomesAndYesterdaysJobs) {
  const Village village;
  for (const int x : {2, 20, 41}) village.flats(x);
  for (const int x : {8, 29, 35, 60}) village.shop(x);
  const auto places = [&] {
    std::map<Ticket, std::pair<TilePos, TilePos>> places;
    for (const Worker& worker : village.city->workforce.workers)
      places[worker.id] = {worker.home, worker.job};
    return places;
  };
  village.run_to(kMidShift);
  const auto yesterday = places();
  village.run_to(kTicksPerDay + kMidShift);
  EXPECT_EQ(village.figure("at_work"), 32);
  EXPECT_EQ(places(), yesterday);
}

}  // namespace
}  // namespace borough::metro
