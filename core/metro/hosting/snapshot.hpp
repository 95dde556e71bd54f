#pragma once

#include <expected>
#include <memory>
#include <string>
#include <string_view>

#include "core/metro/city.hpp"

namespace borough::metro {

std::string save_snapshot(const City& city);
std::expected<std::unique_ptr<City>, std::string> load_snapshot(std::string_view bytes);

// Whether a layer is of the map's size, and says something known and only of its roads.
bool fits(const StreetLayer& streets, const TileMap& map);

}  // namespace borough::metro
