#include "core/classic/hosting/soundness.hpp"

#include <algorithm>

namespace borough::classic {
namespace {

bool is_within(std::int64_t value, std::int64_t low, std::int64_t high) {
  return value >= low && value <= high;
}

bool is_heading(int heading) { return is_within(heading, 0, kHeadingCount - 1); }

bool are_sound(const Movers& movers) {
  return std::ranges::all_of(list_movers(movers), is_heading, &Mover::heading) &&
         (!movers.ship || is_heading(movers.ship->course));
}

}  // namespace

bool is_playable(Size size) {
  return is_within(size.width, kMinMapSide, kMaxMapSide) &&
         is_within(size.height, kMinMapSide, kMaxMapSide);
}

bool has_tiles_of_a_city(const TileMap& map) {
  return std::ranges::all_of(
      map.ids(), [](TileId id) { return is_known(id) && !tiles::kTownBuildings.contains(id); });
}

bool is_sound(const TileMap& map, const TileSet& lit) {
  bool lit_on_the_map = true;
  lit.for_each([&](TilePos pos) { lit_on_the_map = lit_on_the_map && map.contains(pos); });
  return lit_on_the_map && has_tiles_of_a_city(map) &&
         std::ranges::max(map.flags()) <= kAllTileFlags;
}

bool is_sound(const City& city, Size size) {
  const auto on_the_map = [size](TilePos pos) { return size.contains(pos); };
  return city.time.step >= 0 && city.time.clock >= 0 &&
         is_within(city.settings.speed, 0, kMaxSpeed) && is_within(city.settings.level, 0, 2) &&
         is_within(city.budget.tax, 0, kMaxTax) &&
         is_within(city.evaluation.city_class, 0, std::ssize(kPopulationMarks)) &&
         is_within(city.scenario.number, 0, std::ssize(scenarios())) &&
         city.scenario.verdict <= Verdict::Lost && std::ranges::all_of(city.plants, on_the_map) &&
         on_the_map(city.maps.centre) && on_the_map(city.maps.pollution_peak) &&
         are_sound(city.movers);
}

}  // namespace borough::classic
