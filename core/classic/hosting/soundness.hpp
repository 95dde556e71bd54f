#pragma once

#include "core/classic/city.hpp"

// Whether state from outside is within the ranges that the rules index by.
namespace borough::classic {

bool is_playable(Size size);
bool is_sound(const TileMap& map, const TileSet& lit);
// All but the land.
bool is_sound(const City& city, Size size);

}  // namespace borough::classic
