#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/world/coordinates.hpp"
#include "core/world/tile.hpp"

namespace borough {

using Money = std::int64_t;

// As "$12,500" or "-$40".
std::string format_money(Money amount);

// One click, or one drag as one priced action.
struct BuildCommand {
  std::string tool{};
  TilePos from{}, to{};
  std::optional<Money> price_shown{};  // The build is refused if it now costs more.
  bool operator==(const BuildCommand&) const = default;
};

// Changes a settable figure, such as the speed or the tax rate.
struct SetCommand {
  std::string figure{};
  std::int64_t value = 0;
  bool operator==(const SetCommand&) const = default;
};

// Does one of the rule set's actions, such as ordering a flood.
struct ActCommand {
  std::string action{};
  bool operator==(const ActCommand&) const = default;
};

using Command = std::variant<BuildCommand, SetCommand, ActCommand>;

struct TileEdit {
  TilePos pos{};
  Tile before{}, after{};
  bool operator==(const TileEdit&) const = default;
};

// To the layer of streets, in rules that have one.
struct StreetEdit {
  TilePos pos{};
  std::uint8_t before = 0, after = 0;
  bool operator==(const StreetEdit&) const = default;
};

// What a command did. Each tile appears once, in scan order.
struct Effect {
  std::vector<TileEdit> tiles{};
  Money cost = 0;
  std::vector<StreetEdit> streets{};
  bool operator==(const Effect&) const = default;
};

enum class RefusalCause : std::uint8_t {
  UnknownName,  // No such tool, figure or action.
  OutOfRange,
  OffMap,
  Blocked,
  NothingToDo,
  CannotAfford,
  PriceRose,
};

struct Refusal {
  RefusalCause cause{};
  std::string message{};  // For the player, as "the city has $40, and this costs $100".
  std::optional<TilePos> where{};
  bool operator==(const Refusal&) const = default;
};

// A refused command changes nothing.
using Outcome = std::expected<Effect, Refusal>;

}  // namespace borough
