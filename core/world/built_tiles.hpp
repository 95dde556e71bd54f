#pragma once

#include <vector>

#include "core/world/catalogue.hpp"
#include "core/world/tile_map.hpp"

namespace borough {

// What a picture of a city must show: the tiles of its zones and buildings. With none, it is the
// corners of the map.
inline std::vector<TilePos> built_tiles(const TileMap& map) {
  std::vector<TilePos> built;
  const TileRect all = whole(map.size());
  all.for_each([&](TilePos pos) {
    if (traits(map.at(pos).id).building != Building::None) built.push_back(pos);
  });
  if (built.empty()) return {all.first, {all.last.x, 0}, all.last, {0, all.last.y}};
  return built;
}

}  // namespace borough
