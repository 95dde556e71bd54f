// How a conversation on one of several nodes reaches a city that runs on another.
#include <utility>

#include "server/net/conversation.hpp"
#include "server/net/router.hpp"

namespace borough::server {

void Conversation::start_relayed(const Player& player, const std::string& city) {
  player_ = player;
  found_here_ = city;
  term_ = services_.store.tenure()->node();
  start();
  deadline_.cancel();
}

void Conversation::enter_term() {
  if (services_.node == nullptr) return;
  term_ = services_.store.tenure()->node();
  const auto stream = [weak = weak_from_this()](wire::Bytes message) {
    const auto self = weak.lock();
    if (self) self->outbox_->send(std::move(message));
    return self && !self->outbox_->full();
  };
  router_ = std::make_shared<Router>(services_, loop_, player_.value(),
                                     Relay::Events{stream, guarded(&Conversation::close)});
}

void Conversation::check_term() {
  if (must_start_over({})) close();
}

// A client that loses its connection comes back, joins again and repeats its unanswered orders,
// which apply once. So that is the answer to whatever is in doubt.
bool Conversation::must_start_over(const OrError<pb::Reply>& outcome) const {
  return term_ && (*term_ == kNoNode || *term_ != services_.store.tenure()->node() ||
                   (!outcome && has_moved(outcome.error())));
}

bool Conversation::relay_to_seat(const pb::Request& request, const Answer& answer) {
  Relay* seat = router_ ? router_->seat() : nullptr;
  if (seat == nullptr) return false;
  const bool about_stream = request.has_view() || request.has_resync();
  if (!about_stream && !request.city().empty() && request.city() != seat->city) return false;
  seat->send(request, answer);
  go_on_after(request);
  return true;
}

bool Conversation::route(const std::string& city, const pb::Request& request,
                         const Answer& answer) {
  if (std::exchange(found_here_, {}) == city || services_.store.tenure()->holds(city)) return false;
  if (!router_) {
    answer(std::unexpected(city_moved()));
    return true;
  }
  router_->route(city, request, answer,
                 guarded([city, request, answer](Conversation& self, Router::Outcome outcome) {
                   if (outcome == Router::Outcome::Relayed) {
                     self.go_on_after(request);
                     return;
                   }
                   // The player's standing may have changed on the node that had the city before.
                   pb::Request again = request;
                   again.set_city(self.found_here_ = city);
                   self.look_up_city(again, answer);
                 }));
  return true;
}

}  // namespace borough::server
