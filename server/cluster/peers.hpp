#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/wire/listener.hpp"
#include "server/host/host.hpp"
#include "server/store/leases.hpp"

namespace borough::server {

// Both ends of the opening of a relay. It is always TLS, to a key that only the nodes have, and the
// caller then shows a secret that only they know. Both are kept in the database.
class Peers {
 public:
  using ChannelPtr = std::shared_ptr<wire::Channel>;
  struct Caller {
    Player player;
    std::string city;
  };
  // On the loop of that index.
  using OnCall = std::function<void(std::size_t loop, ChannelPtr, const Caller&)>;

  // Listens, or throws an error that names the cause.
  Peers(const Address& address, const std::vector<wire::Loop*>& loops, Store& store, Host& host,
        OnCall on_call);

  // As other nodes reach this one.
  Address address() const;
  void stop() { listener_.reset(); }

  // Call it on the loop. It gives null if that node cannot be reached, or cannot have the city.
  void call(wire::Loop& loop, const NodeRow& node, const Caller& caller,
            std::move_only_function<void(ChannelPtr)> then);

 private:
  void hear_out(wire::Loop& loop, const ChannelPtr& channel,
                const std::function<void(const Caller&)>& then);
  void report(const NodeRow& node, const std::string& cause);

  Store& store_;
  Host& host_;
  std::string secret_, pin_;
  Address address_;
  std::optional<wire::Listener> listener_;
  std::mutex mutex_;
  RateLimit reports_{{1, 1}};  // Under the mutex.
};

}  // namespace borough::server
