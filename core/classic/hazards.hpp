#pragma once

#include "core/classic/city.hpp"

// Fire, flood and radiation as they spread and fade, and the harm that is done to single tiles.
namespace borough::classic {

Tile new_rubble(Random& random);
// A fire that has spread starts on one of the first four frames, and a fresh one on any.
Tile spreading_fire(Random& random);
Tile fresh_fire(Random& random);

// C56, C57 and C59.
void visit_hazard(City& city, TilePos pos);
// C61.
void wreck(City& city, TilePos pos);

}  // namespace borough::classic
