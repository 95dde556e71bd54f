#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/city/command.hpp"
#include "core/city/description.hpp"
#include "core/world/streets.hpp"
#include "core/world/tile_map.hpp"

namespace borough {

// What a plan depends on besides the tiles. All of it is streamed.
struct BuildTerms {
  Money funds = 0;
  bool auto_bulldoze = true;
  const StreetLayer* streets = nullptr;  // Of the same size as the map, if the rules have one.
};

struct Plan {
  Effect effect{};                 // Its cost is also set when the refusal is over money.
  std::vector<TilePos> covered{};  // The tiles that the action is aimed at, for a preview.
  std::optional<Refusal> refusal{};
};

// What a build would do (C69 to C75). It is pure, draws no random number and reads only view_of()
// each tile, so a client's preview and the server's verdict are the same.
Plan plan(const TileMap& map, std::span<const ToolSpec> tools, const BuildTerms& terms,
          const BuildCommand& command);

}  // namespace borough
