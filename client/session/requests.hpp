#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/session/company.hpp"
#include "core/city/command.hpp"
#include "core/city/description.hpp"
#include "core/city/reports.hpp"
#include "core/world/tile_map.hpp"
#include "proto/link/link.hpp"

// What a Session asks of a server, and the answers, as plain data. Text from a server may hold
// anything: show it as plain text.
namespace borough::client {

// The numbers are the protocol's.
enum class ErrorCode : std::uint8_t {
  Other = 0,
  Malformed = 1,
  Unsupported = 2,
  NotAdmitted = 3,
  Forbidden = 4,
  NotFound = 5,
  Invalid = 6,
  OverLimit = 7,
  Busy = 8,
  Storage = 9,
  StandingChanged = 10,
  PutToVote = 11,
  UnknownName = 32,
  OutOfRange = 33,
  OffMap = 34,
  Blocked = 35,
  NothingToDo = 36,
  CannotAfford = 37,
  PriceRose = 38,
  Disconnected = 255,  // No answer came, so the request may or may not have been carried out.
};

struct Error {
  ErrorCode code{};
  std::string message{};
  std::optional<TilePos> where{};
};

struct Limits {
  std::size_t message_bytes = 0, file_bytes = 0;
  int name_characters = 0, page_size = 0;
};

struct ServerInfo {
  std::string software{};
  Limits limits{};
  std::vector<RulesDescription> rules{};  // The first is the default.
  bool administrator = false;
  bool may_create = false;
  PlayerId player = 0;  // Ours.
  Link public_link{};   // As others reach the server, with no key.
};

struct Visitor {
  std::string name{};
  Role role{};
};

struct CityEntry {
  std::string id{}, name{}, rules{};
  Size size{};
  std::int64_t population = 0, month = 0;
  Role role{};  // Ours.
  bool always_on = false, running = false;
  Visibility visibility{};
  bool newcomer = false, muted = false;  // We.
  int visitor_count = 0;
  std::vector<Visitor> visitors{};  // The first few.
  TileMap thumbnail{};              // The map, or a sample of a large one; empty unless asked for.
  std::int64_t deleted_at = 0;
};

struct LobbyQuery {
  std::string search{};  // Part of a name, or a whole id.
  int offset = 0;
  int count = 0;  // 0 for a full page.
  bool thumbnails = false;
  bool deleted = false;  // Instead, those of ours that can be brought back.
};

struct LobbyPage {
  std::vector<CityEntry> cities{};
  int total = 0;
};

// Whatever is left out is the server's or the rule set's choice.
struct NewCity {
  std::string name{}, rules{};
  std::optional<std::uint64_t> seed{};
  std::optional<Size> size{};
  bool flat = false;
  std::optional<int> level{};
  std::optional<std::string> file{};  // The bytes of a city file.
  std::string start{};                // The name of a StartSpec.
  std::optional<Money> funds{};
  std::vector<SetCommand> settings{};
  bool always_on = false;
};

struct CreatedCity {
  CityEntry city{};
  std::vector<std::string> repairs{};
};

// What to stream besides tiles, figures and notices.
struct Subscription {
  std::vector<std::string> overlays{};  // By name.
  bool movers = false;
  bool all_overlays = false;
  std::optional<TileRect> street_life{};  // The vehicles and lights of this area.
  bool company = false;
  bool operator==(const Subscription&) const = default;
};

struct JoinOptions {
  bool spectate = false;  // Even if allowed to build.
  Subscription view{};
};

struct Applied {
  Money cost = 0;
  int tiles_changed = 0;
};

struct Books {
  std::vector<std::int64_t> figures{};  // In the order of the rules, if the server is sound.
  std::vector<LedgerLine> ledger{};     // Newest first.
};

struct Done {};

}  // namespace borough::client
