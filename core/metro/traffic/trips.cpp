#include <algorithm>
#include <utility>

#include "core/metro/traffic/rules.hpp"
#include "core/world/random.hpp"

namespace borough::metro {
namespace {

// Searches expect a tile to take this many sixteenths of the mean. More would make them blind to
// a quicker way round, and less would make them slow.
constexpr int kExpectedPace = 14;
constexpr int kTicksBetweenTries = 2;

std::optional<Router::Found> plan(Traffic& traffic, std::span<const Spot> starts, Place goal,
                                  std::uint32_t id, std::vector<Waypoint>& route) {
  const int pace = std::max(traffic.pace / 256 * kExpectedPace / 16, kQuickestPace);
  return traffic.router.plan(
      traffic.network, {starts, goal, traffic.now, pace, static_cast<std::uint32_t>(scramble(id))},
      route);
}

// Drops the calls that are cut off, and heads for home if the last is.
std::optional<Router::Found> plan_onward(Traffic& traffic, std::span<const Spot> starts,
                                         Trip& trip) {
  while (!trip.calls.empty()) {
    if (auto found = plan(traffic, starts, trip.calls.back().place, trip.id, trip.route))
      return found;
    trip.calls.pop_back();
    trip.outbound = false;
    if (trip.calls.empty() && !std::exchange(trip.turned_back, true))
      trip.calls.push_back({trip.home});
  }
  trip.route.clear();
  return std::nullopt;
}

void start_from(const LaneNetwork& network, Trip& trip, LinkId link) {
  for (const Side from : kSides) {
    const std::optional<Spot> berth = network.berth_at(trip.kerb.road, from);
    if (berth && berth->link == link) trip.joins_from = from;
  }
}

bool follow_route(const Traffic& traffic, LinkId link, Car& car) {
  const LaneNetwork& network = traffic.network;
  const Trip& trip = traffic.trips[car.trip];
  if (!trip.route.empty()) {
    const Junction& ahead = network.junction(end_of(link));
    car.turn = turn_between(side_of(link), side_of(trip.route.back()));
    return end_of(trip.route.back()) == network.index_of(ahead.pos) &&
           ahead.allows(side_of(link), car.turn);
  }
  if (trip.calls.empty()) return false;
  for (const Spot& berth : network.berths(trip.calls.back().place)) {
    if (berth.link != link || berth.pos < car.pos) continue;
    car.turn = Turn::Halt;
    car.halt_at = berth.pos;
    car.parks = trip.calls.size() > 1;
    return true;
  }
  return false;
}

std::optional<Spot> way_in(Traffic& traffic, Trip& trip) {
  const LaneNetwork& network = traffic.network;
  if (auto berth = network.berth_at(trip.kerb.road, trip.joins_from)) return berth;
  const auto found = plan_onward(traffic, network.berths(trip.kerb), trip);
  if (!found) return std::nullopt;
  start_from(network, trip, found->start.link);
  return found->start;
}

// M4. The footprint of the longest vehicle that waits at the junction behind for room on a link.
int room_awaited(const LaneNetwork& network, LinkId link) {
  int room = 0;
  for (const Side side : kSides) {
    const LinkId before = link_into(network.start_of(link), side);
    for (const Lane& lane : network.lanes(before)) {
      if (lane.cars.empty()) continue;
      const Car& first = lane.cars.front();
      if (first.blocked && network.link_after(before, first.turn) == link)
        room = std::max(room, first.footprint());
    }
  }
  return room;
}

// The last space is left free, or the lanes of a ring could all fill up. So is the room that
// someone waits for, or what pulling in has freed could be taken back from the kerb for ever.
bool can_spare_room(const LaneNetwork& network, LinkId id, const Car& car) {
  const Link& link = network.link(id);
  const Lane& lane = network.lane(id, 0);
  return link.kept_clear == 0 && has_room(link, lane, car.footprint() * (link.cars > 0 ? 2 : 1)) &&
         has_room(link, lane, car.footprint() + room_awaited(network, id));
}

bool is_impatient(const Trip& trip) { return trip.ticks_at_kerb == kKerbPatience; }

// M4. A queue keeps one spell in three for itself, or a busy kerb would hold it up for days. In a
// ring that stands, whoever was let out would take the room that pulling in has made.
bool lets_others_out(const Traffic& traffic, LinkId link) {
  constexpr int kTicksOfASpell = 64;
  if (traffic.now / kTicksOfASpell % 3 == 0 || traffic.network.link(link).cars == 0) return false;
  Tally ahead = traffic.network.junction(end_of(link)).tally;
  ahead.roll_to(traffic.now);
  return ahead.vehicles[0] + ahead.vehicles[1] > 0;
}

// True once it no longer waits.
bool try_to_join(Traffic& traffic, int slot) {
  Trip& trip = traffic.trips[slot];
  const std::optional<Spot> spot = way_in(traffic, trip);
  if (!spot) {
    trip.turned_back = true;
    end_trip(traffic, slot);
    return true;
  }
  Link& link = traffic.network.link(spot->link);
  const Lane& lane = traffic.network.lane(spot->link, 0);
  Car car{.pos = spot->pos, .trip = slot};
  equip(car, trip);
  // V12 does not hold for one that pulled in to make room.
  const bool has_priority = (car.siren && trip.entered < 0) ||
                            (is_impatient(trip) && lets_others_out(traffic, spot->link));
  const std::optional<int> gap = has_priority || can_spare_room(traffic.network, spot->link, car)
                                     ? find_gap(link, lane, car, car.siren ? 0 : 1)
                                     : std::nullopt;
  if (!gap) {
    if (has_priority) {
      // In a full lane those behind must move up, so it only keeps others from coming in.
      link.kept_clear =
          std::max(link.kept_clear, has_room(link, lane, car.footprint()) ? car.rear() : 1);
      traffic.marked.push_back(end_of(spot->link));
    }
    return false;
  }
  trip.entered = -1;
  trip.ticks_at_kerb = 0;
  aim(traffic, spot->link, car);
  insert_car(traffic, {spot->link, 0}, *gap, car);
  return true;
}

}  // namespace

int add_trip(Traffic& traffic, Trip trip) {
  if (traffic.spare_trips.empty()) {
    traffic.trips.push_back(std::move(trip));
    return static_cast<int>(traffic.trips.size()) - 1;
  }
  const int slot = traffic.spare_trips.back();
  traffic.spare_trips.pop_back();
  traffic.trips[slot] = std::move(trip);
  return slot;
}

std::optional<std::uint32_t> depart(Traffic& traffic, Trip trip) {
  if (trip.calls.empty() || traffic.totals.travelling() >= kMaxVehicles) return std::nullopt;
  std::ranges::reverse(trip.calls);
  trip.id = traffic.last_id + 1;
  trip.kerb = trip.home;
  const auto found = plan(traffic, traffic.network.berths(trip.home), trip.calls.back().place,
                          trip.id, trip.route);
  if (!found) return std::nullopt;
  start_from(traffic.network, trip, found->start.link);
  traffic.joining.push_back(add_trip(traffic, std::move(trip)));
  ++traffic.totals.departed;
  return ++traffic.last_id;
}

std::optional<int> travel_time(Traffic& traffic, Place from, Place to) {
  std::vector<Waypoint> route;
  const auto found = plan(traffic, traffic.network.berths(from), to, 0, route);
  return found ? std::optional(found->time) : std::nullopt;
}

void aim(Traffic& traffic, LinkId link, Car& car) {
  car.blocked = car.parks = car.any_lane = false;
  car.waited = 0;
  if (follow_route(traffic, link, car)) return;
  Trip& trip = traffic.trips[car.trip];
  const Spot here{link, car.pos};
  const bool has_way = plan_onward(traffic, {&here, 1}, trip).has_value();
  equip(car, trip);
  if (has_way && follow_route(traffic, link, car)) return;
  // With no way on and none home, the driver pulls over and leaves the road.
  car.turn = Turn::Halt;
  car.halt_at = std::min(std::max(car.pos, 0) + kTileLength, traffic.network.link(link).length);
}

void divert(Traffic& traffic, LinkId link, Car& car, Turn turn) {
  const int tile = traffic.network.index_of(traffic.network.junction(end_of(link)).pos);
  traffic.trips[car.trip].route = {link_into(tile, exit_side(side_of(link), turn))};
  car.turn = turn;
  ++traffic.totals.diverted;
}

void attend_call(Traffic& traffic, LinkId link, Car& car) {
  Trip& trip = traffic.trips[car.trip];
  if (!car.parks) {
    car.gone = true;
    ++traffic.network.link(link).measures.passed;
    end_trip(traffic, car.trip);
  } else if (!car.parked) {
    car.parked = true;
    car.waited = trip.calls.back().ticks;
    traffic.events.push_back({TripEvent::Kind::Called, trip.id, trip.calls.back().place});
  } else if (car.waited > 0) {
    --car.waited;
  } else {
    car.parked = false;
    car.stalled = 0;
    trip.calls.pop_back();
    trip.outbound = false;
    trip.entered = -1;
    equip(car, trip);
    aim(traffic, link, car);
  }
}

void end_trip(Traffic& traffic, int slot) {
  const Trip& trip = traffic.trips[slot];
  ++traffic.totals.arrived;
  traffic.totals.turned_back += trip.turned_back ? 1 : 0;
  traffic.events.push_back({TripEvent::Kind::Ended, trip.id,
                            trip.calls.empty() ? trip.home : trip.calls.back().place,
                            trip.turned_back});
  traffic.spare_trips.push_back(slot);
}

void wait_at_kerb(Traffic& traffic, int slot, TilePos tile, Side from) {
  traffic.trips[slot].kerb = {tile, exit_side(from, Turn::Right)};
  traffic.trips[slot].joins_from = from;
  traffic.joining.push_back(slot);
}

void join_traffic(Traffic& traffic) {
  for (const int slot : traffic.joining)
    if (Trip& trip = traffic.trips[slot]; trip.kind != VehicleKind::Train && !is_impatient(trip))
      ++trip.ticks_at_kerb;
  // Emergency vehicles first. They and the impatient try in every tick, and the others
  // look for a gap now and then.
  std::erase_if(traffic.joining, [&](int slot) {
    return is_emergency(traffic.trips[slot].kind) && try_to_join(traffic, slot);
  });
  std::erase_if(traffic.joining, [&](int slot) {
    const Trip& trip = traffic.trips[slot];
    const bool looks = is_impatient(trip) || (traffic.now + trip.id) % kTicksBetweenTries == 0;
    return !is_emergency(trip.kind) && looks && try_to_join(traffic, slot);
  });
}

}  // namespace borough::metro
