#include "core/metro/transit.hpp"

#include <algorithm>
#include <utility>

#include "core/metro/city.hpp"
#include "core/metro/trains.hpp"

namespace borough::metro {
namespace {

constexpr int kMaxLines = 64, kMaxStopsOfALine = 32;
constexpr int kTicksBetweenBuses = 128, kBusesOfALine = 8;
constexpr int kTicksBetweenTrains = 8;
constexpr int kBoardingTicks = 6;
constexpr int kRiderPatience = 1536, kDriverPatience = 192;

auto nearest_to(TilePos pos, auto& places) {
  return std::ranges::min_element(places, {},
                                  [pos](TilePos other) { return tiles_between(pos, other); });
}

// Adds places to a round, each time the nearest to the last.
void extend_round(std::vector<TilePos>& round, std::vector<TilePos> places, std::size_t most) {
  while (!places.empty() && round.size() < most) {
    const TilePos next = *nearest_to(round.back(), places);
    std::erase(places, next);
    if (next != round.back()) round.push_back(next);
  }
}

// Each stop belongs to the nearest depot from which it can be reached.
std::vector<BusLine> draw_up_lines(const City& city) {
  const LaneNetwork& network = city.roads.network;
  std::vector<BusLine> lines;
  for (const TilePos pos : city.transit.halts)
    if (street_at(city.streets, pos).halt == BusHalt::Depot && network.ways_at(pos) != 0 &&
        lines.size() < kMaxLines)
      lines.push_back({pos, {}});
  for (const TilePos pos : city.transit.halts) {
    const auto line = std::ranges::min_element(lines, {}, [&](const BusLine& each) {
      return std::pair{!network.joins(each.depot, pos), tiles_between(each.depot, pos)};
    });
    if (line != lines.end() && network.joins(line->depot, pos)) line->stops.push_back(pos);
  }
  for (BusLine& line : lines)
    extend_round(line.stops, std::exchange(line.stops, {line.depot}), kMaxStopsOfALine);
  return lines;
}

const std::vector<BusLine>& lines_of(const City& city) {
  if (!city.transit.lines) city.transit.lines = draw_up_lines(city);
  return *city.transit.lines;
}

// Out along the line and back.
void send_bus(City& city, const BusLine& line) {
  if (line.stops.size() < 2 || city.transit.buses.runs.size() == kMaxRuns ||
      std::ranges::count(city.transit.buses.runs, line.depot, &Run::origin) >= kBusesOfALine)
    return;
  std::vector<TilePos> stops = line.stops;
  stops.insert(stops.end(), line.stops.rbegin() + 1, line.stops.rend());
  if (const auto bus = depart(city.roads, {.kind = VehicleKind::Bus,
                                           .wealth = 0,
                                           .home = stop_at(city.roads, line.depot),
                                           .calls = calls_at(city.roads, stops)}))
    city.transit.buses.runs.push_back({*bus, line.depot, std::move(stops)});
}

void let_down(City& city, Carrier& carrier, Ticket ticket, TilePos pos) {
  ++carrier.let_down;
  hear_of_rider(city, ticket, pos, false);
}

}  // namespace

// A kerb along the road is across no median, so both directions serve the stop.
Place stop_at(const Traffic& traffic, TilePos pos) {
  return {pos, has(traffic.network.ways_at(pos), Side::East) ? Side::East : Side::North};
}

std::vector<Call> calls_at(const Traffic& traffic, std::span<const TilePos> stops) {
  std::vector<Call> calls;
  calls.reserve(stops.size() + 1);
  for (const TilePos pos : stops) calls.push_back({stop_at(traffic, pos), kBoardingTicks});
  calls.push_back({calls.back().place});
  return calls;
}

void take_aboard(Carrier& carrier, Run& run, TilePos here) {
  auto kept = carrier.waiting.begin();
  for (Rider rider : carrier.waiting) {
    if (rider.from == here && std::ranges::count(run.ahead, rider.to) > 0) {
      if (run.aboard.size() < kSeats) {
        run.aboard.push_back({rider.to, rider.ticket});
        continue;
      }
      rider.sent_for = false;
    }
    *kept++ = rider;
  }
  carrier.waiting.erase(kept, carrier.waiting.end());
}

std::optional<int> line_at(const City& city, TilePos pos) {
  if (street_at(city.streets, pos).halt == BusHalt::None) return std::nullopt;
  const std::vector<BusLine>& lines = lines_of(city);
  const auto line = std::ranges::find_if(lines, [pos](const BusLine& each) {
    return each.stops.size() > 1 && std::ranges::count(each.stops, pos) > 0;
  });
  return line == lines.end() ? std::nullopt : std::optional(static_cast<int>(line - lines.begin()));
}

bool is_kept_waiting(const Carrier& carrier, TilePos stop, Tick now) {
  for (const Rider& rider : carrier.waiting) {
    if (now - rider.since < kDriverPatience) break;
    if (rider.from == stop) return true;
  }
  return false;
}

bool add_rider(Carrier& carrier, const Rider& rider) {
  if (carrier.waiting.size() == kMaxWaitingRiders) return false;
  carrier.waiting.push_back(rider);
  return true;
}

void run_transit(City& city) {
  const Tick now = city.roads.now;
  if (now % kTicksBetweenBuses == 0)
    for (const BusLine& line : lines_of(city)) send_bus(city, line);
  if (now % kTicksBetweenTrains != 0) return;
  send_trains(city);
  for (Carrier* carrier : {&city.transit.buses, &city.transit.trains}) {
    std::erase_if(carrier->waiting, [&](const Rider& rider) {
      const bool gives_up = now - rider.since > kRiderPatience;
      if (gives_up) let_down(city, *carrier, rider.ticket, rider.from);
      return gives_up;
    });
  }
}

void hear_of_carrier(City& city, Carrier& carrier, const TripEvent& event) {
  const auto run = std::ranges::find(carrier.runs, event.vehicle, &Run::vehicle);
  if (run == carrier.runs.end()) return;
  if (event.kind == TripEvent::Kind::Ended) {
    for (const Passenger& passenger : run->aboard)
      let_down(city, carrier, passenger.ticket, event.place.road);
    for (Rider& rider : carrier.waiting)
      if (std::ranges::count(run->ahead, rider.from) > 0) rider.sent_for = false;
    carrier.runs.erase(run);
    return;
  }
  const TilePos here = event.place.road;
  if (const auto stop = std::ranges::find(run->ahead, here); stop != run->ahead.end())
    run->ahead.erase(run->ahead.begin(), stop + 1);
  carrier.carried += static_cast<int>(std::erase_if(run->aboard, [&](const Passenger& passenger) {
    if (passenger.to == here) hear_of_rider(city, passenger.ticket, here, true);
    return passenger.to == here;
  }));
  take_aboard(carrier, *run, here);
}

}  // namespace borough::metro
