#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/city/simulation.hpp"

namespace borough {

// Every rule set of this build. The first is the default.
std::span<const RuleSet* const> rule_sets();

// Null if there is none of that name.
const RuleSet* find_rule_set(std::string_view name);

// The starts of some cities that are made for each other.
struct DemoRegion {
  struct Neighbour {
    Side side;
    std::string start;
  };
  const RuleSet* rules;
  std::string middle;
  std::vector<Neighbour> neighbours{};
};
DemoRegion demo_region();

}  // namespace borough
