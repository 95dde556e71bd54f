#pragma once

#include <expected>
#include <string>

#include "core/city/sketch.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {

Sketch sketch_of(const City& city, SketchOf what);

// The map must be of a playable size. The level is for a city on bare terrain.
std::expected<City, std::string> city_from(const Sketch& sketch, int level, std::uint64_t seed);

}  // namespace borough::classic
