#pragma once

#include <expected>
#include <span>
#include <string>

#include "core/city/simulation.hpp"
#include "core/formats/city_file.hpp"

namespace borough::metro {

// Three towns that need each other. The others lie at a side of the first.
struct RegionStart {
  StartSpec spec;
  CityFile (*map)();
  Side side{};
};
std::span<const RegionStart> region_starts();

// Turns one of those starts into its file, which is all that classic's founding needs of it.
std::expected<CityOptions, std::string> with_region_map(CityOptions options);

}  // namespace borough::metro
