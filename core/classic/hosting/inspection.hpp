#pragma once

#include "core/city/reports.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {

// C73, and what keeps a building from growing or working. Any part stands for its whole building.
Inspection inspect(const City& city, TilePos pos);

}  // namespace borough::classic
