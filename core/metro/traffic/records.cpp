#include "core/metro/traffic/records.hpp"

#include <algorithm>
#include <utility>

#include "core/metro/traffic/rules.hpp"

namespace borough::metro {
namespace {

constexpr int kLargestMeasure = 1 << 24;
constexpr int kHighestSpeed = speed_of(100);

constexpr bool is_side(Side side) { return side <= Side::West; }

LinkRecord record_link(const Traffic& traffic, LinkId id) {
  LinkRecord record{side_of(id), traffic.network.link(id).measures};
  for (int lane = 0; lane < traffic.network.link(id).lanes; ++lane)
    for (const Car& car : traffic.network.lane(id, lane).cars)
      record.cars.push_back({traffic.trips[car.trip], lane, car.pos, car.halt_at, car.speed,
                             car.turn, car.crossing, car.stalled, car.waited, car.cleared,
                             car.blocked, car.parks, car.parked, car.any_lane});
  return record;
}

bool is_sound(const Traffic& traffic, const Trip& trip) {
  const auto on_map = [&](Place place) {
    return traffic.network.size().contains(place.road) && is_side(place.kerb);
  };
  return trip.kind < VehicleKind::Walker && trip.wealth < kWealthClasses && on_map(trip.home) &&
         on_map(trip.kerb) && is_side(trip.joins_from) && trip.entered >= -1 &&
         trip.entered <= traffic.now && trip.ticks_at_kerb <= kKerbPatience &&
         std::ranges::all_of(trip.calls, on_map, &Call::place);
}

bool is_sound(const Traffic& traffic, const Walker& walker) {
  return traffic.network.size().contains(walker.tile) && is_side(walker.from) &&
         !walker.path.empty() && walker.path.size() <= kMaxWalkTiles &&
         std::ranges::all_of(walker.path, is_side) && walker.ticks < kWalkTicksPerTile;
}

bool is_sound(const Traffic& traffic, const Tally& tally) {
  const auto is_measure = [](int value) { return in_range(value, kLargestMeasure); };
  return in_range(tally.period, traffic.now / Tally::kPeriod) &&
         std::ranges::all_of(tally.vehicles, is_measure) &&
         std::ranges::all_of(tally.lost, is_measure);
}

bool came_this_way(const LaneNetwork& network, LaneRef at, const Car& car) {
  if (car.crossing == Movement::None) return car.rear() >= 0;
  if (car.crossing > Movement::None) return false;
  const JunctionId behind = network.start_of(at.link);
  const LaneRef from{link_into(behind, entry_of(car.crossing)), lane_of(car.crossing)};
  return from.lane < network.link(from.link).lanes &&
         network.link_after(from.link, turn_of(car.crossing)) == at.link &&
         lane_beyond(network, from, turn_of(car.crossing)).lane == at.lane && car.rear() < 0 &&
         car.pos >= -2 * network.junction(behind).reach();
}

bool can_go_on(const LaneNetwork& network, LinkId link, const CarRecord& car, int length) {
  if (car.parks && (car.turn != Turn::Halt || car.trip.calls.size() < 2)) return false;
  if (car.parked && !car.parks) return false;
  if (car.turn == Turn::Halt)
    return !car.cleared && car.halt_at >= std::max(length, car.pos) &&
           car.halt_at <= network.link(link).length;
  return car.turn < Turn::Halt && network.junction(end_of(link)).allows(side_of(link), car.turn);
}

bool restore_car(Traffic& traffic, LinkId id, CarRecord record) {
  LaneNetwork& network = traffic.network;
  const Link& link = network.link(id);
  const LaneRef at{id, record.lane};
  if (!is_sound(traffic, record.trip) || !in_range(at.lane, link.lanes - 1) ||
      record.speed > kHighestSpeed || record.pos < -kTileLength || record.pos > link.length ||
      traffic.trips.size() >= kMaxVehicles ||
      (record.trip.kind == VehicleKind::Train) != network.is_rail())
    return false;
  Car car{.pos = record.pos,
          .halt_at = record.halt_at,
          .blocked = record.blocked,
          .parks = record.parks,
          .parked = record.parked,
          .any_lane = record.any_lane,
          .speed = record.speed,
          .turn = record.turn,
          .crossing = record.crossing,
          .stalled = record.stalled,
          .waited = record.waited};
  equip(car, record.trip);
  if (!came_this_way(network, at, car) || !can_go_on(network, id, record, car.length)) return false;

  car.trip = add_trip(traffic, std::move(record.trip));
  if (record.cleared) clear_to_enter(network, at, car);
  if (car.crossing != Movement::None) {
    Junction& behind = network.junction(network.start_of(id));
    hold(behind, car.crossing, is_in_bay(behind, car));
    if (car.rear() + 2 * behind.reach() < 0) note_overhang(network, id, car);
  }
  insert_car(traffic, at, static_cast<int>(network.lane(id, at.lane).cars.size()), car);
  return true;
}

bool restore_junction(Traffic& traffic, JunctionRecord record) {
  const JunctionId id = traffic.network.junction_at(record.pos);
  if (id == kNoId || !is_sound(traffic, record.tally)) return false;
  Junction& junction = traffic.network.junction(id);
  junction.signal = record.signal;
  junction.tally = record.tally;
  if (record.awake) wake(traffic, id);
  for (auto& [side, measures, cars] : record.links) {
    if (!is_side(side) || !has(junction.shape.ways, side) || !in_range(measures.at, traffic.now) ||
        !in_range(measures.delay, kLargestMeasure) || !in_range(measures.passed, kLargestMeasure))
      return false;
    traffic.network.link(link_into(id, side)).measures = measures;
    for (CarRecord& car : cars)
      if (!restore_car(traffic, link_into(id, side), std::move(car))) return false;
  }
  return true;
}

std::optional<std::string_view> audit_car(const LaneNetwork& network, LaneRef at, const Car& car) {
  const Link& link = network.link(at.link);
  const Lane& lane = network.lane(at.link, at.lane);
  const Junction& ahead = network.junction(end_of(at.link));
  const Car* const leader = &car == lane.cars.data() ? nullptr : &car - 1;
  if (car.pos > (leader ? leader->rear() : link.length - lane.overhang))
    return "two vehicles overlap";
  const Junction& behind = network.junction(network.start_of(at.link));
  if (car.crossing != Movement::None && !is_in_bay(behind, car) &&
      (behind.held & conflicts_of(car.crossing, link.lanes)) != 0)
    return "paths cross in a junction";
  if (!car.cleared) return std::nullopt;
  if (leader && !leader->cleared) return "a vehicle was let in from behind another";
  const Movement movement = movement_of(side_of(at.link), at.lane, car.turn);
  const int lanes_beyond = network.link(network.link_after(at.link, car.turn)).lanes;
  if (!uses_bay(ahead, movement) && (ahead.held & conflicts_of(movement, lanes_beyond)) != 0)
    return "paths cross in a junction";
  if (ahead.shape.control == Control::Lights && !has(ahead.signal.open(), side_of(at.link)))
    return "a vehicle is running a red light";
  return std::nullopt;
}

}  // namespace

TrafficRecord record_of(const Traffic& traffic) {
  const LaneNetwork& network = traffic.network;
  TrafficRecord record{traffic.now, traffic.last_id, traffic.pace, traffic.totals};
  network.for_each_junction(whole(network.size()), [&](JunctionId id) {
    const Junction& junction = network.junction(id);
    const int tile = network.index_of(junction.pos);
    JunctionRecord kept{junction.pos, ((traffic.awake[tile / 64] >> (tile % 64)) & 1U) != 0,
                        junction.signal, junction.tally};
    for (const Side side : kSides) {
      const Link& link = network.link(link_into(id, side));
      if (link.cars > 0 || link.measures != Measures{})
        kept.links.push_back(record_link(traffic, link_into(id, side)));
    }
    if (kept.awake || !kept.links.empty() || kept.signal != Signal{} || kept.tally != Tally{})
      record.junctions.push_back(std::move(kept));
  });
  for (const int slot : traffic.joining) record.joining.push_back(traffic.trips[slot]);
  record.walkers = traffic.walkers;
  return record;
}

bool restore(Traffic& traffic, TrafficRecord record) {
  const Totals& totals = record.totals;
  for (const std::int64_t count : {record.now, totals.departed, totals.arrived, totals.turned_back,
                                   totals.diverted, totals.walks})
    if (!is_count(count)) return false;
  if (!in_range(record.pace / 256, kSlowestPace) || totals.travelling() > kMaxVehicles)
    return false;
  traffic.now = record.now;
  traffic.last_id = record.last_id;
  traffic.pace = record.pace;
  traffic.totals = totals;
  traffic.walkers = std::move(record.walkers);

  for (JunctionRecord& junction : record.junctions)
    if (!restore_junction(traffic, std::move(junction))) return false;
  for (Trip& trip : record.joining) {
    if (!is_sound(traffic, trip) || (trip.kind == VehicleKind::Train) != traffic.network.is_rail())
      return false;
    traffic.joining.push_back(add_trip(traffic, std::move(trip)));
  }
  return std::ranges::all_of(traffic.walkers,
                             [&](const Walker& walker) { return is_sound(traffic, walker); }) &&
         !audit(traffic);
}

std::optional<std::string_view> audit(const Traffic& traffic) {
  std::optional<std::string_view> fault;
  std::int64_t present = std::ssize(traffic.joining);
  for_each_car(traffic, [&](LinkId link, int lane, const Car& car) {
    ++present;
    if (!fault) fault = audit_car(traffic.network, {link, lane}, car);
  });
  if (!fault && present != traffic.totals.travelling()) return "a vehicle is lost";
  return fault;
}

}  // namespace borough::metro
