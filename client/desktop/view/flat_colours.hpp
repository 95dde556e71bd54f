#pragma once

#include "client/desktop/art/colour.hpp"
#include "core/world/tile.hpp"

namespace borough::view {

// On a map: zones and services by their kind.
art::Rgb map_colour(TileId id);
// Near to what the tile looks like from far away.
art::Rgb distant_colour(TileId id);

}  // namespace borough::view
