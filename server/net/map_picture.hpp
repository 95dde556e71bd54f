#pragma once

#include <string>

#include "core/world/tile_map.hpp"

namespace borough::server {

// A PNG with a pixel for each tile, as a data: URL.
std::string map_picture(const TileMap& map);

}  // namespace borough::server
