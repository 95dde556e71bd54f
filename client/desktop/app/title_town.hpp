#pragma once

#include "core/world/tile_map.hpp"

namespace borough::desktop {

// A few blocks on a bay, for the start screen. It is scenery, and is never simulated.
TileMap title_town();

}  // namespace borough::desktop
