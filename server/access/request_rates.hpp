#pragma once

#include "server/access/limits.hpp"
#include "server/access/refusal.hpp"

namespace borough::server {

// How fast one connection may make each kind of request.
class RequestRates {
 public:
  // Counts the request, or refuses it as BUSY.
  OrError<void> admit(pb::Request::KindCase kind, bool by_administrator,
                      RateLimit::Clock::time_point now);

 private:
  RateLimit requests_{limits::kRequests}, orders_{limits::kOrders}, posts_{limits::kPosts},
      inspections_{limits::kInspections}, heavy_requests_{limits::kHeavyRequests},
      looks_back_{limits::kLooksBack};
};

}  // namespace borough::server
