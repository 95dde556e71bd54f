#include <algorithm>
#include <filesystem>
#include <map>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/build/street_tools.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/hosting/snapshot.hpp"
#include "core/metro/traffic/records.hpp"
#include "core/metro/traffic/sights.hpp"
#include "core/snapshot/snapshot.pb.h"
#include "tests/core/metro/roads.hpp"
#include "tests/core/metro/towns.hpp"
#include "tests/support/paths.hpp"

namespace borough::metro {
namespace {

std::unique_ptr<City> open_metro(CityOptions options) {
  std::vector<std::string> repairs;
  options.funds = 10'000'000;
  options.settings.push_back({"speed", 3});
  return found_city(options, repairs).value();
}

void build_at_random(City& city, Random& random) {
  const ToolSpec& tool = street_tools()[random.below(14)];
  const TileRect middle{{city.streets.size().width / 4, city.streets.size().height / 4},
                        {city.streets.size().width * 3 / 4, city.streets.size().height * 3 / 4}};
  const TilePos from = random.tile_in(middle);
  const int reach =
      tool.drag == DragShape::Line ? 8 : static_cast<int>(tool.drag == DragShape::Area);
  std::ignore = carry_out(city, BuildCommand{tool.name, from,
                                             from + Offset{random.between(-reach, reach),
                                                           random.between(-reach, reach)}});
}

// Roads of every class, buses, trains and a fire, in the thick of its traffic.
std::unique_ptr<City> city_in_a_rush() {
  auto city = open_metro({.seed = 7, .start = "demo"});
  Random random(7);
  for (int frame = 0; frame < 600; ++frame) {
    build_at_random(*city, random);
    if (frame == 520) std::ignore = carry_out(*city, ActCommand{"fire"});
    run_frame(*city);
  }
  return city;
}

TEST(MetroSnapshot, ResumesInMidRushToTheSameState) {
  const auto city = city_in_a_rush();
  ASSERT_GT(city->roads.totals.travelling(), 50);
  ASSERT_TRUE(carry_out(*city, ActCommand{"earthquake"}));
  for (int round = 0; round < 6; ++round) {
    const auto resumed = load_snapshot(save_snapshot(*city)).value();
    for (City* each : {city.get(), resumed.get()}) {
      Random random(round);
      for (int frame = 0; frame < 75; ++frame) {
        if (frame % 3 == 2) build_at_random(*each, random);
        run_frame(*each);
      }
    }
    ASSERT_TRUE(save_snapshot(*city) == save_snapshot(*resumed)) << "in round " << round;
  }
}

std::string stored_snapshot(const std::string& name) {
  return test::read_file(test::source_dir() / "tests/core/metro" / name);
}

// The names of those that a later snapshot lacks, or has otherwise.
std::string fields_lost(const std::string& earlier, const std::string& later) {
  snapshot::Snapshot before;
  snapshot::Snapshot after;
  if (!before.ParseFromString(earlier) || !after.ParseFromString(later)) return "all";
  std::string lost;
  for (const auto& field : before.fields())
    if (std::ranges::none_of(after.fields(), [&](const auto& other) {
          return other.name() == field.name() && std::ranges::equal(other.values(), field.values());
        }))
      lost += field.name() + ' ';
  return lost;
}

TEST(MetroSnapshot, OfVersionOneOpensWithItsTrafficAndFillsWithWorkers) {
  const auto city = load_snapshot(stored_snapshot("version1.snapshot")).value();
  EXPECT_GT(city->roads.totals.travelling(), 20);
  int rooms = 0;
  for (int x = 0; x < city->streets.size().width; ++x)
    for (const classic::Site& site : city->base.land.sites(x))
      rooms += site.zone == Zone::Residential ? site.population : 0;
  EXPECT_GT(rooms, 0);
  EXPECT_EQ(Headcount(*city).workers, rooms);
  for (int frame = 0; frame < kTicksPerShift; ++frame) run_frame(*city);
  EXPECT_GT(Headcount(*city).at_work, rooms / 10);
  EXPECT_EQ(audit_workforce(*city), std::nullopt);
}

TEST(MetroSnapshot, OfVersionTwoOpensWhole) {
  const auto city = rule_set().load(stored_snapshot("version2.snapshot")).value();
  EXPECT_EQ(fields_lost(stored_snapshot("version2.snapshot"), city->save()), "");
}

TEST(MetroSnapshot, OfVersionThreeOpensAndPlaysAlike) {
  const std::string stored = stored_snapshot("version3.snapshot");
  const auto city = rule_set().load(stored).value();
  EXPECT_TRUE(city->save() == stored);
  city->advance(kTicksPerDay);
  EXPECT_EQ(state_hash(*city), 8537542548189180644U);
}

TEST(MetroSnapshot, WithDamagedTrafficIsRefusedOrRunsSoundly) {
  const Town town;
  town.lay_out_street(false, "avenue");
  town.build("road", {31, 16});
  town.run_traffic(300);
  const std::string sound = save_snapshot(*town.city);
  const auto first = static_cast<int>(sound.rfind("roads"));
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = sound;
    damaged[random.between(first, static_cast<int>(sound.size()) - 1)] =
        static_cast<char>(random.below(128));
    const auto city = load_snapshot(damaged);
    refused += city ? 0 : 1;
    for (int frame = 0; city && frame < 60; ++frame) run_frame(**city);
    if (city) {
      EXPECT_EQ(audit((*city)->roads), std::nullopt);
      EXPECT_EQ(audit_workforce(**city), std::nullopt);
    }
  }
  EXPECT_GT(refused, 50);
}

TEST(MetroRules, KeepTheirStreetsInASketch) {
  const auto city = rule_set().found({.size = Size{32, 32}, .flat = true}).value().city;
  ASSERT_TRUE(city->apply(BuildCommand{"avenue", {2, 2}, {9, 2}}));
  Sketch sketch = city->sketch(SketchOf::City);
  EXPECT_EQ(rule_set().found({.sketch = sketch}).value().city->inspect({4, 2}).title, "Avenue");
  sketch.layers[0][{20, 20}] = 3;
  EXPECT_FALSE(rule_set().found({.sketch = sketch}));
}

TEST(MetroRules, AskForNoRailwayByACountOfTiles) {
  BOROUGH_REQUIRE_REFERENCE();
  const auto city = rule_set()
                        .found({.file = test::read_file(*test::reference_dir() / "cities/kobe.cty"),
                                .settings = {{"speed", 3}, {"disasters", 0}}})
                        .value()
                        .city;
  std::vector<std::string> subjects;
  // The advisor goes through its checks in a year and a third.
  for (int month = 0; month < 16; ++month) {
    city->advance(kTicksPerDay / 12);
    for (const Notice& notice : city->take_notices()) subjects.push_back(notice.subject);
  }
  EXPECT_THAT(subjects, testing::Contains("late_staff"));
  EXPECT_THAT(subjects, testing::Not(testing::Contains("need_rail")));
}

TEST(MetroRules, ShowEachVehicleWithItsRoute) {
  const auto city = rule_set().found({.start = "demo", .settings = {{"speed", 3}}}).value().city;
  city->advance(400);
  const StreetLife life = city->street_life(whole(city->tiles().size()));
  ASSERT_GT(life.vehicles.size(), 50U);
  for (const Vehicle& vehicle : life.vehicles) {
    const std::vector<TilePos> route = city->inspect_vehicle(vehicle.id).value().route;
    EXPECT_EQ(route.front(), vehicle.pose.tile);
    EXPECT_EQ(std::ranges::adjacent_find(
                  route, [](TilePos a, TilePos b) { return tiles_between(a, b) != 1; }),
              route.end());
  }
  EXPECT_EQ(city->inspect_vehicle(4'000'000), std::nullopt);
}

// Roads::run() audits every tick.
RC_GTEST_PROP(MetroTraffic, HoldsItsInvariantsUnderBuildingAndBulldozing, (std::uint64_t seed)) {
  constexpr TileRect kArea{{8, 8}, {20, 20}};
  Random random(seed);
  Roads roads;
  for (int line = 8; line <= 20; line += 4)
    roads.lay({8, line}, {20, line}, static_cast<RoadClass>(random.below(5)))
        .lay({line, 8}, {line, 20}, static_cast<RoadClass>(random.below(5)));
  const auto place = [&] {
    return Place{random.tile_in(kArea), static_cast<Side>(random.below(4))};
  };
  for (int tick = 0; tick < 200; ++tick) {
    for (int trip = 0; trip < 4; ++trip)
      depart(roads.traffic, {.kind = static_cast<VehicleKind>(random.below(8)),
                             .home = place(),
                             .calls = {{place(), 2}, {place()}}});
    walk(roads.traffic, place().road, place().road);
    const TilePos at = place().road;
    const TilePos to = at + toward(place().kerb) * random.below(4);
    if (random.one_in(6)) roads.lay(at, to, static_cast<RoadClass>(random.below(5)));
    if (random.one_in(12)) roads.bulldoze(at, to);
    if (random.one_in(3)) roads.set_control(at, static_cast<Control>(random.below(4)));
    roads.run(1);
  }
  // The mended network is the one that the tiles give afresh.
  Traffic afresh(Network::Road, roads.map, roads.streets);
  RC_ASSERT(restore(afresh, record_of(roads.traffic)));
  RC_ASSERT(roads.run_until(
      [&] { return roads.traffic.totals.travelling() == 0 && roads.traffic.walkers.empty(); },
      20'000));
}

// Follows each vehicle from look to look.
class Watch {
 public:
  explicit Watch(const Traffic& traffic) : traffic_(traffic) {}

  void look() {
    std::map<std::uint32_t, std::pair<Pose, Tick>> seen;
    for_each_car(traffic_, [&](LinkId link, int lane, const Car& car) {
      const std::uint32_t id = traffic_.trips[car.trip].id;
      auto& [pose, since] = seen[id] = {pose_of(traffic_.network, link, lane, car), traffic_.now};
      const auto before = last_.find(id);
      if (before == last_.end()) return;
      longest_move = std::max(longest_move, tiles_between(pose.tile, before->second.first.tile));
      if (pose == before->second.first) since = before->second.second;
      longest_stand = std::max(longest_stand, traffic_.now - since);
    });
    last_ = std::move(seen);

    std::map<std::uint32_t, std::pair<TilePos, Tick>> waiting;
    for (const int slot : traffic_.joining) {
      const Trip& trip = traffic_.trips[slot];
      const auto before = at_kerb_.find(trip.id);
      const bool stayed = before != at_kerb_.end() && before->second.first == trip.kerb.road;
      const Tick since = stayed ? before->second.second : traffic_.now;
      waiting[trip.id] = {trip.kerb.road, since};
      longest_at_kerb = std::max(longest_at_kerb, traffic_.now - since);
    }
    at_kerb_ = std::move(waiting);
  }

  int longest_move = 0;
  Tick longest_stand = 0, longest_at_kerb = 0;

 private:
  const Traffic& traffic_;
  std::map<std::uint32_t, std::pair<Pose, Tick>> last_;
  std::map<std::uint32_t, std::pair<TilePos, Tick>> at_kerb_;
};

// Builds with assertions or sanitizers are many times slower.
#ifdef NDEBUG
constexpr int kReferenceTicks = 10 * kTicksPerDay;
#else
constexpr int kReferenceTicks = kTicksPerDay / 4;
#endif

TEST(MetroReference, M7EveryCityRunsWithNoLastingDeadlockAndNothingTeleported) {
  BOROUGH_REQUIRE_REFERENCE();
  int cities = 0;
  for (const auto& file : std::filesystem::directory_iterator(*test::reference_dir() / "cities")) {
    if (file.path().extension() != ".cty") continue;
    SCOPED_TRACE(file.path().filename());
    ++cities;
    const auto city =
        open_metro({.file = test::read_file(file.path()), .settings = {{"disasters", 0}}});
    Watch stands(city->roads);
    Watch trains(city->rails);
    for (int tick = 0; tick < kReferenceTicks; tick += 256) {
      Watch moves(city->roads);
      moves.look();
      run_frame(*city);
      moves.look();
      EXPECT_LE(moves.longest_move, 1);
      for (int frame = 1; frame < 256; ++frame) run_frame(*city);
      stands.look();
      trains.look();
      ASSERT_EQ(audit(city->roads), std::nullopt);
      ASSERT_EQ(audit(city->rails), std::nullopt);
      ASSERT_EQ(audit_workforce(*city), std::nullopt);
    }
    EXPECT_LT(std::max(stands.longest_stand, trains.longest_stand), kTicksPerDay / 2);
    EXPECT_LT(stands.longest_at_kerb, kTicksPerDay);
  }
  EXPECT_GT(cities, 0);
}

}  // namespace
}  // namespace borough::metro
