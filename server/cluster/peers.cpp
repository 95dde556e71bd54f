#include "server/cluster/peers.hpp"

#include <utility>

#include <fmt/format.h>

#include "proto/link/secrets.hpp"
#include "proto/wire/dial.hpp"
#include "proto/wire/tls.hpp"
#include "server/cluster/relay.pb.h"
#include "server/store/settings.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

constexpr std::size_t kIntroductionBytes = 1024, kNodeSecretBytes = 32;

wire::Bytes introduce(const Peers::Caller& caller, NodeId node, const std::string& secret) {
  pb::Introduction message;
  message.set_secret(secret);
  message.set_node(node);
  message.set_city(caller.city);
  message.set_player(caller.player.id);
  message.set_name(caller.player.name);
  message.set_administrator(caller.player.administrator);
  message.set_may_create(caller.player.may_create);
  message.set_only_watches(caller.player.only_watches);
  return std::make_shared<const std::string>(message.SerializeAsString());
}

Peers::Caller caller_in(const pb::Introduction& message) {
  return {{message.player(), message.name(), message.administrator(), message.may_create(),
           message.only_watches()},
          message.city()};
}

void welcome_caller(const Peers::ChannelPtr& channel, wire::Task then) {
  channel->write(std::make_shared<const std::string>(),
                 [then = std::move(then)](bool written) mutable {
                   if (written) then();
                 });
}

}  // namespace

Peers::Peers(const Address& address, const std::vector<wire::Loop*>& loops, Store& store,
             Host& host, OnCall on_call)
    : store_(store), host_(host) {
  std::string identity;
  store.wait([&](Database& db) {
    identity = setting(db, "node_tls_identity", wire::make_tls_identity);
    secret_ = setting(db, "node_secret", [] { return random_bytes(kNodeSecretBytes); });
  });
  pin_ = wire::pin_of(identity);
  wire::Listener& listener = listener_.emplace(wire::ListenerOptions{
      .address = address,
      .tls_identity = identity,
      .loops = loops,
      .max_connections = limits::kConnections,
      .max_handshakes = limits::kHandshakes,
      .reserve = {limits::kPlacesInReserve, limits::kReserveForEachAddress},
      .respond =
          [](const wire::HttpRequest& request, wire::Respond send) {
            if (request.upgrade)
              send(std::nullopt);
            else
              send(wire::HttpResponse{404, "This port is for Borough's nodes alone.\n"});
          },
      .opened =
          [this, loops, on_call = std::move(on_call)](std::size_t loop, const ChannelPtr& channel) {
            hear_out(*loops[loop], channel,
                     [on_call, loop, channel](const Caller& who) { on_call(loop, channel, who); });
          }});
  address_ = listener.address();
  if (address_.host == "0.0.0.0" || address_.host == "::") address_.host = wire::own_host();
  listener.start();
}

Address Peers::address() const { return address_; }

void Peers::hear_out(wire::Loop& loop, const ChannelPtr& channel,
                     const std::function<void(const Caller&)>& then) {
  auto deadline = std::make_unique<wire::Timer>(loop);
  deadline->after(limits::kTimeForHello, [channel] { channel->abort(); });
  channel->read(kIntroductionBytes, [this, &loop, channel, then,
                                     deadline = std::move(deadline)](const auto& bytes) {
    pb::Introduction message;
    // Hashes are compared, so that the time taken tells nothing of the secret.
    if (!bytes || !message.ParseFromArray(bytes->data(), static_cast<int>(bytes->size())) ||
        sha256(message.secret()) != sha256(secret_) || message.node() != store_.tenure()->node()) {
      channel->abort();
      return;
    }
    host_.take_up(message.city(), loop, [channel, then, caller = caller_in(message)](bool here) {
      if (here)
        welcome_caller(channel, [then, caller] { then(caller); });
      else
        channel->abort();
    });
  });
}

void Peers::call(wire::Loop& loop, const NodeRow& node, const Caller& caller,
                 std::move_only_function<void(ChannelPtr)> then) {
  wire::dial(loop, parse_address(node.address).value_or(Address{}), pin_,
             [this, node, introduction = introduce(caller, node.id, secret_),
              then = std::move(then)](const auto& dialled) mutable {
               if (!dialled) {
                 report(node, dialled.error().cause);
                 then(nullptr);
                 return;
               }
               const ChannelPtr& channel = *dialled;
               channel->write(introduction, [](bool /*written_or_noticed_by_the_read*/) {});
               channel->read(0, [channel, then = std::move(then)](const auto& welcome) mutable {
                 if (!welcome) channel->abort();
                 then(welcome ? channel : nullptr);
               });
             });
}

void Peers::report(const NodeRow& node, const std::string& cause) {
  const std::scoped_lock lock(mutex_);
  if (reports_.allows(wire::Clock::now()))
    log_warning(fmt::format("cannot reach node {} at {}: {}", node.id, node.address, cause));
}

}  // namespace borough::server
