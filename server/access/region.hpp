#pragma once

#include <string>

#include "server/access/players.hpp"

// Links between cities, which need the consent of both owners.
namespace borough::server {

// The cities that links lead to from this one, as far as the player may see, and its offers.
pb::Region describe_region(Database& database, const Player& player, const std::string& city,
                           bool thumbnails);

// These are for the city's owner, and return the neighbour's id.
// Offers a link, or accepts one. A player who owns both cities consents for both.
OrError<std::string> link_to(Database& database, const Player& player, const std::string& city,
                             const pb::Neighbour& wanted);
// Ends a link, withdraws an offer or declines one.
OrError<std::string> unlink_from(Database& database, const Player& player, const std::string& city,
                                 const pb::Neighbour& unwanted);

}  // namespace borough::server
