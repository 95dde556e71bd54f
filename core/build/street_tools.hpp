#pragma once

#include <vector>

#include "core/city/description.hpp"

namespace borough {

// The classic tools, with the classes of road, junction controls, bus halts and the clinic.
const std::vector<ToolSpec>& street_tools();

}  // namespace borough
