#include "core/metro/hosting/inspection.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "core/classic/hosting/inspection.hpp"
#include "core/metro/hosting/description.hpp"
#include "core/metro/hosting/jam_inspection.hpp"
#include "core/metro/hosting/people_inspection.hpp"
#include "core/metro/hosting/wording.hpp"
#include "core/metro/traffic/sights.hpp"

namespace borough::metro {
namespace {

constexpr std::size_t kLongestRouteShown = 2048;
constexpr int kPeopleToAWorker = 20;

void inspect_junction(const City& city, const Junction& junction, Inspection& found) {
  const Tick now = city.roads.now;
  Tally tally = junction.tally;
  tally.roll_to(now);
  const Tick ticks = std::clamp<Tick>(now, 1, Tally::kPeriod + now % Tally::kPeriod);
  const int vehicles = tally.vehicles[0] + tally.vehicles[1];
  const int wait = (tally.lost[0] + tally.lost[1]) / std::max(vehicles, 1) / kTicksPerSecond;
  const Tick hourly = Tick{vehicles} * 3600 * kTicksPerSecond / ticks;
  found.readings.insert(
      found.readings.begin(),
      {{"Throughput",
        vehicles == 0 ? "None lately" : fmt::format("{} an hour", fmt::group_digits(hourly))},
       {"Mean wait", fmt::format("{} s", wait)}});
  // That grade is of the roads around, and may be light where the wait is long.
  std::erase_if(found.readings, [](const Reading& reading) { return reading.label == "Traffic"; });
  if (junction.shape.control == Control::LevelCrossing) return;
  const Control chosen = street_at(city.streets, junction.pos).control;
  found.readings.insert(
      found.readings.begin(),
      {"Control", chosen == Control::None ? "Follows the roads" : "A builder's choice"});
  for (const ToolSpec& tool : description().tools) {
    const Control offered = Street::from(tool.street).control;
    if (tool.action == ToolAction::Control && offered != chosen &&
        offered != junction.shape.control)
      found.tools.push_back(tool.name);
  }
}

void inspect_road(const City& city, TilePos pos, Inspection& found) {
  const LaneNetwork& network = city.roads.network;
  const JunctionId id = network.junction_at(pos);
  found.title = name_of_road(city, pos);
  if (id != kNoId && network.junction(id).shape.control != Control::None) {
    inspect_junction(city, network.junction(id), found);
    return;
  }
  const Street street = street_at(city.streets, pos);
  const RoadSpec& spec = spec_of(street.road);
  found.readings.insert(
      found.readings.begin(),
      {{"Lanes", fmt::format("{}{}", 2 * spec.lanes, spec.median ? ", with a median" : "")},
       {"Speed limit", fmt::format("{} km/h", spec.km_per_hour)}});
  if (street.halt != BusHalt::None)
    found.readings.insert(found.readings.begin(),
                          {"Waiting", std::to_string(std::ranges::count(city.transit.buses.waiting,
                                                                        pos, &Rider::from))});
}

// Beside Metro's own readings, these would seem to be of workers and of the one building.
void explain_classic_readings(const City& city, TilePos pos, std::vector<Reading>& readings) {
  for (Reading& reading : readings) {
    if (reading.label == "Jobs" || reading.label == "Residents")
      reading.value += fmt::format(" (a worker stands for {})", kPeopleToAWorker);
    if (reading.label == "Growth") reading = {"Neighbourhood", trend_around(city, pos)};
  }
}

std::string_view activity_of(const Car& car) {
  if (car.parked) return "It is standing at a call.";
  if (car.blocked) return "It is waiting for room beyond the junction.";
  if (car.siren) return "It is answering an emergency.";
  return car.stalled > 0 ? "It is waiting in traffic." : "";
}

std::string name_of(VehicleKind kind) {
  constexpr std::array<std::string_view, kVehicleKinds - 1> kNames{
      "Scooter",     "Car",        "Truck",     "Bus",  "Refuse truck",
      "Fire engine", "Police car", "Ambulance", "Train"};
  return std::string(kNames[static_cast<std::size_t>(kind)]);
}

Inspection inspect_car(const City& city, const Traffic& traffic, LinkId link, const Car& car) {
  const auto end = [&](std::string label, Place place) {
    const TilePos door = place.road + toward(place.kerb);
    const auto centre =
        city.base.land.contains(door) ? classic::centre_for(city.base.land, door) : std::nullopt;
    return centre ? Reading{std::move(label), name_of_building(city, *centre), centre}
                  : Reading{std::move(label), name_of_road(city, place.road), place.road};
  };
  const Trip& trip = traffic.trips[car.trip];
  Inspection found{.title = name_of(trip.kind),
                   .readings = {{"Speed", fmt::format("{} km/h", km_per_hour_of(car.speed))},
                                end("From", trip.home)},
                   .verdict = std::string(activity_of(car)),
                   .route = tiles_ahead(traffic, link, car, kLongestRouteShown),
                   .workers = workers_in(city, traffic, trip.id)};
  if (!trip.calls.empty()) found.readings.push_back(end("To", trip.calls.back().place));
  found.readings.push_back({"Still to go", as_distance(static_cast<int>(found.route.size()) - 1)});
  const std::vector<Run>& runs =
      (traffic.network.is_rail() ? city.transit.trains : city.transit.buses).runs;
  if (const auto run = std::ranges::find(runs, trip.id, &Run::vehicle); run != runs.end())
    found.readings.push_back({"Riders", std::to_string(run->aboard.size())});
  return found;
}

}  // namespace

Inspection inspect_tile(const City& city, TilePos pos) {
  Inspection found = classic::inspect(city.base, pos);
  const std::optional<TilePos> centre = classic::centre_for(city.base.land, pos);
  explain_classic_readings(city, centre.value_or(pos), found.readings);
  if (traits(city.base.land.at(pos).id).road != 0) {
    inspect_road(city, pos, found);
    inspect_jam(city, pos, found);
  }
  if (centre) inspect_premises(city, *centre, found);
  return found;
}

std::optional<Inspection> inspect_vehicle(const City& city, const Traffic& traffic,
                                          const std::function<bool(std::uint32_t)>& is_wanted) {
  std::optional<Inspection> found;
  for_each_car(traffic, [&](LinkId link, int /*lane*/, const Car& car) {
    if (is_wanted(traffic.trips[car.trip].id)) found = inspect_car(city, traffic, link, car);
  });
  for_each_at_kerb(traffic, [&](const Trip& trip, const Pose& pose) {
    if (is_wanted(trip.id))
      found = {.title = name_of(trip.kind),
               .verdict = "It has pulled in to the kerb, and waits for room to go on.",
               .route = {pose.tile}};
  });
  if (const auto walker = std::ranges::find_if(traffic.walkers, is_wanted, &Walker::id);
      walker != traffic.walkers.end()) {
    found = {.title = "Pedestrian",
             .route = {walker->tile},
             .workers = workers_in(city, traffic, walker->id)};
    for (const Side side : std::views::reverse(walker->path))
      found->route.push_back(found->route.back() + toward(side));
  }
  return found;
}

}  // namespace borough::metro
