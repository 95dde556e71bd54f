#pragma once

#include "core/classic/city.hpp"

namespace borough::classic {

// One frame of 50 ms at the city's speed (C1).
void run_frame(City& city);
// The next of the 16 phases (C2).
void run_step(City& city);

}  // namespace borough::classic
