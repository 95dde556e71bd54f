#pragma once

#include <cstdint>
#include <string>

#include "server/access/limits.hpp"
#include "server/access/refusal.hpp"
#include "server/store/cities.hpp"

// Secrets and keys are long and random, so that a plain hash is enough to store.
namespace borough::server {

// The administrator's choice of who may create cities, and how many.
struct FoundingRules {
  enum class Who : std::uint8_t { Administrator, Members, Anyone };
  Who who = Who::Administrator;
  int each = 3;  // It does not bind the administrator.
  int in_all = limits::kCities;
};

struct Player {
  PlayerId id = kNoPlayer;
  std::string name{};
  bool administrator = false;  // Only on a connection that showed the administrator's key.
  bool may_create = false;
  std::string only_watches{};  // The city whose spectator's link this connection came by.
};

// A player in one city.
struct Standing {
  PlayerId player = kNoPlayer;
  std::string name{};
  pb::Role role = pb::SPECTATOR;
  bool newcomer = false;  // The role comes only from the city being open.
  bool muted = false;
  bool administrator = false;
};

// Lets in the holder of a key, a member of some city, or anyone if something here is open to
// anyone. It writes only what has changed.
OrError<Player> admit(Database& database, const pb::Hello& hello, const FoundingRules& founding);

std::string name_of_player(Database& database, PlayerId player);

OrError<void> check_room_for_city(Database& database, const Player& founder,
                                  const FoundingRules& founding);

}  // namespace borough::server
