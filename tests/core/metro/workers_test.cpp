#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/metro/hosting/description.hpp"
#include "core/metro/hosting/inspection.hpp"
#include "core/metro/hosting/people_inspection.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/hosting/snapshot.hpp"
#include "core/metro/workforce/economy.hpp"
#include "core/metro/workforce/troubles.hpp"
#include "tests/core/metro/towns.hpp"

namespace borough::metro {
namespace {

using testing::Contains;
using testing::HasSubstr;

// By then the first requests are back, and by the second everybody on an empty road is at work.
constexpr int kHired = 16, kMidShift = 1000;

// One street along row 16, with lots to the north of it. The zones stand still.
struct Village : Town {
  explicit Village(const std::string& way = "road") { build(way, {0, 16}, {63, 16}); }

  static TilePos lot(int x) { return {x, 14}; }
  // Of 16 workers at the first level, and 8 more at each other.
  void flats(int x, int level = 1) const { grow(lot(x), Zone::Residential, level); }
  void houses(int x, int count) const {
    grow(lot(x), Zone::Residential, 0);
    footprint(lot(x), 3).for_each([&](TilePos pos) {
      if (pos != lot(x) && count-- > 0) city->base.land.set(pos, fresh(tiles::kHouses.first));
    });
  }
  // Of 8 places for each level.
  void shop(int x, int level = 1) const { grow(lot(x), Zone::Commercial, level); }
  void factory(int x, int level = 1) const { grow(lot(x), Zone::Industrial, level); }
  void raze(int x) const {
    footprint(lot(x), 3).for_each([&](TilePos pos) { city->base.land.set(pos, {}); });
  }

  void run_to(Tick tick) const {
    run_traffic(static_cast<int>(tick - city->roads.now));
    EXPECT_EQ(audit_workforce(*city), std::nullopt);
  }

  Home& home(int x) const { return *city->workforce.homes.find(lot(x)); }
  Workplace& workplace(int x) const { return *city->workforce.workplaces.find(lot(x)); }
  std::set<Ticket> who(const std::function<bool(const Worker&)>& is_wanted) const {
    std::set<Ticket> ids;
    for (const Worker& worker : city->workforce.workers)
      if (worker.doing != Doing::Gone && is_wanted(worker)) ids.insert(worker.id);
    return ids;
  }
  std::set<Ticket> residents(int x) const {
    return who([x](const Worker& worker) { return worker.home == lot(x); });
  }
  // Signed up for this shift.
  std::set<Ticket> staff(int x, std::optional<Way> way = std::nullopt) const {
    return who([&](const Worker& worker) {
      return worker.job == lot(x) && worker.is_on_shift(shift_at(city->roads.now)) &&
             worker.way == way.value_or(worker.way);
    });
  }
  std::size_t hired_from(int x) const {
    return who([x](const Worker& worker) { return worker.home == lot(x) && worker.shift == 0; })
        .size();
  }

  std::int64_t figure(std::string_view name) const {
    return figures_of(*city)[index_by_name(description().figures, name).value()];
  }
  int shade(std::string_view overlay, int x) const {
    return overlay_of(*city, index_by_name(description().overlays, overlay).value())[{x, 14}];
  }
  std::string advice() const { return city->warnings.empty() ? "" : city->warnings.back().subject; }
};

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

TEST(Households, W10HiringTakesOneFromEachHomeBeforeASecondFromAny) {
  const Village village;
  village.shop(2);
  for (int x = 5; x < 60; x += 7) village.flats(x);
  village.run_to(kMidShift);
  for (int x = 5; x < 60; x += 7) EXPECT_EQ(village.hired_from(x), 1U) << x;
}

TEST(Households, W10WagesComeHomeAndPayTheRentAndTheShops) {
  const Village village;
  village.flats(2);
  village.shop(5, 2);
  village.run_to(kTicksPerDay);
  const Money left = kNewcomersSavings + kWage - kDailyRent[1] - kPriceOfGoods;
  EXPECT_EQ(village.home(2).earned_yesterday, 16 * kWage);
  EXPECT_EQ(village.home(2).savings, 16 * left);
  EXPECT_EQ(village.figure("savings"), left);
}

TEST(Households, W10SavingsRaiseTheClassAndItsCarAndTheirLossLowersIt) {
  const Village village;
  village.flats(2);
  village.shop(40, 2);
  village.run_to(4 * kTicksPerDay + kMidShift / 4);
  EXPECT_EQ(village.home(2).wealth, 2);
  const Traffic& roads = village.city->roads;
  std::set<int> classes;
  for_each_car(roads,
               [&](LinkId, int, const Car& car) { classes.insert(roads.trips[car.trip].wealth); });
  EXPECT_EQ(classes, std::set{2});
  village.raze(40);
  village.run_to(12 * kTicksPerDay);
  EXPECT_EQ(village.home(2).wealth, 0);
}

TEST(Households, W11MoneySpentInShopsBecomesHappinessWhileTrucksBringGoods) {
  const auto run = [](bool has_shop, bool has_factory) {
    Village village;
    village.flats(2, 2);
    if (has_shop) village.shop(8);
    if (has_factory) village.factory(40, 2);
    village.run_to(8 * kTicksPerDay);
    return village;
  };
  const Village supplied = run(true, true);
  EXPECT_GT(supplied.home(2).happiness, 90);
  EXPECT_GE(supplied.figure("deliveries"), 4);
  EXPECT_EQ(supplied.advice(), "");
  const Village without_shops = run(false, true);
  EXPECT_LT(without_shops.home(2).happiness, kHappinessToGrow);
  EXPECT_EQ(without_shops.advice(), "too_few_shops");
  EXPECT_LT(without_shops.shade("happiness", 2), supplied.shade("happiness", 2));
}

TEST(Households, W11AShopThatNoFactorySuppliesRunsOut) {
  const Village village;
  village.flats(2);
  village.shop(8, 2);
  village.run_to(10 * kTicksPerDay);
  EXPECT_EQ(village.workplace(8).goods, 0);
  EXPECT_LT(village.home(2).happiness, 40);
  EXPECT_EQ(village.advice(), "empty_shops");
}

TEST(Households, W11AndM5ADistrictWithOnlyRailWorksAndShopsByTrain) {
  const Village village("rail");
  village.flats(2, 2);
  village.shop(30);
  village.factory(60, 2);
  village.run_to(6 * kTicksPerDay);
  EXPECT_GT(village.home(2).happiness, 90);
  EXPECT_GT(village.figure("deliveries"), 0);
  EXPECT_EQ(village.figure("unemployment"), 0);
  EXPECT_EQ(village.figure("riders_let_down"), 0);
}

TEST(Households, W12OneWhoseHomeIsGoneMovesIntoAnotherWithRoomOrLeaves) {
  const Village village;
  village.flats(2);
  village.run_to(kHired);
  const std::set<Ticket> before = village.residents(2);
  village.raze(2);
  village.houses(40, 6);
  village.run_to(kMidShift);
  EXPECT_THAT(village.residents(40),
              testing::AllOf(testing::SizeIs(6), testing::IsSubsetOf(before)));
  EXPECT_EQ(village.home(40).savings, 6 * kNewcomersSavings);
  EXPECT_EQ(village.figure("trips_driven"), 6);
  EXPECT_EQ(village.figure("workers_left"), 10);
}

TEST(Households, W12ThoseWhoseWorkplaceIsGoneTakeWhateverJobNeedsThem) {
  const Village village;
  village.houses(2, 8);
  village.shop(5);
  village.run_to(kMidShift);
  village.raze(5);
  village.shop(40);
  village.run_to(kTicksPerShift);
  EXPECT_GT(village.home(2).earned, 0);
  EXPECT_LT(village.home(2).earned, 8 * kWage);
  village.run_to(kTicksPerDay + kMidShift);
  EXPECT_EQ(village.staff(40), village.residents(2));
}

TEST(Households, M4ThoseCutOffAtWorkWalkHomeAndTakeTheTimeForIt) {
  const Village village;
  village.houses(2, 8);
  village.shop(22);
  village.run_to(kMidShift);
  village.build("bulldoze", {12, 16});
  village.run_to(kTicksPerShift + 18 * kWalkTicksPerTile);
  EXPECT_EQ(village.home(2).earned, 0);
  village.run_to(kTicksPerDay - 1);
  EXPECT_EQ(village.home(2).earned, 8 * kWage);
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
  EXPECT_THAT(readings, testing::Contains(testing::Field(&Reading::label, "Growth nearby")));
}

TEST(Workers, AreShownAtTheirWorkplacesAndHomes) {
  const Village village;
  village.houses(2, 2);
  village.houses(30, 8);
  village.shop(5);
  village.run_to(kMidShift);
  const Inspection shop = inspect_tile(*village.city, Village::lot(5));
  EXPECT_THAT(shop.readings, testing::IsSupersetOf<Reading>(
                                 {{"Staff", "8 here and 0 on the way, for a minimum of 4"},
                                  {"They come", "2 on foot, 6 by road"},
                                  {"From", "2 homes within 600 m, most at 30,14"}}));
  EXPECT_THAT(shop.workers,
              testing::AllOf(testing::SizeIs(8), Contains(WorkerEntry{1, "Worker 1: at work"})));
  EXPECT_THAT(inspect_tile(*village.city, Village::lot(30)).readings,
              Contains(Reading{"Workers", "8, of whom 6 have work and 2 are in"}));
  EXPECT_EQ(village.figure("unemployment"), 20);
  EXPECT_GT(village.shade("unemployment", 30), village.shade("unemployment", 2));
  EXPECT_GT(village.shade("commute", 30), 0);
  EXPECT_EQ(village.shade("commute", 5), 0);
}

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

void meddle(const Village& village, Random& random) {
  constexpr std::array kTools{"bulldoze", "road", "avenue", "rail", "bus_stop", "bus_depot"};
  constexpr std::array kDisasters{"fire", "earthquake", "tornado", "monster"};
  const TilePos pos{random.below(64), random.between(12, 20)};
  if (random.one_in(40)) {
    std::ignore = carry_out(*village.city, ActCommand{kDisasters[random.below(4)]});
  } else if (random.one_in(2)) {
    village.grow({2 + 3 * random.below(20), random.one_in(2) ? 14 : 18}, kZones[random.below(3)],
                 random.below(4));
  } else {
    std::ignore = village.try_to(kTools[random.below(6)], pos, pos + Offset{random.below(3), 0});
  }
}

// The audit balances the workers and their money against those that came and went.
RC_GTEST_PROP(Workers, AreConservedWithTheirMoneyUnderBuildingBulldozingAndDisasters,
              (std::uint64_t seed)) {
  Random random(seed);
  const Village village;
  village.build("rail", {0, 20}, {63, 20});
  for (int x = 2; x < 62; x += 6)
    village.grow({x, random.one_in(2) ? 14 : 18}, kZones[x / 6 % 3], 1);
  std::unique_ptr<City> resumed;
  const int saved_at = random.between(kTicksPerDay / 2, kTicksPerDay);
  const int odds = random.between(8, 128);
  for (int frame = 0; frame < saved_at + 256; ++frame) {
    if (frame < saved_at && random.one_in(odds)) meddle(village, random);
    if (frame == saved_at) resumed = load_snapshot(save_snapshot(*village.city)).value();
    run_frame(*village.city);
    if (resumed) run_frame(*resumed);
    if (frame % 31 == 0) RC_ASSERT(audit_workforce(*village.city).value_or("") == "");
  }
  RC_ASSERT(save_snapshot(*resumed) == save_snapshot(*village.city));
}

}  // namespace
}  // namespace borough::metro
