#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "server/net/outbox.hpp"
#include "server/net/replies.hpp"
#include "server/store/tenure.hpp"

namespace borough::server {

// Carries one player's requests about one city to the node that runs it, and brings back the
// replies and the stream. It knows no kind of request but join. Use it on the conversation's loop.
class Relay : public std::enable_shared_from_this<Relay> {
 public:
  struct Events {
    // False if the player has no room for more, until resume().
    std::function<bool(wire::Bytes)> stream;
    // With a seat in it, or a request that may or may not have taken effect.
    std::function<void()> broken;
  };

  Relay(std::shared_ptr<wire::Channel> channel, NodeId its_node, std::string its_city,
        Events events);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  void start(Metrics& metrics);
  void send(pb::Request request, const Answer& answer);
  void resume();
  // It streams no more and takes no more, but what is under way is still answered.
  void retire();
  // For when its node is known to be gone.
  void cut();

  bool seated() const { return seated_; }
  bool retired() const { return retired_; }
  bool idle() const { return !seated_ && awaited_.empty(); }

  const NodeId node;
  const std::string city;

 private:
  void read();
  void on_message(std::string_view bytes);

  std::shared_ptr<wire::Channel> channel_;
  std::shared_ptr<Outbox> outbox_;
  Events events_;
  std::map<std::uint64_t, Answer> awaited_;  // By ids of its own, since a player's may repeat.
  std::uint64_t last_id_ = 0, join_id_ = 0;
  bool seated_ = false, retired_ = false, paused_ = false;
};

}  // namespace borough::server
