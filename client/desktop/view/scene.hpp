#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "client/desktop/art/look.hpp"
#include "client/desktop/view/canvas.hpp"
#include "core/city/description.hpp"
#include "core/world/grid.hpp"
#include "core/world/tile_map.hpp"

namespace borough::view {

// What the bare ground is like, a byte for each quality, so that one blend mixes them all.
using Soil = std::uint32_t;
enum class Quality : std::uint8_t { Wet = 0, Deep = 8, Wooded = 16, Muddy = 24 };
constexpr std::uint32_t amount_of(Quality quality, Soil soil) {
  return soil >> static_cast<int>(quality) & 255;
}

// An overlay as colours.
struct Tint {
  Tint(const OverlaySpec& spec, const Grid<std::uint8_t>& values, bool roads_only = false);
  bool operator==(const Tint&) const = default;

  // The city keeps only its light and shade, unless the tint is for its roads alone.
  Pixel over(Pixel city, Vec2 ground, float height = 0) const;
  Pixel at(Vec2 ground, float height) const;
  // Makes tinted roads glow, so that they can be read after dark.
  void light_roads(Canvas& canvas, Projection projection) const;

  Grid<Pixel> colours;
  int block_side;
  bool smooth, only_roads;
};

// All that stands still. The drawing thread works from copies that no longer change.
struct Scene {
  Scene() = default;
  explicit Scene(const TileMap& map);

  Size size() const { return looks.size(); }
  art::Look look_at(TilePos pos) const { return looks[{pos.x, pos.y}]; }

  Grid<art::Look> looks;
  Grid<Soil> soils;
  std::shared_ptr<const Tint> tint;
  std::vector<TilePos> see_through;
  bool has_nights = false;
  Grid<std::uint8_t> blacked_out;  // 1 at the centre of a building without power, if it has nights.
};

Soil soil_of(const TileMap& map, TilePos pos);

inline bool lacks_power(Tile tile) { return tile.has(kCentre) && !tile.has(kPowered); }

// The nearest cell of a grid that is not empty.
inline std::uint32_t nearest_cell(const Grid<std::uint32_t>& grid, int x, int y) {
  return grid[{std::clamp(x, 0, grid.size().width - 1), std::clamp(y, 0, grid.size().height - 1)}];
}

// Each byte is blended between the middles of the four nearest cells.
inline std::uint32_t blended_cell(const Grid<std::uint32_t>& grid, Vec2 point) {
  const int x = floor_of(point.x * 256) - 128;
  const int y = floor_of(point.y * 256) - 128;
  const auto row = [&](int down) {
    return art::blend(nearest_cell(grid, x >> 8, down), nearest_cell(grid, (x >> 8) + 1, down),
                      x & 255);
  };
  return art::blend(row(y >> 8), row((y >> 8) + 1), y & 255);
}

// Visits the tiles of a map whose middles lie in an area of the plane, from the back to the front.
void for_each_tile_in(PixelRect area, Projection projection, Size map, auto&& visit) {
  // Rows of the plane have a constant x + y in view space, and columns a constant x - y.
  const float half = projection.tile_width / 2;
  const Vec2 extent = projection.to_view(vec_at(map.width, map.height));
  const int least_x = std::min(floor_of(extent.x), 0);
  const int least_y = std::min(floor_of(extent.y), 0);
  const int most_x = std::max(floor_of(extent.x), 0) - 1;
  const int most_y = std::max(floor_of(extent.y), 0) - 1;
  const int left = floor_of(static_cast<float>(area.left) / half);
  const int right = ceiling_of(static_cast<float>(area.right) / half);
  const int last_row = ceiling_of(static_cast<float>(area.bottom) * 2 / half);
  const Vec2 step = projection.from_view({1, -1});
  const Offset next{floor_of(step.x), floor_of(step.y)};
  for (int row = floor_of(static_cast<float>(area.top) * 2 / half) - 1; row < last_row; ++row) {
    const int first = std::max({(row + left) >> 1, least_x, row - most_y});
    const int last = std::min({(row + right) >> 1, most_x, row - least_y});
    const Vec2 start = projection.from_view(middle_of(first, row - first));
    TilePos pos{floor_of(start.x), floor_of(start.y)};
    for (int x = first; x <= last; ++x, pos = pos + next) visit(pos);
  }
}

}  // namespace borough::view
