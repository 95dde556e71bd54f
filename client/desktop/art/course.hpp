#pragma once

#include <algorithm>
#include <bit>

#include "client/desktop/art/geometry.hpp"
#include "client/desktop/art/look.hpp"
#include "core/world/coordinates.hpp"

// The lines that roads and rails follow, shared by their models and by what drives on them.
namespace borough::art {

constexpr Vec2 vec_of(Offset offset) {
  return {static_cast<float>(offset.dx), static_cast<float>(offset.dy)};
}
constexpr Vec2 outward(Side side) { return vec_of(toward(side)); }

constexpr Side clockwise_from(Side side, int quarters) {
  return static_cast<Side>((static_cast<int>(side) + quarters) & 3);
}

constexpr bool is_bend(Sides sides) {
  return std::popcount(sides) == 2 && sides != kEastWest && sides != kNorthSouth;
}

// From the middle of one side of a tile to the middle of another, relative to the tile's middle.
// It meets a side squarely, unless that side is slanted.
class Course {
 public:
  constexpr Course(Side entry, Side exit, Sides slanted = 0)
      : from_(outward(entry) * 0.5F), to_(outward(exit) * 0.5F) {
    const float handle = exit == opposite(entry) ? 1 / 3.F : 0.276F;
    const Vec2 slant = (to_ - from_) * (1 / 3.F);
    leave_ = from_ + ((slanted & bit_of(entry)) != 0 ? slant : outward(entry) * -handle);
    arrive_ = to_ - ((slanted & bit_of(exit)) != 0 ? slant : outward(exit) * handle);
  }

  struct Spot {
    Vec2 point{}, heading{};
  };
  // The share of the way runs from 0 to 1.
  Spot at(float share, float to_the_right = 0) const {
    const Vec2 middle = between(leave_, arrive_, share);
    const Vec2 behind = between(between(from_, leave_, share), middle, share);
    const Vec2 ahead = between(middle, between(arrive_, to_, share), share);
    const Vec2 heading = unit(ahead - behind);
    return {between(behind, ahead, share) + right_of(heading) * to_the_right, heading};
  }

 private:
  Vec2 from_, to_, leave_, arrive_;
};

inline constexpr float kLaneOffset = 0.135F;
inline constexpr float kDeckHeight = 0.24F;

// Of a bridge that runs from x = -0.5 to 0.5.
constexpr float deck_height(Sides landings, float x) {
  float climbed = 1;
  if ((landings & kWest) != 0) climbed = std::min(climbed, 0.5F + x);
  if ((landings & kEast) != 0) climbed = std::min(climbed, 0.5F - x);
  return 0.002F + kDeckHeight * climbed * climbed * (3 - 2 * climbed);
}

// What wheels roll on, at a point relative to the tile's middle.
constexpr float surface_height(Look look, Vec2 point) {
  if (look.subject != Subject::RoadBridge && look.subject != Subject::RailBridge) return 0.01F;
  return deck_height(look.form, look.turns == 0 ? point.x : point.y);
}

}  // namespace borough::art
