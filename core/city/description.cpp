#include "core/city/description.hpp"

#include <fmt/format.h>

namespace borough {

std::expected<std::size_t, Refusal> figure_to_set(const RulesDescription& rules,
                                                  const SetCommand& command) {
  const std::optional<std::size_t> index = index_by_name(rules.figures, command.figure);
  if (!index || !rules.figures[*index].settable) {
    std::vector<std::string_view> names;
    for (const FigureSpec& spec : rules.figures)
      if (spec.settable) names.push_back(spec.name);
    return std::unexpected(
        Refusal{RefusalCause::UnknownName,
                fmt::format("there is no such setting; there are {}", fmt::join(names, ", "))});
  }
  const FigureSpec& spec = rules.figures[*index];
  if (command.value >= spec.min && command.value <= spec.max) return *index;
  return std::unexpected(
      Refusal{RefusalCause::OutOfRange, fmt::format("{} must be from {} to {}, not {}", spec.name,
                                                    spec.min, spec.max, command.value)});
}

std::expected<std::size_t, Refusal> action_to_take(const RulesDescription& rules,
                                                   const ActCommand& command) {
  if (const auto index = index_by_name(rules.actions, command.action)) return *index;
  std::vector<std::string_view> names(rules.actions.size());
  std::ranges::transform(rules.actions, names.begin(), &ActionSpec::name);
  return std::unexpected(
      Refusal{RefusalCause::UnknownName,
              fmt::format("there is no such action; there are {}", fmt::join(names, ", "))});
}

}  // namespace borough
