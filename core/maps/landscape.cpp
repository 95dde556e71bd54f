#include "core/maps/landscape.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/world/catalogue.hpp"

namespace borough::maps {
namespace {

// Rises and falls smoothly between 0 and 99, over some six tiles.
int ripple_at(TilePos pos) {
  constexpr int kSpan = 6;
  int sum = 0;
  TileRect{pos, pos + Offset{kSpan - 1, kSpan - 1}}.for_each(
      [&](TilePos near) { sum += pick_at({near.x / kSpan, near.y / kSpan}, 100); });
  return sum / (kSpan * kSpan);
}

void for_each_in(Patch patch, Size size, auto&& visit) {
  const Offset reach{patch.reach_x * 3 / 2, patch.reach_y * 3 / 2};
  TileRect{patch.middle - reach, patch.middle + reach}.clipped_to(size).for_each([&](TilePos pos) {
    const int across = (pos.x - patch.middle.x) * 100 / patch.reach_x;
    const int down = (pos.y - patch.middle.y) * 100 / patch.reach_y;
    const int raggedness = 700 / std::max({patch.reach_x, patch.reach_y, 7});
    const int edge = 100 + (ripple_at(pos) - 50) * raggedness / 100;
    if (across * across + down * down <= edge * edge) visit(pos);
  });
}

void dab(TileMap& map, TilePos middle, Brush brush) {
  paint_water(map, middle - (brush == Brush::Large ? Offset{4, 4} : Offset{3, 3}), brush);
}

}  // namespace

Landscape& Landscape::river(Brush brush, std::initializer_list<TilePos> course) {
  TilePos from = *course.begin();
  for (const TilePos to : course) {
    const Offset leg{to.x - from.x, to.y - from.y};
    const int steps = std::max(std::abs(leg.dx), std::abs(leg.dy));
    for (int step = 1; step <= steps; ++step)
      dab(map_, from + Offset{leg.dx * step / steps, leg.dy * step / steps}, brush);
    from = to;
  }
  return *this;
}

Landscape& Landscape::lake(Patch patch) {
  for_each_in(patch, map_.size(), [this](TilePos pos) { dab(map_, pos, Brush::Small); });
  return *this;
}

TileMap Landscape::with_shores() {
  Random random;
  shape_shores(map_, random);
  return map_;
}

void plant_woods(TileMap& map, std::initializer_list<Patch> woods) {
  constexpr int kTilesPerWalk = 45;
  constexpr int kCopses = 14;
  Random random;
  for (const Patch wood : woods) {
    for_each_in(wood, map.size(), [&](TilePos pos) {
      if (random.one_in(kTilesPerWalk)) plant_along_walk(map, pos, random);
    });
  }
  for (int copse = 0; copse < kCopses; ++copse)
    plant_along_walk(map, random.tile_in(whole(map.size())), random);
  shape_forests(map);
}

}  // namespace borough::maps
