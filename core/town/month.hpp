#pragma once

#include <cstdint>

#include "core/town/survey.hpp"

namespace borough::town {

// In the order in which the inspector names them (T18).
enum class Obstacle : std::uint8_t { None, Road, Power, Air, Demand, FullyGrown };

struct Prospect {
  Obstacle obstacle{};
  int change = 0;  // In levels.
};

// What a zone would do if its turn came now (T6, T8, T13).
Prospect prospect_of(const TileMap& map, TilePos zone, const Survey& survey);

// Growth, then the books (T7, T15, T20).
void turn_month(Town& town);

}  // namespace borough::town
