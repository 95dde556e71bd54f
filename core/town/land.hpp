#pragma once

#include <cstdint>

#include "core/world/tile_map.hpp"

namespace borough::town {

// T1: a river near one edge, a pond and some copses. Links name land by its seed, so a seed must
// give the same land in every version.
TileMap draw_land(std::uint32_t seed);

}  // namespace borough::town
