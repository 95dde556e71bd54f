#pragma once

#include "core/classic/city.hpp"

// Whether state from outside is within the ranges that the rules index by.
namespace borough::classic {

// Beyond what any game reaches, and far from where a sum could overflow.
inline constexpr Money kMaxMoney = 1'000'000'000'000'000;
inline constexpr std::int64_t kMaxTime = 1'000'000'000'000'000;

bool is_playable(Size size);
bool has_tiles_of_a_city(const TileMap& map);
bool is_sound(const TileMap& map, const TileSet& lit);
// All but the land.
bool is_sound(const City& city, Size size);

}  // namespace borough::classic
