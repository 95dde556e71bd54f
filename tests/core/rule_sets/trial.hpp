#pragma once

#include <memory>
#include <tuple>

#include "core/rule_sets/portable.hpp"
#include "core/world/random.hpp"

// Shared by the tests and the fuzzers of links and files.
namespace borough::test {

// With a few builds, a tax of 9 and some time behind it, under any rules.
inline std::unique_ptr<Simulation> played(const RuleSet& rules) {
  const Size size = rules.description().min_size;
  auto city =
      rules
          .found(
              {.seed = 5, .size = size, .funds = 900'000, .settings = {{"speed", 3}, {"tax", 9}}})
          .value()
          .city;
  Random random(1);
  for (int round = 0; round < 6; ++round) {
    for (const ToolSpec& tool : rules.description().tools) {
      const TilePos from = random.tile_in(whole(size));
      const bool drags = tool.drag != DragShape::None;
      std::ignore = city->apply(BuildCommand{tool.name, from, drags ? from + Offset{6, 0} : from});
    }
  }
  city->advance(100);
  return city;
}

// And with every disaster under way.
inline std::unique_ptr<Simulation> troubled(const RuleSet& rules) {
  auto city = played(rules);
  for (const ActionSpec& action : rules.description().actions)
    if (action.warning.empty()) std::ignore = city->apply(ActCommand{action.name});
  return city;
}

// Does to a city what a server would. The sanitizers and assertions are the judges of harm.
inline bool survives_hosting(Simulation& city, int frames) {
  std::ignore = city.apply(SetCommand{"speed", 3});
  city.advance(frames);
  for (std::size_t index = 0; index < city.rules().overlays.size(); ++index) city.overlay(index);
  city.inspect({1, 1});
  city.history();
  city.ledger();
  city.movers();
  return city.figures().size() == city.rules().figures.size() && export_city(city, "A", "link");
}

}  // namespace borough::test
