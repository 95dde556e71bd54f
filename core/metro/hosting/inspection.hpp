#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/city/reports.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {

// Ids of the rails' vehicles are told from those of the roads' by their lowest bit.
constexpr std::uint32_t shown_id(std::uint32_t id, bool by_rail) {
  return id * 2 + (by_rail ? 1 : 0);
}

Inspection inspect_tile(const City& city, TilePos pos);

// The vehicle or walker of the city's roads or rails whose id passes a test.
std::optional<Inspection> inspect_vehicle(const City& city, const Traffic& traffic,
                                          const std::function<bool(std::uint32_t)>& is_wanted);

}  // namespace borough::metro
