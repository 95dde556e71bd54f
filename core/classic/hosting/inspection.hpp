#pragma once

#include <optional>

#include "core/city/reports.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {

// Of the building that this tile is a part of, unless that is a ruin.
std::optional<TilePos> centre_for(const Land& land, TilePos pos);

// C73, and what keeps a building from growing or working. Any part stands for its whole building.
Inspection inspect(const City& city, TilePos pos);

}  // namespace borough::classic
