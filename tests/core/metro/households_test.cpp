#include <array>
#include <memory>
#include <set>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/hosting/snapshot.hpp"
#include "core/metro/workforce/economy.hpp"
#include "tests/core/metro/village.hpp"

namespace borough::metro {
namespace {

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
