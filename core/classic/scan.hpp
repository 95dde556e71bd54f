#pragma once

#include "core/classic/city.hpp"

namespace borough::classic {

// Clears the census under way, the list of plants and the station maps.
void begin_scan(City& city);
// C6, from the first column up to but excluding the end.
void scan_columns(City& city, int first, int end);
// A whole scan that only counts, for a city that has just been loaded (C81).
void count_everything(City& city);

}  // namespace borough::classic
