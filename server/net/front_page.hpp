#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "proto/wire/listener.hpp"
#include "server/net/requests.hpp"

namespace borough::server {

// The web page of the open cities. However many ask, it is made at most once in two seconds, and
// it wakes no city. Use it from any thread.
class FrontPage {
 public:
  explicit FrontPage(Services& services) : services_(services) {}

  void fetch(wire::Respond respond);
  // The script that keeps the page up to date.
  static wire::HttpResponse script();

 private:
  void publish(const OrError<pb::Lobby>& lobby);

  Services& services_;
  std::mutex mutex_;
  std::optional<wire::HttpResponse> page_;
  wire::Clock::time_point fresh_until_;
  std::vector<wire::Respond> waiting_;
};

}  // namespace borough::server
