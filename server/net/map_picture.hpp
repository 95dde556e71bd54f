#pragma once

#include <string>

#include "core/world/tile_map.hpp"

namespace borough::server {

// The built part of a city from the game's angle, as an SVG in a data: URL. A map that is only a
// sample of a larger one has no whole buildings, and is drawn flat.
std::string map_picture(const TileMap& map, bool is_sample);

}  // namespace borough::server
