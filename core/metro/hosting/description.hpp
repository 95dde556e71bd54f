#pragma once

#include <cstdint>
#include <vector>

#include "core/city/description.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {

// Classic's, with more tools, figures and overlays after its own.
const RulesDescription& description();

std::vector<std::int64_t> figures_of(const City& city);
Grid<std::uint8_t> overlay_of(const City& city, std::size_t index);

}  // namespace borough::metro
