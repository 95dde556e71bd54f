#pragma once

#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/city/simulation.hpp"
#include "core/formats/city_file.hpp"
#include "core/world/streets.hpp"

namespace borough::metro {

// One of three towns that need each other. The others lie at a side of the first.
struct RegionStart {
  StartSpec spec;
  CityFile (*map)();
  std::vector<TileRect> wide_streets;
  Side side{};
};

std::span<const RegionStart> region_starts();

// Turns one of those starts into its file, which is all that classic's founding needs of it.
std::expected<CityOptions, std::string> with_region_map(CityOptions options);
// For any start.
void widen_main_roads(std::string_view start, const TileMap& map, StreetLayer& streets);

}  // namespace borough::metro
