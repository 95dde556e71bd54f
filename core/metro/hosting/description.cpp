#include "core/metro/hosting/description.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/build/street_tools.hpp"
#include "core/classic/hosting/description.hpp"
#include "core/classic/hosting/figures.hpp"
#include "core/classic/hosting/overlays.hpp"
#include "core/metro/hosting/borders.hpp"
#include "core/metro/hosting/starts.hpp"
#include "core/metro/hosting/workers.hpp"

namespace borough::metro {
namespace {

struct TrafficFigure {
  std::string_view name, label;
  std::int64_t (*get)(const City&);
};

constexpr std::array<TrafficFigure, 13> kTrafficFigures{{
    {"vehicles", "Vehicles on the road",
     [](const City& city) { return city.roads.totals.travelling(); }},
    {"traffic_speed", "Mean speed, km/h",
     [](const City& city) -> std::int64_t {
       const int speed = kTileLength * kTimeScale * 256 / std::max(city.roads.pace, 1);
       return city.roads.totals.arrived == 0 ? 0 : km_per_hour_of(speed);
     }},
    {"trips_driven", "Trips driven", [](const City& city) { return city.roads.totals.arrived; }},
    {"trips_walked", "Trips on foot", [](const City& city) { return city.roads.totals.walks; }},
    {"bus_riders", "Trips by bus", [](const City& city) { return city.transit.buses.carried; }},
    {"train_riders", "Trips by train",
     [](const City& city) { return city.transit.trains.carried; }},
    {"riders_let_down", "Riders let down",
     [](const City& city) { return city.transit.buses.let_down + city.transit.trains.let_down; }},
    {"trips_put_off", "Trips put off by jams", [](const City& city) { return city.trips_put_off; }},
    {"trips_diverted", "Detours", [](const City& city) { return city.roads.totals.diverted; }},
    {"trips_turned_back", "Trips that lost their road",
     [](const City& city) { return city.roads.totals.turned_back; }},
    {"calls_answered", "Emergencies answered",
     [](const City& city) { return city.dispatch.answered; }},
    {"calls_unanswered", "Emergencies unanswered",
     [](const City& city) { return city.dispatch.unanswered; }},
    {"response_seconds", "Seconds to answer",
     [](const City& city) -> std::int64_t {
       return city.dispatch.response_ticks / kTicksPerSecond;
     }},
}};

// The share of its time that a vehicle loses, in the worse direction, on roads that are in use.
Grid<std::uint8_t> draw_congestion(const City& city) {
  // What stopping at a junction costs even on an empty road.
  constexpr int kUsualDelay = 12 * kTimeScale;
  const LaneNetwork& network = city.roads.network;
  Grid<std::uint8_t> congestion(network.size());
  for (LinkId id = 0; id < network.link_capacity(); ++id) {
    const Link& link = network.link(id);
    if (link.reverse == kNoId) continue;
    const int delay = link.delay(city.roads.now);
    const auto share = static_cast<std::uint8_t>(std::max<std::int64_t>(
        std::int64_t{255} * delay / (delay + link.free_time + 2 * kUsualDelay), 8));
    for (const TilePos pos : network.tiles(id))
      congestion[{pos.x, pos.y}] = std::max(congestion[{pos.x, pos.y}], share);
  }
  return congestion;
}

RulesDescription describe_metro() {
  RulesDescription rules = classic::description();
  rules.based_on = std::exchange(rules.name, "metro");
  rules.label = "Metro";
  rules.version = 3;
  rules.tools = street_tools();
  rules.has_borders = true;
  for (const RegionStart& start : region_starts()) rules.starts.push_back(start.spec);
  for (const TrafficFigure& figure : kTrafficFigures)
    rules.figures.push_back(
        {std::string(figure.name), std::string(figure.label), "traffic", Unit::Count});
  rules.figures.push_back(
      {std::string(kTimeOfDayFigure), "Time of day", "clock", Unit::Count, 0, kMinutesPerDay - 1});
  describe_worker_figures(rules.figures);
  describe_region_figures(rules.figures);
  rules.overlays.push_back({std::string(kCongestionOverlay),
                            "Congestion",
                            1,
                            OverlayScale::MoreIsWorse,
                            {"Flowing", "Jammed"}});
  rules.overlays.push_back({std::string(kStreetsOverlay), "Streets", 1, OverlayScale::Streets});
  for (const WorkerOverlay& overlay : worker_overlays()) rules.overlays.push_back(overlay.spec);
  return rules;
}

}  // namespace

const RulesDescription& description() {
  static const RulesDescription rules = describe_metro();
  return rules;
}

std::vector<std::int64_t> figures_of(const City& city) {
  std::vector<std::int64_t> values;
  values.reserve(description().figures.size());
  for (const classic::Figure& figure : classic::figure_table())
    values.push_back(figure.get(city.base));
  for (const TrafficFigure& figure : kTrafficFigures) values.push_back(figure.get(city));
  values.push_back(minute_of_day(city.roads.now));
  add_worker_figures(city, values);
  add_region_figures(city.region, values);
  return values;
}

Grid<std::uint8_t> overlay_of(const City& city, std::size_t index) {
  if (index < classic::overlay_table().size())
    return classic::overlay_table()[index].draw(city.base);
  const OverlaySpec& spec = description().overlays.at(index);
  for (const WorkerOverlay& overlay : worker_overlays())
    if (overlay.spec.name == spec.name) return overlay.draw(city);
  return spec.scale == OverlayScale::Streets ? city.streets : draw_congestion(city);
}

}  // namespace borough::metro
