#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/world/coordinates.hpp"

namespace borough::desktop {

// The vehicle or the worker that is being inspected, as the map shows it.
struct Followed {
  std::optional<std::uint32_t> vehicle{};
  std::vector<TilePos> route{};
  std::optional<TilePos> worker{};  // Where the server last saw them.
};

}  // namespace borough::desktop
