#pragma once

#include "core/city/simulation.hpp"

namespace borough::town {

const RuleSet& rule_set();

}  // namespace borough::town
