#pragma once

#include "core/world/streets.hpp"

// Where a vehicle may stand out of the lanes. Traffic and the art both read it from here.
namespace borough {

// In place of a pose's lane: it has pulled in to the kerb (M4).
inline constexpr int kAtKerb = kMaxLanes;

// V11. At lights, those who turn left from the lane beside a median wait in the gap of it, out of
// the way of the traffic behind. Oncoming right turns need a lane of their own beyond.
inline bool has_turning_bay(const StreetShape& shape, Side from, int lane) {
  const RoadSpec& road = spec_of(shape.arm(from));
  return shape.control == Control::Lights && road.median && lane == road.lanes - 1 &&
         has(shape.ways, turned(from, 1)) && spec_of(shape.arm(turned(from, 1))).lanes > 1;
}

}  // namespace borough
