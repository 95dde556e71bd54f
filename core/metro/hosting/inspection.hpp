#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/city/reports.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {

Inspection inspect_tile(const City& city, TilePos pos);

// The vehicle or walker of the city's roads or rails whose id passes a test.
std::optional<Inspection> inspect_vehicle(const City& city, const Traffic& traffic,
                                          const std::function<bool(std::uint32_t)>& is_wanted);

}  // namespace borough::metro
