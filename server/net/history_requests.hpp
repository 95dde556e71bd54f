#pragma once

#include "server/net/requests.hpp"

namespace borough::server {

// Those about a city's past, and its deletion. False for any other request.
bool serve_history_request(Services& services, wire::Loop& loop, const Player& player,
                           const Standing& who, const std::string& city, const pb::Request& request,
                           const Answer& answer);

// The city is named by its id or name, among the deleted ones that the player owns.
void serve_undelete(Services& services, const Player& player, const std::string& city,
                    const Answer& answer);

}  // namespace borough::server
