#pragma once

#include <cstdint>
#include <string>

#include "server/access/players.hpp"

// The cities that a player may see, as they are stored. To that player the others do not exist.
namespace borough::server {

// Only its owner sees a deleted city.
enum class Shelf : std::uint8_t { Living, Deleted };

// By id, or else by name, which must then be of one city alone.
OrError<pb::CityEntry> find_city(Database& database, const Player& player,
                                 const std::string& id_or_name, Shelf shelf = Shelf::Living);
pb::Lobby list_cities(Database& database, const Player& player, const pb::List& query);

// Whether that role in a city allows a request about it.
OrError<void> permit(pb::Request::KindCase request, pb::Role role);

}  // namespace borough::server
