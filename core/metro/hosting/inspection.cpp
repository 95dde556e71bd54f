#include "core/metro/hosting/inspection.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "core/classic/hosting/inspection.hpp"
#include "core/metro/hosting/description.hpp"
#include "core/metro/hosting/people_inspection.hpp"
#include "core/metro/traffic/sights.hpp"

namespace borough::metro {
namespace {

constexpr std::size_t kLongestRouteShown = 2048;
constexpr int kLongWaitSeconds = 25;
constexpr int kPeopleToAWorker = 20;

std::string as_km_per_hour(int speed) {
  return fmt::format("{} km/h", (speed * 100 + speed_of(50)) / speed_of(100));
}

void inspect_junction(const City& city, const Junction& junction, Inspection& found) {
  constexpr std::array<std::string_view, 5> kControls{"", "All-way stop", "Traffic lights",
                                                      "Side-street stop", "Level crossing"};
  const Tick now = city.roads.now;
  Tally tally = junction.tally;
  tally.roll_to(now);
  const Tick ticks = std::clamp<Tick>(now, 1, Tally::kPeriod + now % Tally::kPeriod);
  const int vehicles = tally.vehicles[0] + tally.vehicles[1];
  const int wait = (tally.lost[0] + tally.lost[1]) / std::max(vehicles, 1) / kTicksPerSecond;
  found.title = kControls[static_cast<std::size_t>(junction.shape.control)];
  found.readings.insert(
      found.readings.begin(),
      {{"Throughput", fmt::format("{} an hour", Tick{vehicles} * 3600 * kTicksPerSecond / ticks)},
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
  if (wait >= kLongWaitSeconds)
    found.verdict =
        "Traffic waits long here. Widen the roads, change the control or give it another way.";
}

void inspect_road(const City& city, TilePos pos, Inspection& found) {
  const LaneNetwork& network = city.roads.network;
  const JunctionId id = network.junction_at(pos);
  if (id != kNoId && network.junction(id).shape.control != Control::None) {
    inspect_junction(city, network.junction(id), found);
    return;
  }
  const Street street = street_at(city.streets, pos);
  const RoadSpec& spec = spec_of(street.road);
  found.title = spec.label;
  if (street.halt != BusHalt::None)
    found.title = street.halt == BusHalt::Stop ? "Bus stop" : "Bus depot";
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
void explain_classic_readings(std::vector<Reading>& readings) {
  for (Reading& reading : readings) {
    if (reading.label == "Jobs" || reading.label == "Residents")
      reading.value += fmt::format(" (a worker stands for {})", kPeopleToAWorker);
    if (reading.label == "Growth") reading.label = "Growth nearby";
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
  const auto where = [](Place place) { return fmt::format("{},{}", place.road.x, place.road.y); };
  const Trip& trip = traffic.trips[car.trip];
  Inspection found{.title = name_of(trip.kind),
                   .readings = {{"Speed", as_km_per_hour(car.speed)}, {"From", where(trip.home)}},
                   .verdict = std::string(activity_of(car)),
                   .route = tiles_ahead(traffic, link, car, kLongestRouteShown),
                   .workers = workers_in(city, traffic, trip.id)};
  if (!trip.calls.empty()) found.readings.push_back({"To", where(trip.calls.back().place)});
  found.readings.push_back(
      {"Still to go", fmt::format("{} m", (found.route.size() - 1) * kTileLength / 100)});
  const std::vector<Run>& runs =
      (traffic.network.is_rail() ? city.transit.trains : city.transit.buses).runs;
  if (const auto run = std::ranges::find(runs, trip.id, &Run::vehicle); run != runs.end())
    found.readings.push_back({"Riders", std::to_string(run->aboard.size())});
  return found;
}

}  // namespace

Inspection inspect_tile(const City& city, TilePos pos) {
  Inspection found = classic::inspect(city.base, pos);
  explain_classic_readings(found.readings);
  if (traits(city.base.land.at(pos).id).road != 0) inspect_road(city, pos, found);
  if (const auto centre = classic::centre_for(city.base.land, pos))
    inspect_premises(city, *centre, found);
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
