#pragma once

#include "core/classic/city.hpp"

// The tornado and the monster (C66, C67).
namespace borough::classic {

void raise_tornado(City& city);
void move_tornado(City& city);

void wake_monster(City& city);
void move_monster(City& city);

}  // namespace borough::classic
