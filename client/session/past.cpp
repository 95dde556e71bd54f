#include "client/session/past.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <locale>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

namespace borough::client {
namespace {

std::string in_words(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string in_lower_case(std::string label) {
  boost::to_lower(label, std::locale::classic());
  return label;
}

// As on its control: "Fast", and not 3.
std::string describe_setting(const FigureSpec& figure, std::int64_t value) {
  const std::string label = in_lower_case(figure.label);
  if (figure.name == "speed" && value == 0) return "paused the city";
  if (figure.unit == Unit::Switch)
    return fmt::format("turned {} {}", label, value == 0 ? "off" : "on");
  if (value >= 0 && value < std::ssize(figure.choices))
    return fmt::format("set {} to {}", label, in_lower_case(figure.choices[value]));
  return fmt::format("set {} to {}{}", label, value, figure.unit == Unit::Percent ? "%" : "");
}

std::string describe_command(const Command& command, const std::optional<FigureSpec>& figure) {
  if (const auto* build = std::get_if<BuildCommand>(&command))
    return build->tool == "bulldoze" ? "bulldozed" : "built " + in_words(build->tool);
  if (const auto* set = std::get_if<SetCommand>(&command))
    return describe_setting(figure.value_or(FigureSpec{.label = in_words(set->figure)}),
                            set->value);
  return "ordered " + in_words(std::get<ActCommand>(command).action);
}

}  // namespace

std::string describe(const Mark& mark) {
  if (mark.kind == MarkKind::BuildersLeft)
    return fmt::format("The last builder, {}, left", mark.name);
  if (mark.kind == MarkKind::BeforeRollback) return fmt::format("Before {}'s rollback", mark.name);
  return mark.text;
}

std::string describe(const Deed& deed) {
  switch (deed.kind) {
    case DeedKind::Undo: return "undid a build";
    case DeedKind::Redo: return "redid a build";
    case DeedKind::Revert:
      return "reverted " + (deed.reverted_name.empty() ? "a player" : deed.reverted_name);
    case DeedKind::Rollback: return "rolled the city back";
    case DeedKind::Command: break;
  }
  return deed.command ? describe_command(*deed.command, deed.figure) : "changed the city";
}

std::string time_since(std::int64_t at) {
  constexpr std::array kUnits{std::pair{86'400, "days"}, std::pair{3'600, "hours"},
                              std::pair{60, "minutes"}};
  const std::int64_t seconds = std::time(nullptr) - std::max<std::int64_t>(at, 0);
  for (const auto& [length, name] : kUnits)
    if (seconds / length >= 2) return fmt::format("{} {} ago", seconds / length, name);
  return seconds >= 60 ? "a minute ago" : "just now";
}

}  // namespace borough::client
