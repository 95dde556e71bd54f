#include "core/rule_sets/rule_sets.hpp"

#include <algorithm>
#include <array>

#include "core/classic/hosting/rule_set.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "core/metro/hosting/starts.hpp"
#include "core/town/rule_set.hpp"

namespace borough {

std::span<const RuleSet* const> rule_sets() {
  static const std::array all{&classic::rule_set(), &metro::rule_set(), &town::rule_set()};
  return all;
}

const RuleSet* find_rule_set(std::string_view name) {
  const auto found = std::ranges::find_if(
      rule_sets(), [name](const RuleSet* rules) { return rules->description().name == name; });
  return found == rule_sets().end() ? nullptr : *found;
}

DemoRegion demo_region() {
  DemoRegion region{&metro::rule_set(), metro::region_starts().front().spec.name};
  for (const metro::RegionStart& start : metro::region_starts().subspan(1))
    region.neighbours.push_back({start.side, start.spec.name});
  return region;
}

}  // namespace borough
