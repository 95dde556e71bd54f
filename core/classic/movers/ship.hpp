#pragma once

#include "core/classic/city.hpp"

// C63.
namespace borough::classic {

// May find no channel, or choose no edge. Does nothing while there is a ship.
void launch_ship(City& city);
void move_ship(City& city);

}  // namespace borough::classic
