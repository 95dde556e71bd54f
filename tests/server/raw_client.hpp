#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/link/link.hpp"
#include "proto/session.pb.h"
#include "proto/wire/channel.hpp"
#include "proto/wire/loop.hpp"

namespace borough::test {

// Speaks the protocol message by message. It reads ahead, and so answers pings however long it
// idles.
class RawClient {
 public:
  explicit RawClient(const Link& link);
  RawClient(const RawClient&) = delete;
  RawClient& operator=(const RawClient&) = delete;
  ~RawClient() { loop_.stop(); }

  // From now on it reads only in receive().
  void stall();

  void send(const std::string& bytes);
  // Nothing, once the server has hung up.
  std::optional<pb::ServerMessage> receive();
  // What is streamed meanwhile is kept in `stream`.
  pb::Reply ask(pb::Request request);

  // Each secret is a player.
  pb::Reply hello(const std::string& secret = "the first player's secret");
  // Flat, paused and rich. Returns its id.
  std::string create(const std::string& name, int side = 32);
  pb::Reply join(const std::string& city);
  Link invite(const std::string& city, pb::Role role);

  std::vector<pb::ServerMessage> stream;
  std::size_t bytes_received = 0;

 private:
  void pass_on_and_read();

  Link link_;
  wire::Loop loop_;
  std::shared_ptr<wire::Channel> channel_;
  std::uint64_t last_id_ = 0;

  // These belong to the loop.
  std::deque<std::string> arrived_;
  std::function<void(std::optional<std::string>)> waiting_;
  bool reading_ = false, stalled_ = false, closed_ = false;
};

// Sends these bytes to a server of the test's own, and returns the response. With more to send
// after an upgrade, it then only listens, and returns all that came before the server hung up.
std::string http_exchange(const Address& address, const std::string& request,
                          std::string after_upgrade = {});
std::string http_get(const Address& address, const std::string& path);

}  // namespace borough::test
