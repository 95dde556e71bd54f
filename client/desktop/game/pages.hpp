#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/icons.hpp"

// Where the parts of a rule set's description appear in the window.
namespace borough::desktop {

// The action that turns the month, if time waits for the players.
inline const ActionSpec* next_month_of(const RulesDescription& rules) {
  const auto found = std::ranges::find(rules.actions, "time", &ActionSpec::group);
  return found == rules.actions.end() ? nullptr : &*found;
}

// The others are in the bar or the menu.
inline bool is_in_a_panel(const ActionSpec& action) {
  return action.group != "time" && action.warning.empty();
}

// Groups of figures that this client does not know. They are still shown, with the evaluation.
inline std::vector<std::string> groups_without_a_place(const RulesDescription& rules) {
  std::set<std::string> placed{"status",     "demand",   "budget",  "forecast",
                               "evaluation", "problems", "options", "scenario",
                               "lessons",    "clock",    "traffic"};
  std::vector<std::string> groups;
  for (const FigureSpec& figure : rules.figures)
    if (placed.insert(figure.group).second) groups.push_back(figure.group);
  return groups;
}

// The side panel's pages that these rules have something for, by the ids of their bindings.
inline std::vector<std::pair<Icon, const char*>> pages_of(const RulesDescription& rules) {
  const auto has = [&](std::string_view group) { return !figures_in(rules, group).empty(); };
  std::vector<std::pair<Icon, const char*>> pages;
  if (has_lessons(rules)) pages.emplace_back(Icon::Flag, "lessons");
  pages.emplace_back(Icon::Budget, "budget");
  if (rules.has_ledger) pages.emplace_back(Icon::Ledger, "ledger");
  pages.emplace_back(Icon::Graphs, "graphs");
  if (has("evaluation") || !groups_without_a_place(rules).empty())
    pages.emplace_back(Icon::Evaluation, "evaluation");
  if (has("traffic")) pages.emplace_back(Icon::Traffic, "traffic");
  pages.emplace_back(Icon::News, "news");
  if (has("options") || std::ranges::any_of(rules.actions, is_in_a_panel))
    pages.emplace_back(Icon::Disaster, "disasters");
  pages.emplace_back(Icon::People, "people");
  return pages;
}

}  // namespace borough::desktop
