#pragma once

#include <string>
#include <vector>

#include "server/access/players.hpp"

// Those whom a city knows, whether or not they are in it now.
namespace borough::server {

void add_owner(Database& database, const std::string& city, PlayerId player);
// So that the owner can still promote or ban one who came in uninvited, and has left.
void remember_newcomer(Database& database, const std::string& city, PlayerId player);

// Those with `search` in their name, or as their number. An administrator who asks is among them.
pb::People list_members(Database& database, const std::string& city, const Player& asker,
                        const std::string& search);

struct Moderated {
  std::vector<PlayerId> players{};     // Whose standing has changed. The one named is last.
  PlayerId newest_player = kNoPlayer;  // Of the whole server.
};

OrError<Moderated> moderate(Database& database, const std::string& city, const Player& by,
                            const pb::Moderate& request);

}  // namespace borough::server
