#pragma once

#include <cstdint>
#include <vector>

#include "client/desktop/art/colour.hpp"
#include "client/desktop/view/projection.hpp"
#include "client/desktop/view/sky.hpp"

namespace borough::view {

using art::Rgb;

// Of two things on the same pixel the higher is the nearer, so a height also serves as a depth.
using Level = std::uint16_t;
inline constexpr float kLevelsPerTile = 1024, kGroundLevel = 2 * kLevelsPerTile;
constexpr Level level_of(float height) {
  return static_cast<Level>(kGroundLevel + height * kLevelsPerTile);
}
constexpr float height_of(Level level) {
  return (static_cast<float>(level) - kGroundLevel) / kLevelsPerTile;
}

// A part of a projection's plane, with the height of what each pixel shows.
struct Canvas {
  PixelRect area{};
  std::vector<Pixel> pixels{};
  std::vector<Level> levels{};
  std::vector<Glow> glows{};  // Empty if nothing shines.
  Sky sky{};                  // Under which other canvases are copied and stamped on to it.

  // What it held is lost.
  void cover(PixelRect new_area);
  int index_of(int x, int y) const { return area.index_of(x, y); }
  const Glow* glows_at(int index) const { return glows.empty() ? nullptr : &glows[index]; }
  // Both must cover the part.
  void copy(const Canvas& from, PixelRect part);

  // These draw only where nothing nearer is in the way. An opacity is from 0 to 1.
  void stamp(const Canvas& sprite, Vec2 at, float height, float opacity = 1);
  // A soft ellipse.
  void puff(Vec2 at, Vec2 radii, float height, Rgb colour, float opacity);
};

}  // namespace borough::view
