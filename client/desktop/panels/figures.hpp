#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/desktop/ui/text.hpp"
#include "core/city/description.hpp"

namespace borough::desktop {

// The present values of a city's figures, by name. A rule set may lack any that is asked for.
struct Figures {
  const RulesDescription& rules;
  std::span<const std::int64_t> values;

  std::optional<std::int64_t> find(std::string_view name) const {
    const auto index = index_by_name(rules.figures, name);
    if (!index || *index >= values.size()) return std::nullopt;
    return values[*index];
  }
  std::int64_t value(std::string_view name) const { return find(name).value_or(0); }
  QString text(std::string_view name) const {
    const auto index = index_by_name(rules.figures, name);
    return index ? figure_text(rules.figures[*index], value(name)) : QString();
  }
};

inline std::vector<FigureSpec> figures_in(const RulesDescription& rules, std::string_view group) {
  std::vector<FigureSpec> found = rules.figures;
  std::erase_if(found, [group](const FigureSpec& figure) { return figure.group != group; });
  return found;
}

// How far along its range a value is, from 0 to 1.
inline double share_of_range(const FigureSpec& figure, std::int64_t value) {
  const double span = static_cast<double>(figure.max) - static_cast<double>(figure.min);
  if (span <= 0) return 0;
  return std::clamp((static_cast<double>(value) - static_cast<double>(figure.min)) / span, 0.0,
                    1.0);
}

}  // namespace borough::desktop
