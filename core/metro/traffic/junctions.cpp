#include <algorithm>

#include "core/metro/traffic/rules.hpp"

namespace borough::metro {
namespace {

// A vehicle that gives way wants this long before the next arrives.
constexpr int kGapTicks = 7;
// Ticks without room beyond, after which a driver tries another way (M4).
constexpr int kDetourPatience = 90;
constexpr int kAtTheLine = 60;
// At an all-way stop one may go alongside another, ahead of those who have waited less than this.
constexpr int kTicksToShare = 10;

// The vehicles approaching a junction whose paths meet one movement.
struct Rivals {
  const LaneNetwork& network;
  JunctionId junction;
  Movements conflicts = 0;

  // Tests the first that is not yet cleared in each lane of these sides.
  bool any(Sides sides, auto&& test) const {
    for (; sides != 0; sides &= sides - 1) {
      const auto side = static_cast<Side>(std::countr_zero(sides));
      const LinkId id = link_into(junction, side);
      const Link& link = network.link(id);
      for (int lane = 0; lane < link.lanes && link.cars > 0; ++lane) {
        const std::vector<Car>& cars = network.lane(id, lane).cars;
        const auto rival = std::ranges::find_if(cars, [](const Car& car) { return !car.cleared; });
        if (rival != cars.end() && rival->turn != Turn::Halt && !rival->blocked &&
            (conflicts & only(movement_of(side, lane, rival->turn))) != 0 &&
            test(*rival, link.length - rival->pos))
          return true;
      }
    }
    return false;
  }

  // V9 and V11.
  bool are_coming(Sides sides, bool even_to_turn_left) const {
    return any(sides, [=](const Car& rival, int to_line) {
      return (even_to_turn_left || !crosses_oncoming(rival.turn)) &&
             to_line <= kAtTheLine + rival.speed * kGapTicks;
    });
  }
};

class Entrant {
 public:
  Entrant(Traffic& traffic, LaneRef at, Car& car)
      : traffic_(traffic),
        network_(traffic.network),
        at_(at),
        car_(car),
        link_(network_.link(at.link)),
        junction_(network_.junction(end_of(at.link))),
        side_(side_of(at.link)),
        to_line_(link_.length - car.pos),
        rivals_{network_, end_of(at.link)} {}

  void ask() {
    if (!is_invited() || !settle_lane()) {
      car_.waited = 0;
      return;
    }
    car_.blocked = !has_room_beyond(car_.turn) && !find_detour();
    if (car_.blocked) {
      car_.waited = 0;
    } else if (has_right_of_way()) {
      clear_to_enter(network_, at_, car_);
    } else if (car_.speed == 0) {
      count_up(car_.waited);
    }
  }

 private:
  bool is_on_side_street() const {
    return junction_.shape.control == Control::SideStreetStop &&
           !has(junction_.shape.main_road, side_);
  }

  // By the light, or by having stopped at the sign.
  bool is_invited() const {
    if (junction_.shape.control == Control::Lights)
      return signal_admits(junction_.signal, side_, car_, to_line_);
    if (junction_.shape.control == Control::AllWayStop || is_on_side_street())
      return car_.siren || (to_line_ < kAtTheLine && car_.speed == 0);
    return !junction_.barred;
  }

  bool is_lane_for(Turn turn) const {
    Car turning = car_;
    turning.turn = turn;
    return lane_needed(junction_, link_, turning).value_or(at_.lane) == at_.lane;
  }

  // V3. One that never found a gap goes straight on if it can.
  bool settle_lane() {
    if (is_lane_for(car_.turn)) return true;
    if (car_.stalled < kLanePatience) return false;
    if (junction_.allows(side_, Turn::Straight)) {
      divert(traffic_, at_.link, car_, Turn::Straight);
    } else {
      car_.any_lane = true;
    }
    return true;
  }

  bool has_room_beyond(Turn turn) const {
    const auto [id, lane] = lane_beyond(network_, at_, turn);
    const Link& beyond = network_.link(id);
    return (lane > 0 || beyond.kept_clear == 0) &&
           has_room(beyond, network_.lane(id, lane), car_.footprint());
  }

  bool find_detour() {
    if (car_.stalled < kDetourPatience) return false;
    for (int tried = 0; tried < 4; ++tried) {
      const Turn turn = kTurns[(traffic_.now + tried) % 4];
      if (!junction_.allows(side_, turn) || !has_room_beyond(turn) ||
          (!is_lane_for(turn) && car_.stalled < 2 * kDetourPatience))
        continue;
      car_.any_lane = !is_lane_for(turn) || car_.any_lane;
      divert(traffic_, at_.link, car_, turn);
      return true;
    }
    return false;
  }

  bool has_right_of_way() {
    const Movement movement = movement_of(side_, at_.lane, car_.turn);
    const bool to_bay = uses_bay(junction_, movement);
    rivals_.conflicts =
        conflicts_of(movement, network_.link(network_.link_after(at_.link, car_.turn)).lanes);
    const Movements facing = coming_from(opposite(side_));
    const Movements taken = (junction_.held & ~(to_bay ? facing : 0)) | (junction_.bayed & ~facing);
    if ((taken & rivals_.conflicts) != 0 || has(junction_.walked, side_) ||
        (!to_bay && has(junction_.walked, exit_side(side_, car_.turn))))
      return false;
    if (car_.siren) return true;

    const Sides ways = junction_.shape.ways;
    const Sides oncoming = crosses_oncoming(car_.turn) ? ways & bit_of(opposite(side_)) : 0;
    switch (junction_.shape.control) {
      case Control::AllWayStop:
        return !is_anyone_before(ways, junction_.held != 0 ? kTicksToShare : 1);
      case Control::Lights:
        return !is_anyone_before(bit_of(side_), kLanePatience) &&
               (to_bay || junction_.signal.amber || !rivals_.are_coming(oncoming, false));
      case Control::SideStreetStop:
        if (is_anyone_before(ways, kPatience)) return false;
        if (car_.waited >= kPatience) return true;
        return is_on_side_street()
                   ? !rivals_.are_coming(junction_.shape.main_road, true) &&
                         !is_anyone_before(ways, 1)
                   : !rivals_.are_coming(oncoming & junction_.shape.main_road, false);
      default: return !is_anyone_before(ways, 1);
    }
  }

  // V7 and V9: who has waited longer than this vehicle, and at least so long.
  bool is_anyone_before(Sides sides, int least_wait) const {
    const int wait = std::max(car_.waited + 1, least_wait);
    return rivals_.any(sides, [wait](const Car& rival, int) { return rival.waited >= wait; });
  }

  Traffic& traffic_;
  LaneNetwork& network_;
  LaneRef at_;
  Car& car_;
  const Link& link_;
  const Junction& junction_;
  Side side_;
  int to_line_;
  Rivals rivals_;
};

std::uint8_t& holders_of(Junction& junction, Movement movement, bool in_bay) {
  return in_bay ? junction.in_bay[static_cast<std::size_t>(entry_of(movement))]
                : junction.holders[index_of(movement)];
}

}  // namespace

LaneRef lane_beyond(const LaneNetwork& network, LaneRef from, Turn turn) {
  const LinkId link = network.link_after(from.link, turn);
  return {link,
          exit_lane(movement_of(side_of(from.link), from.lane, turn), network.link(link).lanes)};
}

void ask_to_enter(Traffic& traffic, LaneRef at, Car& car) { Entrant(traffic, at, car).ask(); }

void clear_to_enter(LaneNetwork& network, LaneRef at, Car& car) {
  const LaneRef beyond = lane_beyond(network, at, car.turn);
  network.lane(beyond.link, beyond.lane).promised += car.footprint();
  Junction& junction = network.junction(end_of(at.link));
  const Movement movement = movement_of(side_of(at.link), at.lane, car.turn);
  hold(junction, movement, uses_bay(junction, movement));
  car.cleared = true;
  car.waited = 0;
}

bool may_leave_bay(const LaneNetwork& network, LinkId link, const Car& car) {
  const Rivals rivals{network, network.start_of(link),
                      conflicts_of(car.crossing, network.link(link).lanes)};
  const Junction& junction = network.junction(rivals.junction);
  if ((junction.held & rivals.conflicts) != 0 || has(junction.walked, exit_of(car.crossing)))
    return false;
  const Sides oncoming = junction.signal.open() & bit_of(opposite(entry_of(car.crossing)));
  return car.siren || junction.signal.amber || !rivals.are_coming(oncoming, false);
}

void hold(Junction& junction, Movement movement, bool in_bay) {
  ++holders_of(junction, movement, in_bay);
  (in_bay ? junction.bayed : junction.held) |= only(movement);
}

void release(Junction& junction, Movement movement, bool in_bay) {
  if (--holders_of(junction, movement, in_bay) == 0)
    (in_bay ? junction.bayed : junction.held) &= ~only(movement);
}

void note_overhang(LaneNetwork& network, LinkId link, const Car& car) {
  const JunctionId behind = network.start_of(link);
  const int past_line = car.rear() + 2 * network.junction(behind).reach();
  if (past_line >= car.speed) return;
  Lane& left = network.lane(link_into(behind, entry_of(car.crossing)), lane_of(car.crossing));
  left.overhang = std::max(-past_line, 0);
  left.overhang_speed = car.speed;
}

}  // namespace borough::metro
