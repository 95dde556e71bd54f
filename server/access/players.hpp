#pragma once

#include <string>

#include "server/access/refusal.hpp"
#include "server/store/cities.hpp"

// Secrets and keys are long and random, so that a plain hash is enough to store.
namespace borough::server {

struct Player {
  PlayerId id = kNoPlayer;
  std::string name{};
  bool administrator = false;  // Only on a connection that showed the administrator's key.
};

// Lets in the holder of a key, or a member of some city. An invitation makes its holder a member
// of its city, in its role. It writes only what has changed.
OrError<Player> admit(Database& database, const pb::Hello& hello);

// These return the new key, which is not kept.
OrError<std::string> make_invitation(Database& database, const std::string& city, pb::Role role);
std::string make_admin_key(Database& database);

bool is_admin_key(Database& database, const std::string& key);
void revoke_admin_keys(Database& database);

}  // namespace borough::server
