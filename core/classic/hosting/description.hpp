#pragma once

#include <string_view>

#include "core/city/description.hpp"

namespace borough::classic {

inline constexpr std::string_view kDemoStart = "demo";

// Its actions are in the order of Disaster.
const RulesDescription& description();

}  // namespace borough::classic
