#pragma once

#include <optional>

#include "proto/wire/listener.hpp"
#include "server/telemetry/metrics.hpp"

namespace borough::server {

struct HttpPolicy {
  bool loopback_only = true;  // It listens on loopback, and no proxy stands before it.
  bool behind_proxy = false;
  bool public_metrics = false;
};

// Nothing, if the request may become a WebSocket.
std::optional<wire::HttpResponse> respond(const wire::HttpRequest& request,
                                          const HttpPolicy& policy, const Metrics& metrics);

}  // namespace borough::server
