#pragma once

#include <array>
#include <optional>

#include "client/desktop/art/course.hpp"
#include "core/city/street_life.hpp"
#include "core/world/streets.hpp"

// Where the lanes of a street lie, shared by its model and by what drives on it. In tiles.
namespace borough::art {

constexpr float half_median_of(RoadClass road) { return spec_of(road).median ? 0.03F : 0; }
constexpr float lane_width_of(RoadClass road) {
  constexpr std::array kWidths{0.16F, 0.135F, 0.125F};
  return kWidths[spec_of(road).lanes - 1];
}
// To the right of the middle: 0 is the kerb, 0.5 the middle of the first lane, and so on.
constexpr float across_lanes(RoadClass road, float lanes_from_kerb) {
  return half_median_of(road) +
         (static_cast<float>(spec_of(road).lanes) - lanes_from_kerb) * lane_width_of(road);
}
constexpr float half_width_of(RoadClass road) { return across_lanes(road, 0); }
// From the middle of a junction to its stop lines.
constexpr float reach_of(const StreetShape& shape) {
  return static_cast<float>(spec_of(shape.widest).reach) / kTileLength;
}

inline constexpr float kSignalHeight = 0.3F;
// The foot of the sign or signal for those who come from a side, relative to the tile's middle.
inline Vec2 post_for(const StreetShape& shape, Side from) {
  return outward(from) * (reach_of(shape) + 0.02F) -
         right_of(outward(from)) * (half_width_of(shape.arm(from)) + 0.04F);
}

// All that a tile of street shows. It fits in a look.
struct StreetPiece {
  StreetShape shape{};
  BusHalt halt{};
  std::optional<Sides> wire_ends{};  // If a power line crosses it.
  int lamp = 0;                      // 1 or 2: on which side one stands.

  static StreetPiece of(Look look);
  Look look() const;
};

// The arm of a level crossing, hinged at its post and lowered to the east. It moves, so it is no
// part of its tile: its look is that of a piece of street with no ways.
struct Barrier {
  RoadClass road{};
  bool lowered = false;

  static std::optional<Barrier> of(Look look);
  Look look() const;
};

// As look_of(), but with a road drawn as its class and control say.
Look look_of(const TileMap& map, const StreetLayer& streets, TilePos pos);

// Relative to the middle of its tile. The share may run a little before 0.
Course::Spot spot_in_lane(const StreetShape& shape, const Pose& pose, VehicleKind kind,
                          float share);

inline constexpr int kStrideFrames = 4;

constexpr float length_of(VehicleKind kind) {
  constexpr std::array<float, kVehicleKinds> kLengths{0.09F, 0.2F, 0.3F,  0.38F, 0.3F,
                                                      0.34F, 0.2F, 0.24F, 0.42F, 0};
  return kLengths[static_cast<std::size_t>(kind)];
}

}  // namespace borough::art
