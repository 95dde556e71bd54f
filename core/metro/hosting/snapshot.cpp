#include "core/metro/hosting/snapshot.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/classic/hosting/snapshot.hpp"
#include "core/metro/hosting/borders.hpp"
#include "core/metro/hosting/description.hpp"
#include "core/metro/traffic/records.hpp"
#include "core/snapshot/members.hpp"

namespace borough {

BOROUGH_MEMBERS(metro::Place, it.road, it.kerb);
BOROUGH_MEMBERS(metro::Call, it.place, it.ticks);
BOROUGH_MEMBERS(metro::Trip, it.kind, it.wealth, it.home, it.calls, it.outbound, it.id,
                it.turned_back, it.kerb, it.joins_from, it.entered, it.route);
BOROUGH_MEMBERS(metro::CarRecord, it.trip, it.lane, it.pos, it.halt_at, it.speed, it.turn,
                it.crossing, it.stalled, it.waited, it.cleared, it.blocked, it.parks, it.parked,
                it.any_lane);
BOROUGH_MEMBERS(metro::Measures, it.at, it.delay, it.passed);
BOROUGH_MEMBERS(metro::LinkRecord, it.side, it.measures, it.cars);
BOROUGH_MEMBERS(metro::Signal, it.east_west, it.amber, it.age, it.green_ticks, it.urged);
BOROUGH_MEMBERS(metro::Tally, it.period, it.vehicles, it.lost);
BOROUGH_MEMBERS(metro::JunctionRecord, it.pos, it.awake, it.signal, it.tally, it.links);
BOROUGH_MEMBERS(metro::Totals, it.departed, it.arrived, it.turned_back, it.diverted, it.walks);
BOROUGH_MEMBERS(metro::Walker, it.id, it.tile, it.from, it.path, it.ticks, it.crossing);
BOROUGH_MEMBERS(metro::TrafficRecord, it.now, it.last_id, it.pace, it.totals, it.junctions,
                it.joining, it.walkers);
BOROUGH_MEMBERS(metro::Incident, it.kind, it.pos, it.reported, it.vehicle, it.station, it.over_at);
BOROUGH_MEMBERS(metro::Dispatch, it.incidents, it.answered, it.unanswered, it.response_ticks);
BOROUGH_MEMBERS(metro::Rider, it.from, it.to, it.since, it.sent_for);
BOROUGH_MEMBERS(metro::Passenger, it.to);
BOROUGH_MEMBERS(metro::Run, it.vehicle, it.origin, it.ahead, it.aboard);
BOROUGH_MEMBERS(metro::Carrier, it.waiting, it.runs, it.carried, it.let_down);
BOROUGH_MEMBERS(metro::Worker, it.id, it.doing, it.leg, it.way, it.home, it.job, it.at, it.goal,
                it.vehicle, it.shift, it.since, it.due, it.purse, it.wages, it.visitor);
BOROUGH_MEMBERS(metro::Home, it.centre, it.rooms, it.savings, it.wealth, it.earned, it.spent,
                it.goods_claimed, it.earned_yesterday, it.days_without_wages, it.in_arrears,
                it.happiness, it.commute);
BOROUGH_MEMBERS(metro::Workplace, it.centre, it.side, it.trade, it.places, it.turnout, it.expected,
                it.goods);
BOROUGH_MEMBERS(metro::Delivery, it.id, it.factory, it.shop, it.way, it.has_left, it.vehicle,
                it.due);
BOROUGH_MEMBERS(metro::Accounts, it.came, it.left, it.brought, it.wages, it.rent, it.shopping,
                it.taken, it.deliveries);

}  // namespace borough

namespace borough::metro {
namespace {

void transfer_services(auto& archive, auto& city) {
  archive("dispatch", city.dispatch);
  archive("buses", city.transit.buses);
  archive("trains", city.transit.trains);
  archive("trips_put_off", city.trips_put_off);
}

// Apart from their trips, which had none before version 3.
void transfer_waits(auto& archive, auto& roads) {
  archive("waits_at_kerbs", roads.joining | std::views::transform(&Trip::ticks_at_kerb));
}

void transfer_people(auto& archive, auto& force) {
  archive("workers", force.workers);
  archive("deliveries", force.deliveries);
  archive("last_ticket", force.last_ticket);
  archive("worker_accounts", force.accounts);
}

// Tickets are stored apart from their riders, who had none in version 1.
void for_each_rider(auto& transit, auto&& visit) {
  for_each_ticket(transit.buses, visit);
  for_each_ticket(transit.trains, visit);
}

void write_workforce(SnapshotWriter& writer, const City& city) {
  std::vector<Ticket> tickets;
  for_each_rider(city.transit, [&](Ticket ticket) { tickets.push_back(ticket); });
  transfer_people(writer, city.workforce);
  writer("homes", city.workforce.homes.entries());
  writer("workplaces", city.workforce.workplaces.entries());
  writer("tickets", tickets);
  write_region(writer, city.region);
}

bool read_workforce(SnapshotReader& reader, City& city) {
  std::vector<Home> homes;
  std::vector<Workplace> workplaces;
  std::vector<Ticket> tickets;
  transfer_people(reader, city.workforce);
  reader("homes", homes);
  reader("workplaces", workplaces);
  reader("tickets", tickets);
  read_region(reader, city.region);
  std::size_t riders = 0;
  for_each_rider(city.transit, [&](Ticket& ticket) {
    if (riders++ < tickets.size()) ticket = tickets[riders - 1];
  });
  return !reader.error() && riders == tickets.size() && city.workforce.homes.restore(homes) &&
         city.workforce.workplaces.restore(workplaces) && !resume_workforce(city);
}

bool is_sound(const Dispatch& dispatch, const Traffic& roads) {
  return dispatch.incidents.size() <= 3 * std::size_t{kMaxIncidentsOfAKind} &&
         is_count(dispatch.answered) && is_count(dispatch.unanswered) &&
         in_range(dispatch.response_ticks, kTicksPerDay) &&
         std::ranges::all_of(dispatch.incidents, [&](const Incident& incident) {
           return incident.kind <= Emergency::Illness &&
                  roads.network.size().contains(incident.pos) &&
                  in_range(incident.reported, roads.now);
         });
}

bool is_sound(const Carrier& carrier, const Traffic& roads) {
  const Size size = roads.network.size();
  return carrier.waiting.size() <= kMaxWaitingRiders && carrier.runs.size() <= kMaxRuns &&
         is_count(carrier.carried) && is_count(carrier.let_down) &&
         std::ranges::all_of(carrier.waiting, [&](const Rider& rider) {
           return size.contains(rider.from) && size.contains(rider.to) &&
                  in_range(rider.since, roads.now);
         });
}

}  // namespace

bool fits(const StreetLayer& streets, const TileMap& map) {
  return streets.size() == map.size() &&
         std::ranges::equal(streets.cells(), map.ids(), [](std::uint8_t byte, TileId id) {
           return byte == 0 || (Street::from(byte).byte() == byte && traits(id).road != 0);
         });
}

std::string save_snapshot(const City& city) {
  SnapshotWriter writer;
  classic::write_state(writer, city.base);
  writer("streets", city.streets.cells());
  const TrafficRecord roads = record_of(city.roads);
  writer("roads", roads);
  writer("rails", record_of(city.rails));
  transfer_waits(writer, roads);
  transfer_services(writer, city);
  write_workforce(writer, city);
  return writer.finish(description());
}

std::expected<std::unique_ptr<City>, std::string> load_snapshot(std::string_view bytes) {
  auto reader = SnapshotReader::open(bytes, description());
  if (!reader) return std::unexpected(reader.error());
  auto base = classic::read_state(*reader);
  if (!base) return std::unexpected(base.error());
  StreetLayer streets(base->land.size());
  (*reader)("streets", streets.cells());
  if (!fits(streets, base->land.map()))
    return std::unexpected("the snapshot's streets do not fit its map");

  auto city = std::make_unique<City>(std::move(*base), std::move(streets));
  TrafficRecord roads;
  TrafficRecord rails;
  (*reader)("roads", roads);
  (*reader)("rails", rails);
  if (reader->version() >= 3) transfer_waits(*reader, roads);
  transfer_services(*reader, *city);
  if (reader->error()) return std::unexpected(*reader->error());
  if (!restore(city->roads, std::move(roads)) || !restore(city->rails, std::move(rails)) ||
      !is_sound(city->dispatch, city->roads) || !is_sound(city->transit.buses, city->roads) ||
      !is_sound(city->transit.trains, city->roads) || !is_count(city->trips_put_off))
    return std::unexpected("the snapshot holds traffic that could not be on its roads");
  if (reader->version() == 1) {
    // Its homes fill with workers, while the trips of its zones run their course.
    survey(*city);
  } else if (!read_workforce(*reader, *city)) {
    return std::unexpected(
        reader->error().value_or("the snapshot holds workers who could not be in its city"));
  }
  city->jams.count(city->roads);
  return city;
}

}  // namespace borough::metro
