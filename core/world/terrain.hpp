#pragma once

#include <cstdint>

#include "core/world/random.hpp"
#include "core/world/tile_map.hpp"

namespace borough {

// Rivers or an island, lakes and forests (C76, C77). Each side is at least 32.
TileMap generate_terrain(Size size, std::uint64_t seed);

// The ground, water, shores and woods of a map, with all else taken away.
TileMap terrain_of(const TileMap& map);

// The steps of generate_terrain(), for maps that are drawn to a plan.

// 6 and 9 tiles across. The large one leaves a channel for ships at its middle.
enum class Brush : std::uint8_t { Small, Large };

// A round dab of water with a rim of unfinished shore, by its north-west corner.
void paint_water(TileMap& map, TilePos corner, Brush brush);
void shape_shores(TileMap& map, Random& random);
void plant_along_walk(TileMap& map, TilePos pos, Random& random);
// Gives each tree the shape for its neighbours, and removes those that stand too much alone.
void shape_forests(TileMap& map);

// The pictures that suit a tile's neighbours. Unlike the steps above, they never change its kind.
TileId shore_picture(const TileMap& map, TilePos pos);
TileId forest_picture(const TileMap& map, TilePos pos);

}  // namespace borough
