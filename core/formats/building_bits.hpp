#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/world/tile_map.hpp"

// What a building of 3 x 3 or more keeps in the tiles after its first (docs/formats.md).
namespace borough::formats {

inline constexpr int kLeastBuildingSide = 3;

// Four bits each. Only an airport uses more than the eight that every building has.
using SpareBits = std::array<std::uint8_t, 10>;

// Of the building whose north-west corner this is, if most of it stands; otherwise 0.
int side_of_building_at(const TileMap& map, TilePos corner);
// An airport takes the plane.
SpareBits spare_bits_for(const TileMap& map, TilePos corner, std::optional<TilePos>& plane);

int side_of(const SpareBits& spare);
// It throws Malformed.
void raise_building(TileMap& map, TilePos corner, const SpareBits& spare,
                    std::optional<TilePos>& plane);

}  // namespace borough::formats
