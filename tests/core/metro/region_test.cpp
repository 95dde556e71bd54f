#include <algorithm>
#include <deque>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/metro/hosting/borders.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/hosting/snapshot.hpp"
#include "core/metro/hosting/starts.hpp"
#include "core/metro/traffic/sights.hpp"
#include "core/metro/workforce/economy.hpp"
#include "tests/core/metro/towns.hpp"
#include "tests/support/paths.hpp"

namespace borough::metro {
namespace {

int count_doing(const Town& town, Doing doing, bool visitors) {
  return static_cast<int>(
      std::ranges::count_if(town.city->workforce.workers, [&](const Worker& worker) {
        return worker.doing == doing && worker.visitor.has_value() == visitors;
      }));
}

bool has_vehicle_in(const Traffic& traffic, TileRect area) {
  StreetLife life;
  look_at(traffic, area, life);
  return std::ranges::any_of(life.vehicles,
                             [](const Vehicle& seen) { return seen.kind != VehicleKind::Walker; });
}

// A town of homes, and one of jobs to its east, each along row 16.
struct TwinTowns {
  explicit TwinTowns(const std::string& way = "road", int lots = 3) {
    west.build(way, {20, 16}, {63, 16});
    east.build(way, {0, 16}, {43, 16});
    for (int lot = 0; lot < lots; ++lot) {
      west.grow({30 + 3 * lot, 14}, Zone::Residential);
      east.grow({20 + 3 * lot, 14}, Zone::Commercial);
      east.grow({20 + 3 * lot, 18}, Zone::Industrial);
    }
  }

  Border& lender() const { return west.city->region.at(Side::East); }
  Border& borrower() const { return east.city->region.at(Side::West); }

  void link(std::int64_t term = 1) {
    CityBorders(*west.city).reset(Side::East, term);
    CityBorders(*east.city).reset(Side::West, term);
    to_west.clear();
    to_east.clear();
  }

  static void trade(City& city, Side side, std::deque<std::string>& in,
                    std::deque<std::string>& out) {
    CityBorders borders(city);
    for (; !in.empty(); in.pop_front()) borders.receive(side, in.front());
    if (std::string batch = borders.send(side); !batch.empty()) out.push_back(std::move(batch));
  }

  // A town that runs no tick is paused, and trades nothing.
  void run_for_a_moment(int west_ticks, int east_ticks) {
    for (int tick = 0; tick < west_ticks; ++tick) (*west.city.*each_tick)();
    for (int tick = 0; tick < east_ticks; ++tick) (*east.city.*each_tick)();
    if (lender().count.term == 0) return;
    if (west_ticks > 0) trade(*west.city, Side::East, to_west, to_east);
    if (east_ticks > 0) trade(*east.city, Side::West, to_east, to_west);
  }
  // Of the slower town that runs.
  void run_days(int days, int west_ticks = 16, int east_ticks = 16) {
    const int slower = east_ticks == 0 ? west_ticks : std::min(west_ticks, east_ticks);
    for (int ticks = 0; ticks < days * kTicksPerDay; ticks += slower)
      run_for_a_moment(west_ticks, east_ticks);
  }
  bool run_until(const std::function<bool()>& done) {
    for (int ticks = 0; ticks < 2 * kTicksPerDay && !done(); ticks += 4) run_for_a_moment(4, 4);
    return done();
  }
  void deliver_everything() {
    for (int round = 0; round < 3; ++round) {
      trade(*west.city, Side::East, to_west, to_east);
      trade(*east.city, Side::West, to_east, to_west);
    }
  }

  Town west, east;
  std::deque<std::string> to_west, to_east;
  void (City::*each_tick)() = &City::move_agents;
};

constexpr TileRect kByTheEastEdge{{61, 16}, {63, 16}}, kByTheWestEdge{{0, 16}, {4, 16}};

TEST(Neighbours, CommutersDriveOutAtOneEdgeAndInAtTheOtherAndBringWagesHome) {
  TwinTowns twins;
  twins.link();
  ASSERT_TRUE(
      twins.run_until([&] { return has_vehicle_in(twins.west.city->roads, kByTheEastEdge); }));
  EXPECT_TRUE(twins.borrower().visits.empty());
  ASSERT_TRUE(
      twins.run_until([&] { return has_vehicle_in(twins.east.city->roads, kByTheWestEdge); }));
  ASSERT_TRUE(twins.run_until([&] { return count_doing(twins.east, Doing::Working, true) > 20; }));
  EXPECT_GE(count_doing(twins.west, Doing::Away, false),
            count_doing(twins.east, Doing::Working, true));
  EXPECT_EQ(Headcount(*twins.east.city).workers, 0);

  const Home& home = twins.west.city->workforce.homes[0];
  ASSERT_TRUE(twins.run_until([&] { return home.earned > 0; }));
  twins.run_days(2);
  twins.deliver_everything();
  EXPECT_GE(twins.lender().earned, Money{2} * 3 * home.rooms * kWage * 3 / 4);
  EXPECT_EQ(twins.lender().earned, twins.borrower().paid);
  EXPECT_EQ(twins.lender().earned, twins.west.city->workforce.accounts.wages);
  EXPECT_GT(home.happiness, 70) << "they shop next door";
}

TEST(Neighbours, CommutersRideWhereOnlyARailwayCrosses) {
  TwinTowns twins("rail");
  twins.link();
  ASSERT_TRUE(twins.run_until([&] { return count_doing(twins.east, Doing::Working, true) > 20; }));
  EXPECT_GT(twins.west.city->transit.trains.carried, 20);
  EXPECT_GT(twins.east.city->transit.trains.carried, 20);
  EXPECT_TRUE(twins.run_until([&] { return twins.west.city->workforce.homes[0].earned > 0; }));
}

TEST(Neighbours, NobodyCrossesUntilBothTownsLeadARoadToTheEdge) {
  TwinTowns twins;
  twins.east.build("bulldoze", {0, 16});
  twins.east.build("road", {0, 2}, {0, 8});
  twins.link();
  twins.run_days(1);
  EXPECT_EQ(twins.lender().loans_made, 0);
  EXPECT_EQ(twins.west.city->region.jobs_next_door(), 0);
  twins.east.build("road", {0, 16}, {1, 16});
  EXPECT_TRUE(twins.run_until([&] { return count_doing(twins.east, Doing::Working, true) > 0; }));
}

TEST(Neighbours, AVisitorFindsTheGateThatLeadsToTheJobs) {
  TwinTowns twins;
  twins.east.build("bulldoze", {5, 16});
  twins.east.build("road", {0, 26}, {10, 26});
  twins.east.build("road", {10, 26}, {10, 16});
  twins.link();
  EXPECT_TRUE(twins.run_until([&] { return count_doing(twins.east, Doing::Working, true) > 20; }));
}

TEST(Neighbours, AreAskedOnlyWhenATownsOwnWorkersAreTooFew) {
  TwinTowns twins;
  for (int lot = 0; lot < 6; ++lot) twins.east.grow({2 + 3 * lot, 14}, Zone::Residential);
  twins.link();
  twins.run_days(2);
  EXPECT_EQ(twins.lender().loans_made, 0);
}

TEST(Neighbours, GetOnlyTheWorkersWhomATownCanSpare) {
  TwinTowns twins;
  for (int lot = 0; lot < 3; ++lot) twins.west.grow({30 + 3 * lot, 18}, Zone::Industrial);
  twins.link();
  twins.run_days(2);
  const int spare = 3 * 40 - 3 * 32;
  EXPECT_THAT(twins.lender().loans_made,
              testing::AllOf(testing::Ge(spare), testing::Le(2 * spare)));
  EXPECT_TRUE(
      std::ranges::none_of(twins.west.city->workforce.workplaces, &Workplace::misses_a_shift));
}

TEST(Neighbours, AtDifferentSpeedsEachHasItsStaffOrItsWagesByItsOwnClock) {
  for (const auto& [west_ticks, east_ticks] : {std::pair{16, 16}, {128, 8}, {8, 128}, {40, 16}}) {
    SCOPED_TRACE(testing::Message() << west_ticks << " to " << east_ticks);
    TwinTowns twins("road", 2);
    twins.link();
    twins.run_days(2, west_ticks, east_ticks);
    const Money before = twins.lender().earned;
    const Tick began = twins.west.city->roads.now;
    int looks = 0;
    int idle = 0;
    for (int ticks = 0; ticks < kTicksPerDay; ticks += std::min(west_ticks, east_ticks)) {
      twins.run_for_a_moment(west_ticks, east_ticks);
      for (const Workplace& workplace : twins.east.city->workforce.workplaces) {
        ++looks;
        idle += static_cast<int>(workplace.is_idle());
      }
    }
    const Money a_day =
        (twins.lender().earned - before) * kTicksPerDay / (twins.west.city->roads.now - began);
    // About one wage a day for each of the 80, however far apart the clocks are.
    EXPECT_GE(a_day, 80 * kWage * 6 / 10);
    EXPECT_LE(a_day, 80 * kWage * 5 / 4);
    EXPECT_LE(idle * 5, looks);
  }
}

TEST(Neighbours, APausedOneStrandsNobodyAndPaysLate) {
  TwinTowns twins;
  twins.link();
  ASSERT_TRUE(twins.run_until([&] { return count_doing(twins.east, Doing::Working, true) > 20; }));
  twins.run_days(2, 16, 0);
  EXPECT_EQ(count_doing(twins.west, Doing::AtHome, false), 3 * 40);
  EXPECT_EQ(twins.lender().earned, 0);

  twins.deliver_everything();
  EXPECT_GT(twins.lender().earned, 20 * kWage);
  EXPECT_EQ(twins.lender().earned, twins.borrower().paid);
  EXPECT_EQ(audit_workforce(*twins.west.city), std::nullopt);
}

TEST(Neighbours, UnlinkingSendsEverybodyHomeByRoad) {
  TwinTowns twins;
  twins.link();
  ASSERT_TRUE(twins.run_until([&] { return count_doing(twins.east, Doing::Working, true) > 20; }));
  const std::int64_t departed = twins.east.city->roads.totals.departed;
  twins.link(0);
  twins.run_days(1);
  EXPECT_EQ(count_doing(twins.west, Doing::AtHome, false), 3 * 40);
  EXPECT_TRUE(twins.east.city->workforce.workers.empty());
  EXPECT_GT(twins.east.city->roads.totals.departed, departed + 20);
}

TEST(Neighbours, StillReadABatchOfVersionTwoAndSkipOneThatIsDamaged) {
  const std::string batch = test::read_file(test::source_dir() / "tests/core/metro/version2.batch");
  const TwinTowns twins;
  CityBorders borders(*twins.east.city);
  borders.reset(Side::West, 1);
  borders.receive(Side::West, batch.substr(0, batch.size() / 2));
  EXPECT_TRUE(twins.borrower().visits.empty());
  borders.receive(Side::West, batch);
  EXPECT_EQ(borders.count(Side::West).received, 2);
  EXPECT_EQ(twins.borrower().theirs, (Bulletin{.gates = 3, .balance = 801, .share = 380}));
  EXPECT_EQ(twins.borrower().visits.size(), 20);
}

// Bare zones, which grow as they can for some years.
std::pair<std::int64_t, std::int64_t> populations_after_years(bool linked) {
  TwinTowns twins("road", 0);
  twins.each_tick = &City::tick;
  for (const auto& [town, plant] :
       {std::pair{&twins.west, TilePos{21, 13}}, {&twins.east, {41, 13}}}) {
    town->build("nuclear", plant);
    town->build("wire", {plant.x, 16}, {plant.x, 20});
  }
  twins.west.build("wire", {21, 20}, {30, 20});
  twins.east.build("wire", {30, 20}, {41, 20});
  for (int lot = 0; lot < 12; ++lot) {
    for (const int y : {14, 18}) {
      twins.west.build("residential", {25 + 3 * lot, y});
      twins.east.build(lot < 7 ? "industrial" : "commercial", {38 - 3 * lot, y});
    }
  }
  if (linked) twins.link();
  twins.run_days(12);
  return {twins.west.city->base.census.city_population(),
          twins.east.city->base.census.city_population()};
}

TEST(Neighbours, HomesAloneAndJobsAloneThriveLinkedAndFailUnlinked) {
  const auto [homes, jobs] = populations_after_years(true);
  EXPECT_GE(homes, 4000);
  EXPECT_GE(jobs, 4000);
  const auto [lonely_homes, lonely_jobs] = populations_after_years(false);
  EXPECT_LE(lonely_homes, homes / 8);
  EXPECT_LE(lonely_jobs, jobs / 8);
}

TEST(DemoRegion, GrowsWhileItsHomesStaffBothNeighbours) {
  std::vector<std::unique_ptr<City>> towns;
  std::vector<std::int64_t> at_first;
  for (const RegionStart& start : region_starts()) {
    std::vector<std::string> repairs;
    towns.push_back(
        found_city({.start = start.spec.name, .settings = {{"disasters", 0}}}, repairs).value());
    at_first.push_back(towns.back()->base.census.city_population());
    if (towns.size() == 1) continue;
    CityBorders(*towns.front()).reset(start.side, 1);
    CityBorders(*towns.back()).reset(opposite(start.side), 1);
  }
  const auto pass = [](City& from, Side side, City& to) {
    if (const std::string batch = CityBorders(from).send(side); !batch.empty())
      CityBorders(to).receive(opposite(side), batch);
  };
  for (int tick = 1; tick <= 5 * kTicksPerDay; ++tick) {
    for (const auto& town : towns) town->tick();
    for (std::size_t index = 1; tick % 32 == 0 && index < towns.size(); ++index) {
      pass(*towns.front(), region_starts()[index].side, *towns[index]);
      pass(*towns[index], opposite(region_starts()[index].side), *towns.front());
    }
  }
  for (std::size_t index = 0; index < towns.size(); ++index)
    EXPECT_GT(towns[index]->base.census.city_population(), at_first[index]) << index;
  for (const RegionStart& start : region_starts().subspan(1))
    EXPECT_GT(towns.front()->region.at(start.side).earned, 500 * kWage) << start.spec.name;
}

void meddle_with(const Town& town) {
  const TilePos pos{*rc::gen::resize(100, rc::gen::inRange(0, 64)), *rc::gen::element(14, 16, 18)};
  const std::string tool = *rc::gen::element<std::string>("bulldoze", "road", "rail", "avenue");
  const TilePos to = tool == "bulldoze" ? pos : TilePos{*rc::gen::element(0, 63), pos.y};
  std::ignore = town.try_to(tool, pos, to);
}

RC_GTEST_PROP(Neighbours, ConserveWorkersAndWagesWhateverIsBuiltPausedOrReloaded, ()) {
  TwinTowns twins("road", 2);
  twins.link();
  for (int spell = 0; spell < 8; ++spell) {
    const int west_ticks = *rc::gen::element(32, 32, 0, 8, 128);
    const int east_ticks = *rc::gen::element(32, 32, 0, 8, 128);
    for (int moment = 0; moment < 16; ++moment) twins.run_for_a_moment(west_ticks, east_ticks);
    if (*rc::gen::element(false, false, true))
      meddle_with(*rc::gen::element(true, false) ? twins.west : twins.east);
    if (*rc::gen::resize(100, rc::gen::inRange(0, 20)) == 0) twins.link(spell + 2);
    for (Town* town : {&twins.west, &twins.east}) {
      RC_ASSERT(audit_workforce(*town->city).value_or("").empty());
      const std::string saved = save_snapshot(*town->city);
      town->city = load_snapshot(saved).value();
      RC_ASSERT(save_snapshot(*town->city) == saved);
    }
  }
  twins.deliver_everything();
  RC_ASSERT(twins.lender().earned == twins.borrower().paid);
  RC_ASSERT(twins.lender().loans_made == twins.borrower().loans_heard);
  for (const Loan& loan : twins.lender().loans)
    RC_ASSERT(std::ranges::count(twins.borrower().visits, loan.number, &Visit::loan) == 1);
}

}  // namespace
}  // namespace borough::metro
