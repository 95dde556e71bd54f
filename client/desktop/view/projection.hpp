#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "client/desktop/art/geometry.hpp"

namespace borough::view {

using art::Vec2;
using art::Vec3;

// std::floor is a library call on plain x86-64.
constexpr int floor_of(float value) {
  const int whole = static_cast<int>(value);
  return whole - (value < static_cast<float>(whole) ? 1 : 0);
}
constexpr int ceiling_of(float value) { return -floor_of(-value); }

constexpr Vec2 vec_at(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }
// Of a pixel or a tile.
constexpr Vec2 middle_of(int x, int y) { return vec_at(x, y) + Vec2{0.5F, 0.5F}; }

// The right and bottom edges are outside.
struct PixelRect {
  int left = 0, top = 0, right = 0, bottom = 0;
  bool operator==(const PixelRect&) const = default;

  static constexpr PixelRect around(Vec2 point, float radius = 0) {
    return {floor_of(point.x - radius), floor_of(point.y - radius), floor_of(point.x + radius) + 1,
            floor_of(point.y + radius) + 1};
  }
  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr bool empty() const { return right <= left || bottom <= top; }
  constexpr int index_of(int x, int y) const { return (y - top) * width() + x - left; }
  constexpr Vec2 corner() const { return vec_at(left, top); }
  constexpr std::array<Vec2, 4> corners() const {
    return {corner(), vec_at(right, top), vec_at(right, bottom), vec_at(left, bottom)};
  }
  constexpr PixelRect moved(int dx, int dy) const {
    return {left + dx, top + dy, right + dx, bottom + dy};
  }
  constexpr PixelRect grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
  constexpr PixelRect within(PixelRect other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  constexpr PixelRect joined(PixelRect other) const {
    if (empty()) return other;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  constexpr bool meets(PixelRect other) const { return !within(other).empty(); }
};

constexpr Vec2 quarter_turn(int turns) {
  constexpr std::array<Vec2, 4> kEasts{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  return kEasts[turns & 3];
}

// Lays the world on a plane of pixels, seen from 30 degrees above the horizon. *View* space is the
// world turned so that x runs down to the right and y down to the left.
struct Projection {
  float tile_width = 1;  // In pixels.
  int rotation = 0;
  bool operator==(const Projection&) const = default;

  // In pixels for each tile: of height, and of a length that faces the viewer.
  constexpr float rise() const { return tile_width * 0.6124F; }
  constexpr float scale() const { return tile_width * 0.7071F; }

  constexpr Vec2 to_view(Vec2 ground) const { return turned(ground, quarter_turn(rotation)); }
  constexpr Vec2 from_view(Vec2 view) const { return turned(view, quarter_turn(-rotation)); }

  constexpr Vec2 view_to_plane(Vec3 view) const {
    return {(view.x - view.y) * tile_width / 2,
            (view.x + view.y) * tile_width / 4 - view.z * rise()};
  }
  constexpr Vec2 plane_to_view(Vec2 pixel, float height = 0) const {
    const float down = 2 * (pixel.y + height * rise());
    return Vec2{down + pixel.x, down - pixel.x} * (1 / tile_width);
  }

  constexpr Vec2 to_plane(Vec3 point) const {
    return view_to_plane(lifted(to_view(ground_of(point)), point.z));
  }
  constexpr Vec2 to_ground(Vec2 pixel, float height = 0) const {
    return from_view(plane_to_view(pixel, height));
  }
};

}  // namespace borough::view
