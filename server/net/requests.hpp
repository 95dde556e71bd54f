#pragma once

#include <mutex>
#include <string>

#include "proto/link/link.hpp"
#include "server/host/host.hpp"
#include "server/net/replies.hpp"

// The requests that need nothing of the connection on which they came.
namespace borough::server {

class Node;

struct Services {
  Store& store;
  Host& host;
  Metrics& metrics;
  FoundingRules founding;
  Link link{};           // To this server, with no key.
  Node* node = nullptr;  // Null on a single server.
  std::mutex mutex{};
  RateLimit bad_keys{limits::kBadKeys};  // Under the mutex.
};

pb::Reply welcome(const Player& player, const Link& server, bool with_packed_rules);
std::size_t max_request_bytes(const Player& player);

// List, create and undelete.
void serve_lobby_request(Services& services, const Player& player, pb::Request request,
                         const Answer& answer);
// All those about one city, except join. The player's role has been checked.
void serve_city_request(Services& services, wire::Loop& loop, const Player& player,
                        const Standing& who, const std::string& city, const pb::Request& request,
                        const Answer& answer);

}  // namespace borough::server
