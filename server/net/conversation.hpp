#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/access/request_rates.hpp"
#include "server/net/outbox.hpp"
#include "server/net/requests.hpp"

namespace borough::server {

class Router;
class Seat;

// One WebSocket from hello to goodbye. It lives on one loop, whose Server owns it; other threads
// hold only weak pointers, which they lock on that loop.
//
// Requests take effect in the order sent: the next is read when the last is answered, except that
// orders for a city go on without waiting for the disk.
class Conversation : public std::enable_shared_from_this<Conversation> {
 public:
  Conversation(Services& services, wire::Loop& loop, std::shared_ptr<wire::Channel> channel,
               std::function<void(const std::shared_ptr<Conversation>&)> ended);

  void start();
  // For a player whom another node has let in, and relays to a city here.
  void start_relayed(const Player& player, const std::string& city);
  // Closes if the node's term has lapsed since the player came, since nothing can be promised.
  void check_term();
  // Sends what waits and says goodbye, or gives up after a while.
  void close();
  void end();

 private:
  // Wraps a member for a callback that may come after the end.
  auto guarded(auto member) {
    return [weak = weak_from_this(), member = std::move(member)](auto&&... arguments) mutable {
      if (const auto self = weak.lock(); self && self->ended_)
        std::invoke(member, *self, std::forward<decltype(arguments)>(arguments)...);
    };
  }

  // Thousands may arrive at once, and must make no frame late.
  auto as_chore(auto then) {
    return [&loop = loop_, then = std::move(then)](auto argument) {
      loop.post_chore(
          [then = then, argument = std::move(argument)]() mutable { then(std::move(argument)); });
    };
  }

  void read_if_ready();
  void on_read(const std::expected<std::string_view, wire::ReadFailure>& message);
  void dispatch(pb::Request request, const Answer& answer);
  void greet(const pb::Request& request);
  void turn_away(std::uint64_t id, const pb::Error& cause);
  void look_up_city(const pb::Request& request, const Answer& answer);
  void in_city(const pb::CityEntry& city, const pb::Request& request, const Answer& answer);
  void join(pb::CityEntry city, const pb::Request& request, const Answer& answer);
  void leave();

  // With several nodes. The two that return true have taken the request over.
  void enter_term();
  bool must_start_over(const OrError<pb::Reply>& outcome) const;
  bool relay_to_seat(const pb::Request& request, const Answer& answer);
  bool route(const std::string& city, const pb::Request& request, const Answer& answer);
  void go_on_after(const pb::Request& request);

  void on_drained();
  Answer answer_to(std::uint64_t id);
  void send_reply(std::uint64_t id, OrError<pb::Reply> outcome);
  void fail(std::uint64_t id, const std::unexpected<pb::Error>& error);

  Services& services_;
  wire::Loop& loop_;
  std::shared_ptr<wire::Channel> channel_;
  std::function<void(const std::shared_ptr<Conversation>&)> ended_;  // Empty once called.
  std::shared_ptr<Outbox> outbox_;
  wire::Timer deadline_;
  RequestRates rates_;
  std::optional<Player> player_;
  std::shared_ptr<Seat> seat_;
  std::optional<NodeId> term_;
  std::shared_ptr<Router> router_;  // Null on a single server, and for a player who is relayed.
  std::string found_here_;  // The city of the next request, which need not be looked for again.
  wire::Clock::time_point looked_up_at_;
  int unanswered_ = 0;
  bool reading_ = false, awaiting_answers_ = false, closing_ = false;
};

}  // namespace borough::server
