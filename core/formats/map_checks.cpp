#include "core/formats/map_checks.hpp"

#include <algorithm>

#include "core/world/catalogue.hpp"

namespace borough::formats {
namespace {

// Real cities have up to 17 odd cells, and none comes near either margin.
constexpr int kToleratedOddCells = 64;
constexpr int kToleratedBreaks = 64;
constexpr int kBreaksPerSplitBuilding = 16;

bool is_odd(Tile tile) {
  if (tile.has(kCentre)) return !fresh(tile.id).has(kCentre);
  if (!traits(tile.id).developed) return tile.has(kConducts);
  return tile.flags == 0 && traits(tile.id).kind == TileKind::Building;
}

bool is_wet(TileId id) { return id >= tiles::kWater && id <= tiles::kShores.last; }

// How often a shore or a building fails to go on in the next column.
int breaks_between_columns(const TileMap& map, int height, int cells) {
  int breaks = 0;
  for (int index = 0; index < cells; ++index) {
    const TileId here = map.ids()[index];
    const TileId east = map.ids()[index + height];
    if (is_wet(here) != is_wet(east)) ++breaks;
    if (fresh(here).has(kCentre) && traits(east).part != here + 1)
      breaks += kBreaksPerSplitBuilding;
  }
  return breaks;
}

}  // namespace

bool is_noise(const TileMap& map) {
  int used = 0;
  int odd = 0;
  whole(map.size()).for_each([&](TilePos pos) {
    used += map.at(pos) == Tile{} ? 0 : 1;
    odd += is_odd(map.at(pos)) ? 1 : 0;
  });
  return odd > kToleratedOddCells && odd > used / 4;
}

bool reads_better_with_height(const TileMap& map, int height) {
  const int cells = map.size().area() - std::max(height, map.size().height);
  return breaks_between_columns(map, map.size().height, cells) >
         2 * breaks_between_columns(map, height, cells) + kToleratedBreaks;
}

}  // namespace borough::formats
