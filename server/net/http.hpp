#pragma once

#include "server/net/front_page.hpp"
#include "server/telemetry/metrics.hpp"

namespace borough::server {

struct HttpPolicy {
  bool loopback_only = true;  // It listens on loopback, and no proxy stands before it.
  bool behind_proxy = false;
  bool public_metrics = false;
};

// Nothing for the root, which is the page or a WebSocket.
std::optional<wire::HttpResponse> response_to(const wire::HttpRequest& request,
                                              const HttpPolicy& policy, const Metrics& metrics);
void respond(const wire::HttpRequest& request, const HttpPolicy& policy, const Metrics& metrics,
             FrontPage& page, wire::Respond send);

}  // namespace borough::server
