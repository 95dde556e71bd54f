#pragma once

#include "core/city/description.hpp"
#include "core/town/town.hpp"
#include "core/world/grid.hpp"

namespace borough::town {

inline constexpr std::string_view kNextMonth = "next_month", kRestart = "restart";

const RulesDescription& description();

// Both go by the order of the description.
std::vector<std::int64_t> figures_of(const Town& town);
Grid<std::uint8_t> overlay_of(const Town& town, std::size_t index);

}  // namespace borough::town
