// What must come out of the model. Each test prints the figures that docs/rules/metro.md quotes.
#include <iostream>
#include <set>

#include "core/metro/traffic/rules.hpp"
#include "core/world/random.hpp"
#include "tests/core/metro/roads.hpp"
#include "tests/core/metro/towns.hpp"

namespace borough::metro {
namespace {

constexpr int kWarmUpTicks = 300, kMeasuredTicks = 1800;

struct Flow {
  int an_hour = 0;
  double queue = 0;  // The mean number standing, on each approach.
};

// Puts a vehicle straight into a lane at the far end, if it fits. Kerbs would be too slow a source.
void feed(Roads& roads, LaneRef into, Turn turn) {
  Traffic& traffic = roads.traffic;
  const Link& link = traffic.network.link(into.link);
  Car car{.pos = kTileLength, .speed = kTurningSpeed};
  equip(car, {});
  const auto gap = find_gap(link, traffic.network.lane(into.link, into.lane), car, kReactionTicks);
  if (!gap) return;
  roads.send(arm(side_of(into.link), 19), arm(exit_side(side_of(into.link), turn), 19));
  car.trip = traffic.joining.back();
  traffic.joining.pop_back();
  aim(traffic, into.link, car);
  insert_car(traffic, into, *gap, car);
}

// Takes away those that are well clear of the junction, and counts them.
int drain(Traffic& traffic, LinkId link) {
  int count = 0;
  for (Lane& lane : traffic.network.lanes(link)) {
    for (; !lane.cars.empty() && lane.cars.front().pos > kTileLength; ++count) {
      end_trip(traffic, lane.cars.front().trip);
      lane.cars.erase(lane.cars.begin());
      --traffic.network.link(link).cars;
    }
  }
  return count;
}

// The left lane for a left turn, and otherwise the shortest.
int lane_for(const LaneNetwork& network, LinkId link, Turn turn) {
  const auto lanes = network.lanes(link);
  if (turn == Turn::Left) return static_cast<int>(lanes.size()) - 1;
  const auto shortest =
      std::ranges::min_element(lanes, {}, [](const Lane& each) { return each.cars.size(); });
  return static_cast<int>(shortest - lanes.begin());
}

// Keeps every approach to kCross full. Those that do not turn left go straight on, or right where
// they cannot.
Flow saturate(Roads& roads, int percent_left, int seed = 1) {
  const LaneNetwork& network = roads.traffic.network;
  const Sides ways = network.ways_at(kCross);
  Random random(seed);
  std::array<Turn, 4> next{};
  const auto offer = [&](LinkId link) {
    const Side from = side_of(link);
    Turn& turn = next[static_cast<std::size_t>(from)];
    if (turn == Turn::Back) {
      turn = has(ways, opposite(from)) ? Turn::Straight : Turn::Right;
      if (has(ways, turned(from, 1)) && random.chance(percent_left, 100)) turn = Turn::Left;
    }
    const int before = network.link(link).cars;
    if (before < 30 * network.link(link).lanes)
      feed(roads, {link, lane_for(network, link, turn)}, turn);
    if (network.link(link).cars > before) turn = Turn::Back;
  };
  std::int64_t passed = 0;
  std::int64_t standing = 0;
  for (int tick = -kWarmUpTicks; tick < kMeasuredTicks; ++tick) {
    if (tick == 0) passed = standing = 0;
    for (const Side side : kSides) {
      if (!has(ways, side)) continue;
      offer(link_into(network.junction_at(kCross), side));
      passed += drain(roads.traffic, network.link_out(network.junction_at(kCross), side));
    }
    roads.run(1);
    for_each_car(roads.traffic,
                 [&](LinkId, int, const Car& car) { standing += car.stalled > 0 ? 1 : 0; });
  }
  return {static_cast<int>(passed * 3600 * kTicksPerSecond / kMeasuredTicks),
          static_cast<double>(standing) / kMeasuredTicks / std::popcount(ways)};
}

TEST(Effects, SaturatedLightsCarryFourToFiveTimesWhatAStopDoes) {
  for (const int percent_left : {0, 5, 10}) {
    const auto in_an_hour = [=](RoadClass road) {
      int sum = 0;
      for (const int seed : {1, 2, 3, 4})
        sum += saturate(Roads().cross(road, road), percent_left, seed).an_hour;
      return sum / 4;
    };
    const int stop = in_an_hour(kStreet);
    const int four_lanes = in_an_hour(kWide);
    const int six_lanes = in_an_hour(kBoulevard);
    std::cout << percent_left << "% left, an hour: stop " << stop << ", lights " << four_lanes
              << " and " << six_lanes << '\n';
    EXPECT_THAT(six_lanes, testing::AllOf(testing::Ge(4 * stop), testing::Le(5 * stop)));
  }
}

TEST(Effects, TJunctionsFlowBetterThanCrossroads) {
  const int cross = saturate(Roads().cross(kStreet, kStreet), 25).an_hour / 4;
  const int tee = saturate(Roads().lay({0, 20}, {40, 20}).lay(kCross, {20, 40}), 25).an_hour / 3;
  std::cout << "an hour from each arm: crossroads " << cross << ", T " << tee << '\n';
  EXPECT_GT(tee, cross * 11 / 10);
}

TEST(Effects, QueuesFormBehindLeftTurns) {
  const auto with = [](int percent_left) {
    Roads roads;
    roads.cross(kStreet, kStreet).set_control(kCross, Control::Lights);
    return saturate(roads, percent_left);
  };
  const Flow none = with(0);
  const Flow some = with(25);
  std::cout << "no left turns " << none.an_hour << " an hour, queue " << none.queue
            << "; a quarter " << some.an_hour << ", queue " << some.queue << '\n';
  EXPECT_LT(some.an_hour, none.an_hour * 85 / 100);
  EXPECT_GT(some.queue, none.queue);
}

struct Corridor {
  int an_hour = 0;
  double seconds = 0;  // The mean time from end to end.
  int percent_stopped = 0;
};

// Four roads cross the main road so many tiles apart, and each brings a vehicle every so often.
Corridor drive_corridor(RoadClass main, RoadClass across, int spacing, int ticks_between,
                        int ticks_between_across) {
  Roads roads;
  roads.lay({0, 20}, {40, 20}, main);
  const auto column = [=](int road) { return 20 + (2 * road - 3) * spacing / 2; };
  for (int road = 0; road < 4; ++road) roads.lay({column(road), 12}, {column(road), 28}, across);
  Random random(1);
  std::map<std::uint32_t, Tick> sent;
  std::set<std::uint32_t> stopped;
  for (int tick = -kWarmUpTicks; tick < kMeasuredTicks; ++tick) {
    if (tick % ticks_between == 0 && roads.traffic.joining.size() < 20)
      sent[roads.send({random.between(1, 5), 20}, {random.between(35, 39), 20})] =
          roads.traffic.now;
    for (int road = 0; road < 4; ++road)
      if (random.one_in(ticks_between_across)) roads.send({column(road), 14}, {column(road), 26});
    roads.run(1);
    for_each_car(roads.traffic, [&](LinkId, int, const Car& car) {
      if (car.stalled > 0 && car.turn != Turn::Halt)
        stopped.insert(roads.traffic.trips[car.trip].id);
    });
  }
  int count = 0;
  int stops = 0;
  Tick ticks = 0;
  for (const auto& [id, end] : roads.ended) {
    if (end <= kWarmUpTicks || !sent.contains(id)) continue;
    ++count;
    stops += stopped.contains(id) ? 1 : 0;
    ticks += end - sent[id];
  }
  return {count * 3600 * kTicksPerSecond / kMeasuredTicks,
          static_cast<double>(ticks) / count / kTicksPerSecond, 100 * stops / count};
}

TEST(Effects, LightsSetCloseTogetherWasteTheirGreen) {
  const int close = drive_corridor(kWide, kWide, 2, 1, 8).an_hour;
  const int apart = drive_corridor(kWide, kWide, 8, 1, 8).an_hour;
  std::cout << "an hour: 48 m apart " << close << ", 192 m apart " << apart << '\n';
  EXPECT_LT(close, apart * 9 / 10);
}

TEST(Effects, ACorridorOfSideStreetStopsFlowsFreely) {
  const Corridor empty = drive_corridor(kWide, kStreet, 6, 12, 1'000'000);
  const Corridor side_streets = drive_corridor(kWide, kStreet, 6, 12, 30);
  const Corridor lights = drive_corridor(kWide, kWide, 6, 12, 30);
  const Corridor stops = drive_corridor(kStreet, kStreet, 6, 12, 30);
  for (const auto& [name, corridor] : {std::pair{"no cross traffic", empty},
                                       {"side streets", side_streets},
                                       {"lights", lights},
                                       {"all-way stops", stops}})
    std::cout << name << ": " << corridor.seconds << " s, " << corridor.percent_stopped
              << "% stopped\n";
  EXPECT_EQ(side_streets.percent_stopped, 0);
  EXPECT_LE(side_streets.seconds, empty.seconds * 1.01);
  EXPECT_GT(lights.seconds - empty.seconds, 10 * (side_streets.seconds - empty.seconds));
  EXPECT_GT(stops.seconds, lights.seconds);
}

TEST(Effects, HomesNearJobsTakeCarsOffTheRoad) {
  const auto vehicles = [](bool mixed) {
    Town town;
    town.lay_out_street(mixed);
    std::int64_t sum = 0;
    for (int tick = 0; tick < kMeasuredTicks; ++tick) {
      town.run_traffic(1);
      sum += town.city->roads.totals.travelling();
    }
    return static_cast<double>(sum) / kMeasuredTicks;
  };
  const double apart = vehicles(false);
  const double mixed = vehicles(true);
  std::cout << "mean vehicles: apart " << apart << ", mixed " << mixed << '\n';
  EXPECT_LT(mixed, apart / 2);
}

}  // namespace
}  // namespace borough::metro
