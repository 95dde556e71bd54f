#pragma once

#include <vector>

#include "core/city/description.hpp"

namespace borough {

// The tools and prices of C69.
const std::vector<ToolSpec>& classic_tools();

}  // namespace borough
