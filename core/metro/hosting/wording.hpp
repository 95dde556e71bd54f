#pragma once

#include <string>

#include "core/metro/city.hpp"

// How inspections name times and places.
namespace borough::metro {

std::string as_time_of_day(Tick tick);
std::string as_distance(int tiles);

// A junction goes by its control, and any other road by its halt or its class.
std::string name_of_road(const City& city, TilePos pos);
// Of the building at this centre.
std::string name_of_building(const City& city, TilePos centre);

}  // namespace borough::metro
