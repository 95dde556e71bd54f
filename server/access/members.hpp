#pragma once

#include <string>
#include <vector>

#include "server/access/players.hpp"

// Those whom a city knows, whether or not they are in it now.
namespace borough::server {

void add_owner(Database& database, const std::string& city, PlayerId player);
// So that the owner can still promote or ban one who came in uninvited, and has left.
void remember_newcomer(Database& database, const std::string& city, PlayerId player);

// Those with `search` in their name, or as their number.
pb::People list_members(Database& database, const std::string& city, const std::string& search);

// Returns the players whose standing has changed.
OrError<std::vector<PlayerId>> moderate(Database& database, const std::string& city,
                                        const Player& by, const pb::Moderate& request);

}  // namespace borough::server
