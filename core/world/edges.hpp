#pragma once

#include "core/world/coordinates.hpp"

namespace borough {

// The row or column of a map's tiles along one side.
constexpr TileRect edge_of(Size size, Side side) {
  TileRect edge = whole(size);
  switch (side) {
    case Side::North: edge.last.y = 0; break;
    case Side::East: edge.first.x = edge.last.x; break;
    case Side::South: edge.first.y = edge.last.y; break;
    case Side::West: edge.last.x = 0; break;
  }
  return edge;
}

}  // namespace borough
