#pragma once

#include "core/city/reports.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {

// The time lost in all the city's queues, and a reading with a place for each of the worst jams.
Inspection inspect_traffic(const City& city);

// Adds what a jam costs and what would mend it, if this tile is the head of one or is in one.
void inspect_jam(const City& city, TilePos pos, Inspection& found);

}  // namespace borough::metro
