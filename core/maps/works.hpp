#pragma once

#include <optional>
#include <string_view>

#include "core/city/command.hpp"
#include "core/world/tile_map.hpp"

namespace borough::maps {

// Uses a classic tool with money no object.
std::optional<Refusal> try_to_build(TileMap& map, std::string_view tool, TilePos from, TilePos to);

// Joins all that conducts into one grid with straight power lines, the shortest first.
void wire_together(TileMap& map);

}  // namespace borough::maps
