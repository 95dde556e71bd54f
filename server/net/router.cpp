#include "server/net/router.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/cluster/node.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kTimeToFindACity{30}, kWatchInterval{1};
constexpr std::chrono::milliseconds kFirstPause{10}, kLongestPause{500};

}  // namespace

Router::Router(Services& services, wire::Loop& loop, Player player, Relay::Events events)
    : services_(services),
      loop_(loop),
      player_(std::move(player)),
      events_(std::move(events)),
      pause_(loop),
      watch_(loop) {}

void Router::route(const std::string& city, const pb::Request& request, const Answer& answer,
                   std::function<void(Outcome)> then) {
  errand_ = {city, request, answer, std::move(then), wire::Clock::now() + kTimeToFindACity};
  failures_ = 0;
  locate();
}

Relay* Router::seat() const {
  const auto found = std::ranges::find_if(relays_, &Relay::seated);
  return found == relays_.end() ? nullptr : found->get();
}

void Router::leave() const {
  if (Relay* relay = seat()) relay->retire();
}

void Router::resume() {
  for (const auto& relay : relays_) relay->resume();
}

void Router::locate() {
  std::erase_if(relays_, [this](const auto& relay) {
    return relay->idle() && (relay->retired() || relay->city != errand_.city);
  });
  if (const auto open = std::ranges::find(relays_, errand_.city, &Relay::city);
      open != relays_.end()) {
    // A new relay could overtake the last orders in a retired one.
    if ((*open)->retired())
      try_again();
    else
      finish(open->get());
    return;
  }
  services_.store.read(
      loop_, [city = errand_.city](Database& db) { return holder_of(db, city); },
      step([](Router& self, const auto& holder) {
        Node& own = *self.services_.node;
        auto node = holder.value_or(std::nullopt);
        if (holder && !node) node = own.roster().place_city(own.tenure().node());
        if (node)
          self.approach(*node);
        else
          self.try_again();
      }));
}

void Router::approach(const NodeRow& node) {
  if (node.id == services_.node->tenure().node()) {
    services_.host.take_up(errand_.city, loop_, step([](Router& self, bool here) {
                             if (here)
                               self.finish(nullptr);
                             else
                               self.try_again();
                           }));
    return;
  }
  calling_ = node.id;
  keep_watch();
  services_.node->peers().call(loop_, node, {player_, errand_.city},
                               step([](Router& self, const Peers::ChannelPtr& channel) {
                                 if (!channel) {
                                   self.try_again();
                                   return;
                                 }
                                 const auto relay = std::make_shared<Relay>(
                                     channel, self.calling_, self.errand_.city, self.events_);
                                 self.relays_.push_back(relay);
                                 relay->start(self.services_.metrics);
                                 self.finish(relay.get());
                               }));
}

void Router::finish(Relay* relay) {
  calling_ = kNoNode;
  Errand errand = std::exchange(errand_, {});
  if (relay != nullptr) relay->send(std::move(errand.request), errand.answer);
  errand.then(relay != nullptr ? Outcome::Relayed : Outcome::Here);
}

void Router::try_again() {
  ++attempt_;
  calling_ = kNoNode;
  if (wire::Clock::now() < errand_.deadline) {
    pause_.after(std::min(kFirstPause * (1 << std::min(failures_++, 6)), kLongestPause),
                 [this] { locate(); });
    return;
  }
  std::exchange(errand_, {})
      .answer(refuse(pb::Error::BUSY,
                     fmt::format("the node that runs the city has not answered for {} seconds",
                                 kTimeToFindACity.count())));
}

// A node that has only stopped dead closes no connection.
void Router::keep_watch() {
  watch_.after(kWatchInterval, [this] {
    const auto self = shared_from_this();  // A broken relay ends the conversation.
    const Roster& roster = services_.node->roster();
    if (calling_ != kNoNode && roster.is_gone(calling_)) try_again();
    for (const auto& relay : relays_)
      if (roster.is_gone(relay->node)) relay->cut();
    std::erase_if(relays_, [](const auto& relay) { return relay->idle(); });
    if (calling_ != kNoNode || !relays_.empty()) keep_watch();
  });
}

}  // namespace borough::server
