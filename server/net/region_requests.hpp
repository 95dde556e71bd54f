#pragma once

#include <string>

#include "server/net/requests.hpp"

namespace borough::server {

// False if the request is not about the city's region.
bool serve_region_request(Services& services, wire::Loop& loop, const Player& player,
                          const std::string& city, const pb::Request& request,
                          const Answer& answer);

}  // namespace borough::server
