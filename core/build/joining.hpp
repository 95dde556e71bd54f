#pragma once

#include "core/build/draft.hpp"
#include "core/world/catalogue.hpp"

// What joins what (C74).
namespace borough::build {

// The sides that this network's piece on a tile reaches, as drawn.
Sides sides_reached(Network network, TileId id);

// Whether a piece of this network would join the tile that lies to this side of it.
bool joins(Network network, Tile neighbour, Side side);

// Gives the plain pieces on and beside a tile the shapes of their joined sides.
void reshape_around(Draft& draft, TilePos pos);

}  // namespace borough::build
