#pragma once

#include "core/formats/city_file.hpp"

// Borough's own cities, each 120 x 100 and the same on every call.
namespace borough {

// A thriving port on a river mouth, with room left to build.
CityFile demo_city();

// A run-down town on low banks, within reach of the river.
CityFile lowwater_map();
// A smoky mill town without police.
CityFile ashford_map();
// A city whose every trip is by car.
CityFile ringway_map();

// A region: homes, with shops and offices to their east and factories to their south.
CityFile elmfield_map();
CityFile kingsferry_map();
CityFile forgewick_map();

}  // namespace borough
