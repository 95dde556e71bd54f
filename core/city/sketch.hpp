#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/world/grid.hpp"
#include "core/world/tile_map.hpp"

namespace borough {

enum class SketchOf : std::uint8_t { City, Terrain };

// What a link carries: enough to found a city that plays as the first did.
struct Sketch {
  SketchOf what = SketchOf::City;
  TileMap map{};
  // A rule set says what these mean, and only ever appends. A city's begin with funds and date.
  std::vector<std::int64_t> figures{};
  std::vector<Grid<std::uint8_t>> layers{};  // A byte for each tile.
  std::optional<TilePos> plane{};            // On the map. It needs an airport to be kept.
  bool operator==(const Sketch&) const = default;
};

}  // namespace borough
