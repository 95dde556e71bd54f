#include <algorithm>

#include "core/metro/traffic/rules.hpp"

namespace borough::metro {
namespace {

constexpr int kSensorReach = 4500;
constexpr int kShortestGreen = 8;
// With demand on both roads, they share this between them.
constexpr int kGreenTicksPerCycle = 76;
constexpr int kShortestTimedGreen = 20;
// Wider roads are faster and take longer to clear, if anyone is on them.
constexpr int kAmberTicks = 3, kAmberTicksPerLane = 3;
// For so long into amber, those that wait at the line to turn left may go.
constexpr int kTurningTicks = 12;
constexpr int kTurningReach = 900;
constexpr int kSirenReach = 20'000;
constexpr int kSirenPatience = 40;

constexpr Sides across(Sides road) { return road ^ (kEastWest | kNorthSouth); }

bool any_front(const LaneNetwork& network, JunctionId id, Sides sides, auto&& test) {
  for (; sides != 0; sides &= sides - 1) {
    const LinkId link = link_into(id, static_cast<Side>(std::countr_zero(sides)));
    if (network.link(link).cars == 0) continue;
    for (const Lane& lane : network.lanes(link))
      if (!lane.cars.empty() &&
          test(lane.cars.front(), network.link(link).length - lane.cars.front().pos))
        return true;
  }
  return false;
}

// People cross one road with the green of the other.
bool has_demand(const LaneNetwork& network, JunctionId id, Sides road) {
  return (network.junction(id).awaited & across(road)) != 0 ||
         any_front(network, id, road, [](const Car& car, int to_line) {
           return car.turn != Turn::Halt && to_line < kSensorReach;
         });
}

int weight_of(const LaneNetwork& network, JunctionId id, Sides road) {
  int weight = 1;
  for (const Side side : kSides) {
    const Link& link = network.link(link_into(id, side));
    if (has(road, side)) weight += 8 * link.lanes + std::min(link.cars, 12 * link.lanes);
  }
  return weight;
}

bool is_green_over(const LaneNetwork& network, JunctionId id) {
  const Junction& junction = network.junction(id);
  const Signal& signal = junction.signal;
  const Sides open = signal.open();
  if (signal.urged != 0) return (signal.urged & open) == 0;
  return signal.age >= kShortestGreen && has_demand(network, id, across(open)) &&
         (signal.age >= signal.green_ticks || !has_demand(network, id, open));
}

// Amber lasts until all who were let in are over the line, so nobody runs a red light.
bool is_amber_over(const LaneNetwork& network, JunctionId id) {
  const Junction& junction = network.junction(id);
  const Signal& signal = junction.signal;
  const int lanes =
      has_demand(network, id, signal.open()) ? spec_of(junction.shape.widest).lanes : 0;
  return signal.age >= kAmberTicks + kAmberTicksPerLane * lanes && junction.bayed == 0 &&
         !any_front(network, id, signal.open(), [&](const Car& car, int to_line) {
           return car.cleared || (!car.blocked &&
                                  signal_admits(signal, signal.east_west ? Side::East : Side::North,
                                                car, to_line));
         });
}

}  // namespace

bool signal_admits(const Signal& signal, Side side, const Car& car, int to_line) {
  return has(signal.open(), side) &&
         (!signal.amber ||
          (crosses_oncoming(car.turn) && to_line < kTurningReach && signal.age < kTurningTicks));
}

void urge_lights(Traffic& traffic, LinkId link, const Car& car) {
  if (car.stalled >= kSirenPatience || car.turn == Turn::Halt) return;
  LaneNetwork& network = traffic.network;
  const std::vector<Waypoint>& route = traffic.trips[car.trip].route;
  int distance = network.link(link).length - car.pos;
  for (auto next = route.rbegin(); next != route.rend() && distance < kSirenReach; ++next) {
    Junction& junction = network.junction(end_of(link));
    if (end_of(*next) != network.index_of(junction.pos)) return;
    if (junction.shape.control == Control::Lights) {
      junction.signal.urged |= bit_of(side_of(link));
      wake(traffic, end_of(link));
    }
    link = network.link_out(end_of(link), side_of(*next));
    if (link == kNoId) return;
    distance += network.link(link).length + 2 * junction.reach();
  }
}

void run_signal(LaneNetwork& network, JunctionId id) {
  Signal& signal = network.junction(id).signal;
  count_up(signal.age);
  if (!signal.amber && is_green_over(network, id)) {
    signal.amber = true;
    signal.age = 0;
  } else if (signal.amber && is_amber_over(network, id)) {
    signal = {.east_west = !signal.east_west};
    const int own = weight_of(network, id, signal.open());
    const int other = weight_of(network, id, across(signal.open()));
    signal.green_ticks = std::max(kGreenTicksPerCycle * own / (own + other), kShortestTimedGreen);
  }
  signal.urged = 0;
}

bool is_at_rest(const Signal& signal) { return !signal.amber && signal.age >= kShortestGreen; }

}  // namespace borough::metro
