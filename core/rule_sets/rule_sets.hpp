#pragma once

#include <span>
#include <string_view>

#include "core/city/simulation.hpp"

namespace borough {

// Every rule set of this build. The first is the default.
std::span<const RuleSet* const> rule_sets();

// Null if there is none of that name.
const RuleSet* find_rule_set(std::string_view name);

}  // namespace borough
