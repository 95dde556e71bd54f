#include <algorithm>
#include <limits>

#include "core/metro/traffic/rules.hpp"

namespace borough::metro {
namespace {

constexpr int kOpenRoad = std::numeric_limits<int>::max() / 2;
// Nothing needs to brake for a line that is further off.
constexpr int kLineOfSight = 9000;
constexpr int kCreepingSpeed = 12;
constexpr int kLongestStand = 255;
constexpr int kTicksBetweenChoices = 4;
constexpr int kTicksBetweenJamReports = 32;
constexpr int kLongestDelay = 2000 * kTimeScale;

// M1. Gives the time that the vehicle has lost on the link.
int measure(Traffic& traffic, Link& link, const Trip& trip) {
  if (trip.entered < 0) return 0;
  const auto delay = static_cast<int>(std::clamp<Tick>(
      (traffic.now - trip.entered) * kTimeScale - link.free_time, 0, kLongestDelay));
  link.measures.delay = (3 * link.delay(traffic.now) + delay) / 4;
  link.measures.at = traffic.now;
  return delay;
}

// Moves the vehicles of one link, each lane from its front.
class Driver {
 public:
  Driver(Traffic& traffic, LinkId id)
      : traffic_(traffic), network_(traffic.network), id_(id), link_(network_.link(id)) {}

  void run() {
    for (int lane = 0; lane < link_.lanes; ++lane)
      if (!network_.lane(id_, lane).cars.empty()) drive_lane(lane);
    if (link_.lanes == 1) return;
    const TilePos end = network_.junction(end_of(id_)).pos;
    const bool by_choice = (traffic_.now + end.x + end.y / 4) % kTicksBetweenChoices == 0;
    if (by_choice || wants_lane_) change_lanes(traffic_, id_, by_choice);
  }

 private:
  void drive_lane(int index) {
    Lane& lane = network_.lane(id_, index);
    traffic_.updates += std::ssize(lane.cars);
    int rear_ahead = lane.overhang > 0 ? link_.length - lane.overhang : kOpenRoad;
    int speed_ahead = lane.overhang > 0 ? lane.overhang_speed : 0;
    bool may_ask = true;
    bool any_gone = false;
    for (Car& car : lane.cars) {
      const int limit = link_.speed_limit + (car.siren ? link_.speed_limit / 4 : 0);
      int speed = std::min({car.speed + car.acceleration, int{car.top_speed}, limit});
      speed = following_speed(car, speed, rear_ahead - car.pos, speed_ahead);
      speed = car.pos < 0 && turn_of(car.crossing) != Turn::Straight
                  ? take_turn(index, car, speed, may_ask)
                  : heed_the_road(index, car, speed, may_ask);
      car.speed = speed;
      car.pos += speed;
      car.shifted = false;
      car.stalled = speed < kCreepingSpeed ? std::min(car.stalled + 1, kLongestStand) : 0;
      rear_ahead = car.rear();
      speed_ahead = speed;
      may_ask = may_ask && car.cleared;
      after_move(index, car);
      any_gone = any_gone || car.gone;
    }
    if (any_gone)
      link_.cars -=
          static_cast<int>(std::erase_if(lane.cars, [](const Car& car) { return car.gone; }));
    if (!lane.cars.empty() &&
        lane.cars.front().stalled % kTicksBetweenJamReports == kTicksBetweenJamReports - 1)
      measure(traffic_, link_, traffic_.trips[lane.cars.front().trip]);
  }

  // In the junction behind.
  int take_turn(int lane, Car& car, int speed, bool may_ask) {
    Junction& behind = network_.junction(network_.start_of(id_));
    const bool in_bay = is_in_bay(behind, car);
    speed = heed_the_road(lane, car, std::min(speed, kTurningSpeed), may_ask && !in_bay);
    if (!in_bay) return speed;
    const int to_end = -behind.reach() - car.pos;
    if (!may_leave_bay(network_, id_, car)) return stopping_speed(car, speed, to_end);
    if (speed > to_end) {
      release(behind, car.crossing, true);
      hold(behind, car.crossing, false);
    }
    return speed;
  }

  int heed_the_road(int lane, Car& car, int speed, bool may_ask) {
    if (link_.kept_clear != 0 && lane == 0 && !car.cleared && car.crossing == Movement::None)
      speed = hold_back(car, speed);
    if (car.turn == Turn::Halt) return stopping_speed(car, speed, car.halt_at - car.pos);
    const int to_line = link_.length - car.pos;
    if (to_line > kLineOfSight) return speed;
    if (car.turn != Turn::Straight) speed = slowing_speed(car, speed, to_line, kTurningSpeed);
    if (!car.cleared) {
      const int stopping = stopping_speed(car, speed, to_line);
      if (!may_ask || stopping == speed) return stopping;
      ask_to_enter(traffic_, {id_, lane}, car);
      if (!car.cleared) return stopping;
    }
    return follow_beyond(lane, car, speed, to_line);
  }

  // V12, for those that can still stop.
  int hold_back(const Car& car, int speed) const {
    const int distance = link_.kept_clear - kStandingGap / 2 - car.pos;
    const int stopping = stopping_speed(car, speed, distance);
    return distance >= 0 && stopping >= car.speed - car.braking ? stopping : speed;
  }

  int follow_beyond(int lane, const Car& car, int speed, int to_line) const {
    const LaneRef beyond = lane_beyond(network_, {id_, lane}, car.turn);
    const std::vector<Car>& cars = network_.lane(beyond.link, beyond.lane).cars;
    const int to_link = to_line + 2 * network_.junction(end_of(id_)).reach();
    // Staying inside the junction for a tick keeps it clear of whoever changes lanes beyond.
    speed = std::min(speed, to_link - kStandingGap);
    if (cars.empty()) return speed;
    return following_speed(car, speed, to_link + cars.back().rear(), cars.back().speed);
  }

  void after_move(int lane, Car& car) {
    if (car.crossing != Movement::None) {
      note_overhang(network_, id_, car);
      if (car.rear() >= 0) {
        release(network_.junction(network_.start_of(id_)), car.crossing, false);
        car.crossing = Movement::None;
      }
    }
    if (car.siren) urge_lights(traffic_, id_, car);
    if (car.turn == Turn::Halt) {
      wants_lane_ = wants_lane_ || lane > 0 || car.parked;
      if (car.pos >= car.halt_at && (lane == 0 || car.parked || car.stalled >= kLanePatience))
        attend_call(traffic_, id_, car);
    } else if (car.pos > link_.length) {
      hand_over(lane, car);
    } else if (car.blocked && car.stalled == kLongestStand && car.crossing == Movement::None) {
      pull_over(car);
    } else if (car.turn != Turn::Straight) {
      wants_lane_ = wants_lane_ || lane != (car.turn == Turn::Right ? 0 : link_.lanes - 1);
    }
  }

  // M4. With every exit full, only making room here lets a ring of waiting vehicles move.
  void pull_over(Car& car) {
    traffic_.trips[car.trip].entered = traffic_.now;
    wait_at_kerb(traffic_, car.trip, network_.junction(end_of(id_)).pos, side_of(id_));
    car.gone = true;
  }

  void hand_over(int lane, Car& car) {
    Junction& junction = network_.junction(end_of(id_));
    Trip& trip = traffic_.trips[car.trip];
    const int delay = measure(traffic_, link_, trip);
    if (trip.entered >= 0) {
      const int tiles = static_cast<int>(network_.tiles(id_).size()) - 1;
      const int pace = std::clamp((link_.free_time + delay) / tiles, kQuickestPace, kSlowestPace);
      traffic_.pace += pace - traffic_.pace / 256;
    }
    ++link_.measures.passed;
    junction.tally.roll_to(traffic_.now);
    ++junction.tally.vehicles[0];
    junction.tally.lost[0] += delay / kTimeScale;
    trip.entered = traffic_.now;
    if (!trip.route.empty()) trip.route.pop_back();

    const LaneRef beyond = lane_beyond(network_, {id_, lane}, car.turn);
    Car crossing = car;
    crossing.pos -= link_.length + 2 * junction.reach();
    crossing.crossing = movement_of(side_of(id_), lane, car.turn);
    crossing.cleared = false;
    note_overhang(network_, beyond.link, crossing);
    traffic_.handovers.push_back({crossing, beyond.link, beyond.lane});
    car.gone = true;
  }

  Traffic& traffic_;
  LaneNetwork& network_;
  LinkId id_;
  Link& link_;
  bool wants_lane_ = false;
};

// False once there is nothing left to do there.
bool visit_junction(Traffic& traffic, JunctionId id) {
  LaneNetwork& network = traffic.network;
  int cars = 0;
  for (const Side side : kSides) {
    const Link& link = network.link(link_into(id, side));
    if (link.cars > 0) Driver(traffic, link_into(id, side)).run();
    cars += link.cars;
  }
  const Junction& junction = network.junction(id);
  if (junction.shape.control != Control::Lights) return cars > 0;
  run_signal(network, id);
  return cars > 0 || !is_at_rest(junction.signal);
}

// Put off until all have moved, so that nobody moves twice.
void finish_handovers(Traffic& traffic) {
  for (auto& [car, link, index] : traffic.handovers) {
    Lane& lane = traffic.network.lane(link, index);
    lane.promised -= car.footprint();
    aim(traffic, link, car);
    insert_car(traffic, {link, index}, static_cast<int>(lane.cars.size()), car);
  }
  traffic.handovers.clear();
}

void clear_marks(Traffic& traffic) {
  for (const JunctionId id : traffic.marked) {
    Junction& junction = traffic.network.junction(id);
    junction.walked = junction.awaited = 0;
    junction.barred = false;
    for (const Side side : kSides) traffic.network.link(link_into(id, side)).kept_clear = 0;
  }
  traffic.marked.clear();
}

}  // namespace

Traffic::Traffic(Network kind, const TileMap& map, const StreetLayer& streets)
    : network(kind, map, streets), awake((map.size().area() + 63) / 64) {}

void bar_crossing(Traffic& traffic, TilePos pos) {
  const JunctionId id = traffic.network.junction_at(pos);
  if (id == kNoId) return;
  traffic.network.junction(id).barred = true;
  traffic.marked.push_back(id);
}

void run_tick(Traffic& traffic) {
  ++traffic.now;
  move_walkers(traffic);
  join_traffic(traffic);
  for_each_awake(traffic, [&](int tile) {
    const JunctionId id = traffic.network.junction_at(tile);
    if (id == kNoId || !visit_junction(traffic, id)) let_sleep(traffic, tile);
  });
  finish_handovers(traffic);
  clear_marks(traffic);
}

}  // namespace borough::metro
