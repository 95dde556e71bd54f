#pragma once

#include <span>
#include <vector>

#include "core/city/reports.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {

// For each class of road that would give a jam's head more lanes, the drags that lay it on
// the whole way.
std::vector<Remedy> ways_to_widen(const City& city, TilePos head, std::span<const TilePos> way);

}  // namespace borough::metro
