#pragma once

#include <cstdint>

#include "core/world/tile_map.hpp"

namespace borough {

inline constexpr Size kSmallMapSize{16, 16};

// Half the bits of a seed keep a link short.
constexpr std::uint32_t short_seed(std::uint64_t seed) {
  return static_cast<std::uint32_t>(seed ^ (seed >> 32U));
}

// A town's land (T1): a river near one edge, a pond and some copses. Links name land by its seed,
// so a seed must give the same land in every version.
TileMap small_terrain(std::uint32_t seed);

}  // namespace borough
