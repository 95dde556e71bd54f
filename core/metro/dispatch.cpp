#include "core/metro/dispatch.hpp"

#include <algorithm>
#include <limits>

#include "core/classic/hazards.hpp"
#include "core/metro/access.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {
namespace {

struct Response {
  Building station;
  VehicleKind vehicle;
  int fleet;
  std::uint8_t ticks_at_scene;
};
constexpr std::array<Response, 3> kResponses{{
    {Building::FireStation, VehicleKind::FireEngine, 3, 40},
    {Building::PoliceStation, VehicleKind::PoliceCar, 2, 20},
    {Building::Hospital, VehicleKind::Ambulance, 2, 16},
}};
constexpr const Response& response_to(Emergency kind) {
  return kResponses[static_cast<std::size_t>(kind)];
}

// In tiles: from a road to a fire, and around the fire that was reported.
constexpr int kHoseReach = 6, kFireReach = 3;
// For a zone in each cycle: crime, or this much plus pollution, in so many.
constexpr int kCrimeOdds = 40'000, kIllnessOdds = 60'000, kIllnessInCleanAir = 20;
constexpr int kCrimeWhileWaiting = 6, kCrimeWhenAnswered = -40, kWorstCrime = 250;
constexpr int kTicksUntilGivenUp = 1024;
constexpr int kTicksBetweenWarnings = kTicksPerDay / 4;
constexpr int kTicksBetweenDispatches = 4;

TileRect around(TilePos pos, int reach, Size size) {
  return TileRect{pos - Offset{reach, reach}, pos + Offset{reach, reach}}.clipped_to(size);
}

std::optional<Place> scene_of(const City& city, const Incident& incident) {
  const LaneNetwork& network = city.roads.network;
  if (incident.kind != Emergency::Fire) return road_access(city, incident.pos);
  std::optional<Place> scene;
  around(incident.pos, kHoseReach, network.size()).for_each([&](TilePos pos) {
    if (network.ways_at(pos) != 0 &&
        (!scene || tiles_between(pos, incident.pos) < tiles_between(scene->road, incident.pos)))
      scene = Place{pos, side_toward(pos, incident.pos)};
  });
  return scene;
}

// Less without power, staff or full funding.
int fleet_of(const City& city, Emergency kind, TilePos pos, const classic::Site& station) {
  const Workplace* workplace = city.workforce.workplaces.find(pos);
  const bool is_staffed = workplace != nullptr && !workplace->is_idle();
  int fleet = station.powered && is_staffed ? response_to(kind).fleet : 1;
  if (kind != Emergency::Illness) {
    const auto service =
        kind == Emergency::Fire ? classic::Service::Fire : classic::Service::Police;
    const int full = classic::kFullEffects[service];
    fleet = (fleet * city.base.budget.effects[service] + full - 1) / full;
  }
  return fleet;
}

std::vector<TilePos> stations_with_a_vehicle(const City& city, Emergency kind) {
  std::vector<TilePos> stations;
  for (int x = 0; x < city.base.land.size().width; ++x) {
    for (const classic::Site& site : city.base.land.sites(x)) {
      if (site.building != response_to(kind).station) continue;
      const TilePos pos{x, site.row};
      const auto out = std::ranges::count_if(city.dispatch.incidents, [&](const Incident& other) {
        return other.vehicle != 0 && other.station == pos;
      });
      if (out < fleet_of(city, kind, pos, site)) stations.push_back(pos);
    }
  }
  return stations;
}

void send_nearest(City& city, Incident& incident) {
  const std::optional<Place> scene = scene_of(city, incident);
  if (!scene) return;
  std::vector<TilePos> stations = stations_with_a_vehicle(city, incident.kind);
  std::ranges::sort(stations, {},
                    [&](TilePos pos) { return std::pair(tiles_between(pos, scene->road), pos); });
  int best_time = std::numeric_limits<int>::max();
  std::optional<std::pair<TilePos, Place>> best;
  for (const TilePos station : stations) {
    // No route beats the straight line on an empty boulevard.
    if ((tiles_between(station, scene->road) - 3) * (kQuickestPace * 3 / 4) >= best_time) break;
    const std::optional<Place> garage = road_access(city, station);
    const std::optional<int> time =
        garage ? travel_time(city.roads, *garage, *scene) : std::nullopt;
    if (time && *time < best_time) {
      best_time = *time;
      best = {station, *garage};
    }
  }
  if (!best) return;
  const Response& response = response_to(incident.kind);
  incident.station = best->first;
  incident.vehicle =
      depart(city.roads, {.kind = response.vehicle,
                          .wealth = 0,
                          .home = best->second,
                          .calls = {{*scene, response.ticks_at_scene}, {best->second}}})
          .value_or(0);
}

void add_crime(City& city, TilePos pos, int amount) {
  std::uint8_t& crime = city.base.maps.crime.at(pos);
  crime = std::clamp(crime + amount, 0, kWorstCrime);
}

void conclude(City& city, const Incident& incident) {
  if (incident.kind == Emergency::Crime) add_crime(city, incident.pos, kCrimeWhenAnswered);
  if (incident.kind != Emergency::Fire) return;
  classic::Land& land = city.base.land;
  around(incident.pos, kFireReach, land.size()).for_each([&](TilePos pos) {
    if (tiles::kFire.contains(land.at(pos).id))
      land.set(pos, classic::new_rubble(city.base.random));
  });
}

void warn_of_unanswered_fire(City& city) {
  const auto fire = std::ranges::find_if(city.dispatch.incidents, [&](const Incident& incident) {
    return incident.kind == Emergency::Fire && incident.vehicle == 0 &&
           city.roads.now - incident.reported > kTicksPerCycle &&
           tiles::kFire.contains(city.base.land.at(incident.pos).id) &&
           (city.base.maps.fire.at(incident.pos) == 0 || is_near_a_road(city, incident.pos));
  });
  if (fire == city.dispatch.incidents.end()) return;
  warn(city, "fire_unanswered",
       "A fire burns on, because no engine is free to reach it. Build a fire station and a road "
       "from it, or bulldoze a firebreak.",
       fire->pos);
}

}  // namespace

bool is_near_a_road(const City& city, TilePos fire) {
  return scene_of(city, {Emergency::Fire, fire}).has_value();
}

void report(City& city, Emergency kind, TilePos pos) {
  int listed = 0;
  const TileRect same_scene =
      around(pos, kind == Emergency::Fire ? kFireReach : 0, city.streets.size());
  for (const Incident& other : city.dispatch.incidents) {
    if (other.kind != kind) continue;
    const bool is_over = other.over_at != 0 && other.over_at < city.roads.now;
    if (++listed == kMaxIncidentsOfAKind || (!is_over && same_scene.contains(other.pos))) return;
  }
  city.dispatch.incidents.push_back({kind, pos, city.roads.now});
}

void risk_emergencies(City& city, TilePos centre, bool is_home) {
  classic::City& base = city.base;
  if (base.random.chance(base.maps.crime.at(centre), kCrimeOdds))
    report(city, Emergency::Crime, centre);
  if (is_home &&
      base.random.chance(kIllnessInCleanAir + base.maps.pollution.at(centre), kIllnessOdds))
    report(city, Emergency::Illness, centre);
}

void run_dispatch(City& city) {
  const Tick now = city.roads.now;
  for (Incident& incident : city.dispatch.incidents) {
    const Tick age = now - incident.reported;
    if (incident.vehicle == 0 &&
        age % (age < kTicksPerCycle ? kTicksBetweenDispatches : kTicksPerCycle) == 0)
      send_nearest(city, incident);
    if (incident.over_at == 0 && incident.kind == Emergency::Crime &&
        (age + 1) % kTicksPerCycle == 0)
      add_crime(city, incident.pos, kCrimeWhileWaiting);
    if (incident.over_at == now && now > 0) conclude(city, incident);
  }
  if (now % kTicksBetweenWarnings == 0) warn_of_unanswered_fire(city);
  city.dispatch.unanswered +=
      static_cast<int>(std::erase_if(city.dispatch.incidents, [now](const Incident& incident) {
        return incident.vehicle == 0 && now - incident.reported >= kTicksUntilGivenUp;
      }));
}

void hear_of_responder(City& city, const TripEvent& event) {
  Dispatch& dispatch = city.dispatch;
  const auto incident = std::ranges::find(dispatch.incidents, event.vehicle, &Incident::vehicle);
  if (incident == dispatch.incidents.end()) return;
  if (event.kind == TripEvent::Kind::Ended) {
    dispatch.unanswered += incident->over_at == 0 ? 1 : 0;
    dispatch.incidents.erase(incident);
    return;
  }
  incident->over_at = city.roads.now + response_to(incident->kind).ticks_at_scene;
  const auto took =
      static_cast<int>(std::min<Tick>(city.roads.now - incident->reported, kTicksPerDay));
  dispatch.response_ticks =
      dispatch.answered++ == 0 ? took : (7 * dispatch.response_ticks + took) / 8;
}

}  // namespace borough::metro
