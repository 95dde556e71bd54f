#pragma once

#include <cstdint>

#include "core/classic/land.hpp"
#include "core/world/grid.hpp"
#include "core/world/random.hpp"

namespace borough::classic {

// A grid over the map whose blocks are so many tiles on a side.
template <typename Cell, int BlockSide>
struct Layer : Grid<Cell> {
  static constexpr int kBlockSide = BlockSide;

  Layer() = default;
  explicit Layer(Size tiles) : Grid<Cell>(tiles.in_blocks(BlockSide)) {}

  Cell& at(TilePos pos) { return (*this)[block_of(pos, BlockSide)]; }
  Cell at(TilePos pos) const { return (*this)[block_of(pos, BlockSide)]; }
};

using FineLayer = Layer<std::uint8_t, 2>;
using CoarseLayer = Layer<std::int32_t, 8>;

struct Averages {
  int land_value = 0, pollution = 0, crime = 0;
  bool operator==(const Averages&) const = default;
};

// C33.
struct Maps {
  Maps() = default;
  explicit Maps(Size tiles);
  bool operator==(const Maps&) const = default;

  FineLayer density, traffic, pollution, land_value, crime;
  Layer<std::uint8_t, 4> terrain;
  CoarseLayer police_stations, fire_stations, police, fire, commerce, growth;
  TilePos centre, pollution_peak;
  Averages averages;
};

// C34 and C35.
void rebuild_density(Maps& maps, const Land& land);
// C36 to C38.
void rebuild_land_value_and_pollution(Maps& maps, const Land& land, Random& random);
// C39 and C40.
void rebuild_police_and_crime(Maps& maps);
void rebuild_fire_coverage(Maps& maps);
// C42.
void fade_growth(Maps& maps);

}  // namespace borough::classic
