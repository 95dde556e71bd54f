#pragma once

#include "core/world/catalogue.hpp"
#include "core/world/tile_map.hpp"

namespace borough::test {

// Writes a powered building, or a single tile, as far as it fits.
inline void put(TileMap& map, TilePos pos, TileId id) {
  if (traits(id).kind != TileKind::Building || traits(id).centre != id) {
    map.set(pos, fresh(id));
    return;
  }
  footprint(pos, traits(id).side).clipped_to(map.size()).for_each([&](TilePos at) {
    map.set(at, fresh(part_of(id, {at.x - pos.x, at.y - pos.y})).with(kPowered));
  });
}

inline TileId top_residential() { return zone_centre(Zone::Residential, 4, 3); }

}  // namespace borough::test
