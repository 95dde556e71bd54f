#pragma once

#include "core/world/catalogue.hpp"
#include "core/world/tile_map.hpp"

// What the scan does to single tiles of road and rail (C27, C28, C30).
namespace borough::classic {

struct City;

// Below this road effect, one visit in 512 tests a tile for wear.
inline constexpr int kWearBelowEffect = 30;
inline constexpr int kWearOddsLog2 = 9;

// The test that one visit in 512 makes.
void wear_out(City& city, TilePos pos);

// A bridge that is open, or lies beside a channel.
bool is_drawbridge(const TileMap& map, TilePos pos);
void work_drawbridge(City& city, TilePos pos);

}  // namespace borough::classic
