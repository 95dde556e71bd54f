#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/city/command.hpp"

// Who may do what in a city, and what its players see of each other. The numbers of the
// enumerations are the protocol's, and times are in seconds since 1970.
namespace borough::client {

enum class Role : std::uint8_t { None, Spectator, Builder, Owner };
enum class Visibility : std::uint8_t { Private, Spectators, Everyone };
enum class Measure : std::uint8_t {
  None,
  MakeSpectator,
  MakeBuilder,
  MakeOwner,
  Kick,
  Mute,
  Unmute,
  Ban,
  Unban,
};

using PlayerId = std::uint64_t;

struct InviteTerms {
  Role role = Role::Builder;
  std::chrono::seconds lifetime{};  // 0 for no end.
  int uses = 0;                     // 0 for any number.
};

struct Invitation {
  std::string link{};  // Only when it is made.
  std::uint64_t id = 0;
  Role role{};
  std::int64_t expires_at = 0;  // 0 for never.
  std::int64_t uses = 0, used = 0;
};

// The owner's rules. In a change, what is left out stays. From the server, all are there.
struct Policy {
  std::optional<Visibility> visibility{};
  std::optional<bool> newcomers_build{};
  std::optional<Money> allowance{}, vote_above{};  // 0 for none.
  std::optional<bool> reserve_tax{}, reserve_speed{}, reserve_disasters{}, frozen{};
  bool operator==(const Policy&) const = default;
};

struct Person {
  PlayerId player = 0;
  std::string name{};
  Role role{};
  bool muted = false, banned = false;
  Money spent = 0;        // Of the allowance.
  bool newcomer = false;  // Of one who is present: the role comes only from the city being open.
};

struct People {
  std::vector<Person> first{};  // The highest roles first.
  std::int64_t total = 0;
};

struct Cursor {
  std::optional<TilePos> at{}, from{};  // `from` is where a drag began.
  std::string tool{};
  std::optional<TilePos> looking_at{};
  int zoom = 0;  // The width of a tile in their window, or 0.
  bool operator==(const Cursor&) const = default;
};

enum class PostKind : std::uint8_t { Chat, Ping, Marker };

struct Post {
  PostKind kind{};
  std::string text{};
  TilePos where{};
  // The rest are the server's.
  std::uint64_t number = 0;
  PlayerId player = 0;  // 0 for the server itself.
  std::string name{};
  std::int64_t at = 0;
};

struct Proposal {
  std::uint64_t number = 0;
  PlayerId player = 0;
  std::string name{};
  BuildCommand build{};
  std::vector<PlayerId> ayes{}, noes{};
};

// Whatever a server sends, each list stays short.
struct Company {
  People present{};
  std::map<PlayerId, Cursor> cursors{};
  std::vector<Post> chat{}, markers{};  // Oldest first.
  std::vector<Proposal> proposals{};
  Policy policy{};

  // Null unless listed as present.
  const Person* find(PlayerId player) const;
};

// What one message changed.
struct CompanyChanges {
  bool everything = false;
  bool present = false, markers = false, proposals = false, policy = false;
  std::vector<PlayerId> cursors{};
  std::vector<Post> posts{};  // New chat and pings, unless `everything`.
};

}  // namespace borough::client
