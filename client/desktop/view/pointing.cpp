#include "client/desktop/view/pointing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "client/desktop/art/model.hpp"

namespace borough::view {
namespace {

constexpr float kHighlightShare = 0.2F;
constexpr int kRimPixels = 2;
constexpr float kGridShare = 0.6F;
// In tiles, and in pixels: close up, a wide grid would cost more than the rest of the frame.
constexpr float kGridReach = 7, kGridReachPixels = 500;
constexpr float kLeastTileWidthForGrid = 16;
constexpr float kOpenGroundHeight = 0.03F;

PixelRect pixels_over(Vec2 first, Vec2 last, float height, Projection projection) {
  PixelRect area;
  for (const Vec2 corner : {first, last, Vec2{first.x, last.y}, Vec2{last.x, first.y}})
    for (const float z : {0.F, height})
      area = area.joined(PixelRect::around(projection.to_plane(lifted(corner, z))));
  return area;
}

// Gives each pixel's place in the frame, the ground below what it shows, and the height of that.
void for_each_place_shown(const Canvas& frame, Projection projection, PixelRect area, auto visit) {
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      const float height = height_of(frame.levels[frame.index_of(x, y)]);
      visit(x, y, projection.to_ground(middle_of(x, y), height), height);
    }
  }
}

void mix_into(Canvas& frame, int x, int y, Rgb colour, float share) {
  Pixel& pixel = frame.pixels[frame.index_of(x, y)];
  pixel = art::mix(pixel, colour | kOpaque, share);
}

float distance_to_whole(float value) {
  return std::abs(value - static_cast<float>(floor_of(value + 0.5F)));
}

bool lies_within(Vec2 point, Vec2 first, Vec2 last) {
  return point.x >= first.x && point.x <= last.x && point.y >= first.y && point.y <= last.y;
}

}  // namespace

void highlight_plot(Canvas& frame, Projection projection, TileRect plot, Rgb colour) {
  const Vec2 first = vec_at(plot.first.x, plot.first.y);
  const Vec2 last = vec_at(plot.last.x + 1, plot.last.y + 1);
  const PixelRect area =
      pixels_over(first, last, art::kMaxModelHeight, projection).within(frame.area);
  if (area.empty()) return;
  const PixelRect padded = area.grown(kRimPixels);
  std::vector<std::uint8_t> inside(static_cast<std::size_t>(padded.width()) * padded.height());
  for_each_place_shown(frame, projection, area, [&](int x, int y, Vec2 ground, float height) {
    inside[padded.index_of(x, y)] =
        height > -kOpenGroundHeight && lies_within(ground, first, last) ? 1 : 0;
  });
  const int down = kRimPixels * padded.width();
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      const int at = padded.index_of(x, y);
      if (inside[at] == 0) continue;
      const int around =
          inside[at - kRimPixels] + inside[at + kRimPixels] + inside[at - down] + inside[at + down];
      mix_into(frame, x, y, colour, around == 4 ? kHighlightShare : 1);
    }
  }
}

void draw_tile_grid(Canvas& frame, Projection projection, TilePos around, Size map) {
  if (projection.tile_width < kLeastTileWidthForGrid) return;
  const float reach = std::min(kGridReach, kGridReachPixels / projection.scale());
  const Vec2 middle = middle_of(around.x, around.y);
  const Vec2 corner{reach, reach};
  const Vec2 extent = vec_at(map.width, map.height);
  // From one line of the grid to the next, at right angles on the screen.
  const float pitch = projection.tile_width / std::sqrt(5.F);
  const PixelRect area =
      pixels_over(middle - corner, middle + corner, 0, projection).within(frame.area);
  for_each_place_shown(frame, projection, area, [&](int x, int y, Vec2 ground, float height) {
    const float line =
        1 - pitch * std::min(distance_to_whole(ground.x), distance_to_whole(ground.y));
    if (line <= 0 || std::abs(height) > kOpenGroundHeight || !lies_within(ground, {}, extent))
      return;
    const Vec2 away = ground - middle;
    mix_into(frame, x, y, 0xffffff, kGridShare * line * (1 - dot(away, away) / (reach * reach)));
  });
}

}  // namespace borough::view
