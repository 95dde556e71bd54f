#include "core/classic/hosting/description.hpp"

#include <fmt/format.h>

#include "core/build/classic_tools.hpp"
#include "core/classic/hosting/figures.hpp"
#include "core/classic/hosting/overlays.hpp"

namespace borough::classic {
namespace {

RulesDescription describe_rules() {
  RulesDescription rules{
      .name = "classic",
      .label = "Classic",
      .version = 1,
      .default_size = kDefaultSize,
      .min_size = {kMinMapSide, kMinMapSide},
      .max_size = {kMaxMapSide, kMaxMapSide},
      .tools = classic_tools(),
      .actions = {{"fire", "Fire", "disasters"},
                  {"flood", "Flood", "disasters"},
                  {"plane_crash", "Plane crash", "disasters"},
                  {"tornado", "Tornado", "disasters"},
                  {"earthquake", "Earthquake", "disasters"},
                  {"monster", "Monster", "disasters"},
                  {"meltdown", "Meltdown", "disasters"}},
      .starts = {{std::string(kDemoStart), "Demo city", "A thriving town with room to grow."}},
      .export_formats = {"borough", "cty"}};
  for (const Figure& figure : figure_table()) rules.figures.push_back(figure.spec);
  for (const Overlay& overlay : overlay_table()) rules.overlays.push_back(overlay.spec);
  rules.levels = rules.figures[*index_by_name(rules.figures, "level")].choices;
  for (const Scenario& scenario : scenarios()) {
    rules.starts.push_back({std::string(scenario.name), std::string(scenario.label),
                            fmt::format("{} In {} years, {}.", scenario.story, scenario.years,
                                        describe(scenario.goal)),
                            scenario.map == nullptr});
  }
  return rules;
}

}  // namespace

const RulesDescription& description() {
  static const RulesDescription rules = describe_rules();
  return rules;
}

}  // namespace borough::classic
