#pragma once

#include "core/city/command.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {

Outcome carry_out(City& city, const BuildCommand& command);
Outcome carry_out(City& city, const SetCommand& command);
Outcome carry_out(City& city, const ActCommand& command);

void impose(City& city, const Effect& effect);
// The power walk, and its outcome for every building, without waiting for the scan.
void relight(City& city);

}  // namespace borough::classic
