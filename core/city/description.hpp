#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/city/command.hpp"

// A rule set describes itself as data, so that the server has no branch on it and a client can
// build its toolbar and panels from it. A `name` is for programs, a `label` for people.
namespace borough {

enum class ToolAction : std::uint8_t {
  Bulldoze,
  Road,
  Rail,
  Wire,
  Park,
  Mast,
  Building,
  Control,
  Halt
};
enum class DragShape : std::uint8_t { None, Line, Area };

struct ToolSpec {
  std::string name{}, label{};
  ToolAction action{};
  DragShape drag{};
  Money price = 0;
  Money price_over_water = 0;
  TileId building{};  // The centre of the building that it places.
  // It puts `building`, or a road, on each tile of grass or trees, or leaves grass. There is no
  // charge for clearing, and no bridge or debris.
  bool by_the_tile = false;
  std::uint8_t street = 0;  // A Street, of which it sets the road, the control or the halt.
  bool operator==(const ToolSpec&) const = default;
};

enum class Unit : std::uint8_t {
  Count,
  Dollars,
  Percent,
  Month,   // Months since January of year 0.
  Choice,  // An index into the choices.
  Switch,  // 0 or 1.
};

// Each figure of this group is a Switch that says whether a lesson is done.
inline constexpr std::string_view kLessonsGroup = "lessons";

// Rules with day and night have this figure, in minutes since midnight.
inline constexpr std::string_view kTimeOfDayFigure = "time_of_day";
inline constexpr int kMinutesPerDay = 24 * 60;

struct FigureSpec {
  std::string name{}, label{};
  std::string group{};  // The figures of a group are shown together.
  Unit unit{};
  std::int64_t min = 0, max = 0;  // Equal where the figure has no fixed range.
  bool settable = false;
  std::vector<std::string> choices{};
  std::string hint{};  // For a lesson: how to get it done.
  bool operator==(const FigureSpec&) const = default;
};

enum class OverlayScale : std::uint8_t {
  MoreIsWorse,
  MoreIsBetter,
  Signed,      // 128 is no change.
  Categories,  // 0 is nothing, and n is the legend's nth entry.
  Streets,     // Each byte is a Street. It is part of the map, and is not shown as colours.
};

// Rules with lanes have both of these overlays.
inline constexpr std::string_view kStreetsOverlay = "streets", kCongestionOverlay = "congestion";

// A byte for each block of tiles.
struct OverlaySpec {
  std::string name{}, label{};
  int block_side = 1;
  OverlayScale scale{};
  std::vector<std::string> legend{};  // From the lowest value to the highest.
  bool operator==(const OverlaySpec&) const = default;
};

struct ActionSpec {
  std::string name{}, label{};
  std::string group{};
  std::string warning{};  // If there is one, a client shows it and asks first.
  bool operator==(const ActionSpec&) const = default;
};

// A ready-made beginning: the demo city or a scenario.
struct StartSpec {
  std::string name{}, label{};
  std::string summary{};
  bool needs_file = false;  // The player supplies the map.
  bool operator==(const StartSpec&) const = default;
};

// Plain text.
struct RulebookSection {
  std::string heading{}, text{};
  bool operator==(const RulebookSection&) const = default;
};

struct RulesDescription {
  std::string name{}, label{};
  int version = 0;  // Rises whenever the same journal would give another city.
  Size default_size{}, min_size{}, max_size{};
  std::vector<std::string> levels{};
  std::vector<ToolSpec> tools{};
  std::vector<FigureSpec> figures{};  // Always has step, month, funds, population, jobs and speed.
  std::vector<OverlaySpec> overlays{};
  std::vector<ActionSpec> actions{};
  std::vector<StartSpec> starts{};
  std::vector<std::string> export_formats{};  // File extensions, as "cty".
  std::vector<RulebookSection> rulebook{};    // Empty where the rules do not fit on a page.
  bool has_ledger = false;
  // The name of a figure, or empty. Once it changes, earlier builds can no longer be undone.
  std::string undo_until{};
  bool has_borders = false;  // Its cities can be linked into regions.
  std::string based_on{};    // The rules, if any, whose files and links can be opened under these.
  bool operator==(const RulesDescription&) const = default;
};

template <typename Spec>
std::optional<std::size_t> index_by_name(const std::vector<Spec>& specs, std::string_view name) {
  const auto found = std::ranges::find(specs, name, &Spec::name);
  if (found == specs.end()) return std::nullopt;
  return found - specs.begin();
}

inline bool has_lessons(const RulesDescription& rules) {
  return std::ranges::count(rules.figures, kLessonsGroup, &FigureSpec::group) > 0;
}

// The index of what a command names, if the description allows the command.
std::expected<std::size_t, Refusal> figure_to_set(const RulesDescription& rules,
                                                  const SetCommand& command);
std::expected<std::size_t, Refusal> action_to_take(const RulesDescription& rules,
                                                   const ActCommand& command);

}  // namespace borough
