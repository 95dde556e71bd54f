#pragma once

#include "core/city/simulation.hpp"

namespace borough::classic {

const RuleSet& rule_set();

}  // namespace borough::classic
