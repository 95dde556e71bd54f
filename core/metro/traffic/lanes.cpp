#include <algorithm>
#include <ranges>

#include "core/metro/traffic/rules.hpp"

namespace borough::metro {
namespace {

constexpr int kSqueezeGap = 60;
// How far ahead drivers notice a slower or a parked vehicle.
constexpr int kOutlook = 4000;
// Nearer to its turn than this, a driver stays in the lane for it.
constexpr int kTurnLaneLength = 12'000;
constexpr int kBayLengthOfACar = 550;
constexpr int kWorthwhileGain = speed_of(8);

bool can_follow(int speed, int braking, int gap, int speed_ahead, int spare_ticks) {
  const int spare = std::min(gap, 1'000'000) - kSqueezeGap - speed * spare_ticks;
  return spare >= 0 && speed * speed <= speed_ahead * speed_ahead + 2 * braking * spare;
}

int index_behind(const Lane& lane, int pos) {
  return static_cast<int>(
      std::ranges::partition_point(lane.cars, [pos](const Car& other) { return other.pos > pos; }) -
      lane.cars.begin());
}

class LaneChanger {
 public:
  LaneChanger(Traffic& traffic, LinkId id, bool by_choice)
      : traffic_(traffic),
        id_(id),
        link_(traffic.network.link(id)),
        ahead_(traffic.network.junction(end_of(id))),
        lanes_(traffic.network.lanes(id)),
        by_choice_(by_choice) {}

  void run() {
    for (int lane = 0; lane < link_.lanes; ++lane)
      for (int index = 0; index < std::ssize(lanes_[lane].cars);)
        if (!consider(lane, index)) ++index;
  }

 private:
  bool consider(int lane, int index) {
    const Car& car = lanes_[lane].cars[index];
    if (car.cleared || car.parked || car.shifted || car.crossing != Movement::None) return false;
    if (is_obstructed(lane, index, car))
      return move(lane, index, +1, 0) || move(lane, index, -1, 0);

    const std::optional<int> needed = lane_needed(ahead_, link_, car);
    const bool is_bound = car.turn == Turn::Halt ? !car.siren || car.halt_at - car.pos < kOutlook
                                                 : link_.length - car.pos < kTurnLaneLength;
    if (needed && is_bound) return *needed != lane && move(lane, index, *needed > lane ? 1 : -1, 0);
    return by_choice_ && seek_better_lane(lane, index);
  }

  // V14: by a parked vehicle, unless it is bound for the same building or one before.
  bool is_obstructed(int lane, int index, const Car& car) const {
    for (const Car& other : std::span(lanes_[lane].cars).first(index) | std::views::reverse) {
      if (other.pos - car.pos > kOutlook) return false;
      if (other.parked) return car.turn != Turn::Halt || car.halt_at > other.pos;
    }
    return false;
  }

  // The speed that a lane promises over the next few seconds.
  int prospect(int lane, int index, const Car& car) const {
    const int free = std::min<int>(car.top_speed, link_.speed_limit);
    if (index == 0) return free;
    const Car& leader = lanes_[lane].cars[index - 1];
    const int gap = leader.rear() - car.pos;
    return gap > kOutlook ? free : std::min(free, leader.speed + gap / 16);
  }

  // Near a junction, nobody chooses to get behind more left turns than its bay has room for.
  bool is_turning_lane(int lane, const Car& car) const {
    if (link_.length - car.pos >= kTurnLaneLength) return false;
    const Side side = side_of(id_);
    const int room =
        has_turning_bay(ahead_.shape, side, lane) ? ahead_.reach() / kBayLengthOfACar : 0;
    const auto before = std::span(lanes_[lane].cars).first(index_behind(lanes_[lane], car.pos));
    return std::ranges::count_if(before, crosses_oncoming, &Car::turn) > room;
  }

  // V4 and V12. Only a siren passes on the right, though anyone may join a shorter queue there.
  bool seek_better_lane(int lane, int index) {
    const Car& car = lanes_[lane].cars[index];
    const int here = prospect(lane, index, car);
    const int free = prospect(lane, 0, car);
    const auto there = [&](int other) {
      return prospect(other, index_behind(lanes_[other], car.pos), car);
    };
    if (here + kWorthwhileGain <= free && lane + 1 < link_.lanes &&
        there(lane + 1) >= here + kWorthwhileGain && !is_turning_lane(lane + 1, car) &&
        move(lane, index, +1, 1))
      return true;
    if (lane == 0) return false;
    if (here == free) return there(lane - 1) == free && move(lane, index, -1, kReactionTicks);
    const bool may_pass = car.siren || lanes_[lane].cars[index - 1].speed < kTurningSpeed / 2;
    return may_pass && there(lane - 1) >= here + kWorthwhileGain &&
           move(lane, index, -1, car.siren ? 1 : 2);
  }

  bool move(int lane, int index, int by, int spare_ticks) {
    const int target = lane + by;
    if (target < 0 || target >= link_.lanes || (target == 0 && link_.kept_clear != 0)) return false;
    Car car = lanes_[lane].cars[index];
    const std::optional<int> gap = find_gap(link_, lanes_[target], car, spare_ticks);
    if (!gap || is_obstructed(target, *gap, car)) return false;
    car.shifted = true;
    car.blocked = false;
    car.waited = 0;
    lanes_[lane].cars.erase(lanes_[lane].cars.begin() + index);
    --link_.cars;
    insert_car(traffic_, {id_, target}, *gap, car);
    return true;
  }

  Traffic& traffic_;
  LinkId id_;
  Link& link_;
  const Junction& ahead_;
  std::span<Lane> lanes_;
  bool by_choice_;
};

}  // namespace

bool has_room(const Link& link, const Lane& lane, int footprint) {
  int front = lane.promised + footprint - kStandingGap;
  for (const Car& car : lane.cars | std::views::reverse) {
    front += car.footprint();
    if (car.pos >= front) return true;
    if (car.parks && car.halt_at < front) return false;
  }
  return front <= link.length;
}

std::optional<int> find_gap(const Link& link, const Lane& lane, const Car& car, int spare_ticks) {
  const int index = index_behind(lane, car.pos);
  if (index > 0) {
    const Car& leader = lane.cars[index - 1];
    if (!can_follow(car.speed, car.braking, leader.rear() - car.pos, leader.speed, spare_ticks))
      return std::nullopt;
  } else if (lane.overhang > 0 &&
             !can_follow(car.speed, car.braking, link.length - lane.overhang - car.pos,
                         lane.overhang_speed, spare_ticks)) {
    return std::nullopt;
  }
  if (index < std::ssize(lane.cars)) {
    const Car& next = lane.cars[index];
    if (next.cleared ||
        !can_follow(next.speed, next.braking, car.rear() - next.pos, car.speed, spare_ticks))
      return std::nullopt;
  } else if (lane.promised > 0 &&
             !can_follow(link.speed_limit, car.braking, car.rear() + kTileLength / 2, car.speed,
                         spare_ticks)) {
    return std::nullopt;
  }
  return has_room(link, lane, car.footprint()) ? std::optional(index) : std::nullopt;
}

void insert_car(Traffic& traffic, LaneRef into, int index, const Car& car) {
  std::vector<Car>& cars = traffic.network.lane(into.link, into.lane).cars;
  cars.insert(cars.begin() + index, car);
  if (traffic.network.link(into.link).cars++ == 0) wake(traffic, end_of(into.link));
}

void change_lanes(Traffic& traffic, LinkId link, bool by_choice) {
  LaneChanger(traffic, link, by_choice).run();
}

}  // namespace borough::metro
