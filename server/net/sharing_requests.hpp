#pragma once

#include "server/net/requests.hpp"

// The requests about who is in a city. The player's role has been checked.
namespace borough::server {

// Invitations, members and moderation. False if it is none of those.
bool serve_owner_request(Services& services, wire::Loop& loop, const Player& player,
                         const std::string& city, const pb::Request& request, const Answer& answer);

// Cursors, posts, votes and the owner's rules. False if it is none of those.
bool serve_company_request(LiveCity& city, const Standing& who, const pb::Request& request,
                           const Answer& answer);

}  // namespace borough::server
