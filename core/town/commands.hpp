#pragma once

#include "core/town/town.hpp"

namespace borough::town {

Outcome carry_out(Town& town, const BuildCommand& command);
Outcome carry_out(Town& town, const SetCommand& command);
Outcome carry_out(Town& town, const ActCommand& command);

void impose(Town& town, const Effect& effect);

// The land as it was before anything was built or felled.
TileMap first_land(const Town& town);

}  // namespace borough::town
