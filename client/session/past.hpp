#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/session/company.hpp"
#include "client/session/replica.hpp"
#include "core/city/command.hpp"
#include "core/city/description.hpp"

// A city's past, as plain data. proto/history.proto explains each part.
namespace borough::client {

// It rises with every frame and every command, and never falls.
using Moment = std::int64_t;

struct Stop {
  Moment moment = 0;
  std::int64_t at = 0, month = 0, population = 0;
};

// The numbers are the protocol's.
enum class MarkKind : std::uint8_t {
  Checkpoint,
  BuildersLeft,
  BeforeRollback,
  Disaster,
  Milestone
};

struct Mark {
  std::uint64_t number = 0;
  MarkKind kind{};
  Moment moment = 0;
  std::int64_t at = 0, month = 0;
  std::string text{}, name{};
};

struct Timeline {
  Moment first = 0, last = 0;
  std::vector<Stop> stops{};
  std::vector<Mark> marks{};
  std::int64_t bytes = 0, budget = 0;
};

struct Seek {
  Moment moment = 0;
  std::optional<std::chrono::milliseconds> patience{};  // Otherwise all that the server allows.
};

struct Glimpse {
  Moment moment = 0;
  Replica city{};
};

// Each end is included, and 0 is no limit.
struct Span {
  PlayerId player = 0;
  std::int64_t since = 0, until = 0;
  Moment first = 0, last = 0;
};

struct LogQuery {
  Span span{};
  std::optional<TilePos> tile{};
  std::uint64_t before = 0;
  int count = 0;  // 0 for a full page.
};

// The numbers are the protocol's.
enum class DeedKind : std::uint8_t { Command, Undo, Redo, Revert, Rollback };

struct Deed {
  std::uint64_t record = 0;
  Moment moment = 0;
  std::int64_t at = 0;
  PlayerId player = 0;
  std::string name{};
  DeedKind kind{};
  std::optional<Command> command{};
  Money cost = 0;
  int tiles_changed = 0;
  bool rolled_back = false;
  std::string reverted_name{};
  std::optional<FigureSpec> figure{};  // The one that the command set, if the rules have it.
};

struct Log {
  std::vector<Deed> deeds{};  // Newest first.
  std::uint64_t next = 0;
};

struct Tally {
  PlayerId player = 0;
  std::string name{};
  int commands = 0, tiles_built = 0, tiles_cleared = 0;
  Money spent = 0;
  int tiles_reverted = 0;
};

struct Absence {
  std::optional<Stop> left{};
  Money funds = 0;
  std::vector<Tally> others{};
  std::vector<Mark> marks{};
  std::optional<Mark> builders_left{};
};

// The tiles are in the catalogue, but may lie off the map.
struct Reverted {
  int commands = 0, actions = 0;
  Money refund = 0;
  std::vector<std::pair<TilePos, Tile>> tiles{};
  std::vector<TilePos> kept{};
  std::vector<SetCommand> settings{};
};

// As "Before the flood", or "Before Ann's rollback".
std::string describe(const Mark& mark);
// As "built road", to follow a player's name.
std::string describe(const Deed& deed);
// As "5 minutes ago".
std::string time_since(std::int64_t at);

}  // namespace borough::client
