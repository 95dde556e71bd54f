#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/relay.hpp"
#include "server/net/requests.hpp"

namespace borough::server {

struct NodeRow;

// Finds the node of each city that one conversation asks about, and keeps its relays. A city that
// no node has goes to the least loaded. Use it on the conversation's loop.
class Router : public std::enable_shared_from_this<Router> {
 public:
  enum class Outcome : std::uint8_t { Relayed, Here };

  Router(Services& services, wire::Loop& loop, Player player, Relay::Events events);

  // One at a time. It waits for a dead node's cities to be taken over. If it gives up it answers,
  // and `then` is not called.
  void route(const std::string& city, const pb::Request& request, const Answer& answer,
             std::function<void(Outcome)> then);

  // Null unless the city joined is on another node.
  Relay* seat() const;
  void leave() const;
  void resume();

 private:
  struct Errand {
    std::string city;
    pb::Request request;
    Answer answer;
    std::function<void(Outcome)> then;
    wire::Clock::time_point deadline;
  };

  // Wraps a step of the present attempt, for a callback that may come after it.
  auto step(auto member) {
    return [weak = weak_from_this(), attempt = attempt_, member](auto&&... arguments) {
      if (const auto self = weak.lock(); self && self->attempt_ == attempt)
        std::invoke(member, *self, std::forward<decltype(arguments)>(arguments)...);
    };
  }

  void locate();
  void approach(const NodeRow& node);
  void finish(Relay* relay);
  void try_again();
  void keep_watch();

  Services& services_;
  wire::Loop& loop_;
  Player player_;
  Relay::Events events_;
  std::vector<std::shared_ptr<Relay>> relays_;
  Errand errand_;
  std::uint64_t attempt_ = 0;
  int failures_ = 0;
  NodeId calling_ = kNoNode;
  wire::Timer pause_, watch_;
};

}  // namespace borough::server
