#pragma once

#include "core/classic/city.hpp"
#include "core/classic/traffic.hpp"

// The scan's ordinary visit to road and rail, for many tiles at once.
namespace borough::classic {

// What a road tile adds to the road count (C7).
constexpr std::uint8_t road_weight(std::uint8_t number, TileFlags flags) {
  const std::uint8_t bridge = (flags & kBurns) != 0 ? 0 : 4;
  const std::uint8_t heavy = number >= number_of(tiles::kHeavyTraffic) ? 1 : 0;
  return 1 + bridge + heavy;
}

// Counts the roads and rails of some rows of a column, shows their traffic (C29) and may start a
// train (C62).
void sweep_roads(City& city, int x, int first_row, int end_row, const PassingTraffic& traffic);

}  // namespace borough::classic
