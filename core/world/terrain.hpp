#pragma once

#include <cstdint>

#include "core/world/tile_map.hpp"

namespace borough {

// Rivers or an island, lakes and forests (C76, C77). Each side is at least 32.
TileMap generate_terrain(Size size, std::uint64_t seed);

}  // namespace borough
