#include "core/classic/hosting/sketch.hpp"

#include <algorithm>
#include <type_traits>

#include "core/classic/hosting/soundness.hpp"
#include "core/classic/loading.hpp"
#include "core/world/terrain.hpp"

namespace borough::classic {
namespace {

// Each figure with its range. Links depend on the order.
void for_each_figure(auto& file, auto&& visit) {
  visit(file.funds, -kMaxMoney, kMaxMoney);
  visit(file.clock, 0, kMaxTime);
  visit(file.tax, 0, kMaxTax);
  visit(file.level, 0, 2);
  visit(file.speed, 0, kMaxSpeed);
  visit(file.auto_bulldoze, 0, 1);
  visit(file.city_class, 0, std::ssize(kPopulationMarks));
  visit(file.score, 0, 1000);
  for (const Zone zone : kZones)
    visit(file.valves[static_cast<std::size_t>(zone)], -kValveLimits[zone], kValveLimits[zone]);
  for (auto* share : {&file.shares.road, &file.shares.fire, &file.shares.police})
    visit(*share, 0, CityFile::kFullShare);
}

}  // namespace

Sketch sketch_of(const City& city, SketchOf what) {
  if (what == SketchOf::Terrain) return {what, terrain_of(city.land.map())};
  const CityFile file = to_file(city);
  Sketch sketch{what, file.map};
  for_each_figure(file, [&](std::int64_t value, std::int64_t /*least*/, std::int64_t /*most*/) {
    sketch.figures.push_back(value);
  });
  sketch.figures.push_back(city.settings.disasters ? 1 : 0);
  if (const auto& plane = city.movers.plane; plane && city.land.contains(tile_under(plane->at)))
    sketch.plane = tile_under(plane->at);
  return sketch;
}

std::expected<City, std::string> city_from(const Sketch& sketch, int level, std::uint64_t seed) {
  if (sketch.what == SketchOf::Terrain) return new_city(terrain_of(sketch.map), level, seed);
  if (!has_tiles_of_a_city(sketch.map))
    return std::unexpected("the link holds buildings that these rules do not have");

  CityFile file{.map = sketch.map, .histories = empty_history().records};
  std::size_t next = 0;
  bool sound = true;
  const auto take = [&]<typename Field>(Field& field, std::int64_t least, std::int64_t most) {
    sound = sound && next < sketch.figures.size() &&
            std::clamp(sketch.figures[next], least, most) == sketch.figures[next];
    if (sound) field = static_cast<Field>(sketch.figures[next++]);
  };
  bool disasters = true;
  for_each_figure(file, take);
  take(disasters, 0, 1);
  if (!sound) return std::unexpected("a figure in the link is missing or out of range");

  City city = load_city(std::move(file), seed);
  city.settings.disasters = disasters;
  if (sketch.plane)
    city.movers.plane =
        Plane{city.movers.new_body(middle_of(*sketch.plane)), middle_of(*sketch.plane)};
  // Demand looks back a month (C11), and a link has no history.
  record_month(city.history, city.census, city.maps.averages, 0);
  record_month(city.history, city.census, city.maps.averages, 0);
  return city;
}

}  // namespace borough::classic
