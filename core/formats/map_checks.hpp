#pragma once

#include "core/world/tile_map.hpp"

// The binary forms have no signature and any word is a valid cell, so only the sense that a map
// makes can tell a city from something else of the same length.
namespace borough::formats {

// Whether a large part of what is on the map has flags that no program would give it.
bool is_noise(const TileMap& map);

// Whether the cells join up far better as columns of another height, as those of a larger map do.
bool reads_better_with_height(const TileMap& map, int height);

}  // namespace borough::formats
