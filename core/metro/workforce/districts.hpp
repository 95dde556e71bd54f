#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/metro/traffic/network.hpp"

namespace borough::metro {

// The sides of the squares into which the map is cut, at each scale. None is a multiple of the one
// before, so neighbours whom one cut parts are seldom parted by the next.
inline constexpr std::array kDistrictSides{16, 24, 40, 64, 104, 168, 272, kMaxMapSide};

// At each scale, the parts of a network within which one can travel without leaving a square.
class Districts {
 public:
  explicit Districts(const LaneNetwork& network);

  // For a tile of the network.
  int at(TilePos pos, std::size_t scale) const { return labels_[scale][indices_[{pos.x, pos.y}]]; }

 private:
  Grid<int> indices_;
  std::array<std::vector<int>, kDistrictSides.size()> labels_;
};

}  // namespace borough::metro
