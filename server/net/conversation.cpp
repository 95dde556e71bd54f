#include "server/net/conversation.hpp"

#include <utility>

#include <fmt/format.h>

#include "proto/codec/protocol.hpp"
#include "proto/codec/text.hpp"
#include "server/access/directory.hpp"
#include "server/access/limits.hpp"
#include "server/access/members.hpp"
#include "server/net/router.hpp"
#include "server/net/seat.hpp"

namespace borough::server {
namespace {

Standing standing_in(const pb::CityEntry& city, const Player& player, bool spectating = false) {
  return {player.id,       player.name,  spectating ? pb::SPECTATOR : city.role(),
          city.newcomer(), city.muted(), player.administrator};
}

// These are about the city joined, and are made in the role in which it was joined.
bool needs_seat(const pb::Request& request) {
  return request.has_point() || request.has_post() || request.has_unmark() || request.has_vote();
}

}  // namespace

Conversation::Conversation(Services& services, wire::Loop& loop,
                           std::shared_ptr<wire::Channel> channel,
                           std::function<void(const std::shared_ptr<Conversation>&)> ended)
    : services_(services),
      loop_(loop),
      channel_(std::move(channel)),
      ended_(std::move(ended)),
      deadline_(loop) {}

void Conversation::start() {
  services_.metrics.add(Level::Connections, 1);
  outbox_ = std::make_shared<Outbox>(
      channel_, services_.metrics,
      Outbox::Events{guarded(&Conversation::on_drained), guarded(&Conversation::end)});
  deadline_.after(limits::kTimeForHello, [this] {
    fail(0, refuse(pb::Error::OVER_LIMIT,
                   fmt::format("no hello came in {} seconds", limits::kTimeForHello.count())));
  });
  read_if_ready();
}

void Conversation::close() {
  constexpr std::chrono::seconds kTimeForGoodbye{5};
  if (std::exchange(closing_, true)) return;
  leave();
  router_.reset();
  outbox_->close();
  deadline_.after(kTimeForGoodbye, guarded(&Conversation::end));
}

void Conversation::end() {
  if (!ended_) return;
  leave();
  router_.reset();
  channel_->abort();
  services_.metrics.add(Level::Connections, -1);
  std::exchange(ended_, nullptr)(shared_from_this());
}

void Conversation::read_if_ready() {
  if (unanswered_ == 0) awaiting_answers_ = false;
  if (reading_ || awaiting_answers_ || closing_ || outbox_->full() ||
      unanswered_ >= limits::kUnansweredPerConnection)
    return;
  reading_ = true;
  channel_->read(max_request_bytes(player_.value_or(Player{})), guarded(&Conversation::on_read));
}

void Conversation::on_read(const std::expected<std::string_view, wire::ReadFailure>& message) {
  using Cause = wire::ReadFailure::Cause;
  reading_ = false;
  if (closing_) return;
  pb::Request request;
  if (!message && message.error().cause == Cause::Closed) {
    end();
  } else if (!message) {
    const bool too_large = message.error().cause == Cause::TooLarge;
    fail(0,
         refuse(too_large ? pb::Error::OVER_LIMIT : pb::Error::MALFORMED, message.error().message));
  } else if (!request.ParseFromArray(message->data(), static_cast<int>(message->size()))) {
    fail(0, refuse(pb::Error::MALFORMED, "a message is not a protobuf Request with UTF-8 text"));
  } else if (request.id() == 0) {
    fail(0, refuse(pb::Error::MALFORMED, "a request has no id"));
  } else if (!player_) {
    greet(request);
  } else {
    awaiting_answers_ = true;
    const Answer answer = answer_to(request.id());
    if (message->size() > limits::kMessageBytes && !request.has_create())
      answer(refuse(pb::Error::OVER_LIMIT,
                    fmt::format("only a request to create a city may be larger than {} bytes",
                                limits::kMessageBytes)));
    else if (const auto in_time =
                 rates_.admit(request.kind_case(), player_->administrator, wire::Clock::now());
             !in_time)
      answer(std::unexpected(in_time.error()));
    else
      dispatch(std::move(request), answer);
  }
}

void Conversation::greet(const pb::Request& request) {
  deadline_.cancel();
  if (!request.has_hello()) {
    fail(request.id(), refuse(pb::Error::MALFORMED, "the first request must be a hello"));
    return;
  }
  if (request.hello().version() < codec::kProtocolVersion) {
    fail(request.id(), refuse(pb::Error::UNSUPPORTED,
                              fmt::format("this server speaks protocol version {}, and not {}",
                                          codec::kProtocolVersion, request.hello().version())));
    return;
  }
  services_.store.write(
      loop_,
      [hello = request.hello(), founding = services_.founding](Database& db) {
        return admit(db, hello, founding);
      },
      as_chore(guarded([id = request.id(), packed = request.hello().packed_rules()](
                           Conversation& self, auto outcome) {
        const auto player = flatten(std::move(outcome));
        if (!player) {
          self.turn_away(id, player.error());
          return;
        }
        self.player_ = *player;
        self.enter_term();
        self.send_reply(id, welcome(*player, self.services_.link, packed));
        self.read_if_ready();
      })));
}

// A flood of bad keys is slowed down. A good key never waits, whatever its neighbours send.
void Conversation::turn_away(std::uint64_t id, const pb::Error& cause) {
  std::unique_lock lock(services_.mutex);
  const bool flood =
      cause.code() == pb::Error::NOT_ADMITTED && !services_.bad_keys.allows(wire::Clock::now());
  lock.unlock();
  if (!flood) {
    fail(id, std::unexpected(cause));
    return;
  }
  deadline_.after(limits::kPauseAfterBadKeys, [this, id, cause] {
    fail(id, refuse(pb::Error::OVER_LIMIT,
                    "too many bad keys are being tried, and " + cause.message()));
  });
}

void Conversation::dispatch(pb::Request request, const Answer& answer) {
  switch (request.kind_case()) {
    case pb::Request::KIND_NOT_SET:
      answer(refuse(pb::Error::UNSUPPORTED, "this server does not know that kind of request"));
      return;
    case pb::Request::kHello: answer(refuse(pb::Error::INVALID, "hello is said once")); return;
    case pb::Request::kList:
    case pb::Request::kUndelete:
    case pb::Request::kCreate:
      serve_lobby_request(services_, *player_, std::move(request), answer);
      return;
    case pb::Request::kLeave:
      leave();
      answer(done());
      return;
    case pb::Request::kView:
    case pb::Request::kResync:
      if (relay_to_seat(request, answer)) return;
      if (seat_)
        seat_->adjust(request, answer);
      else
        answer(refuse(pb::Error::INVALID, "no city is joined"));
      return;
    case pb::Request::kJoin: leave(); break;
    default: break;
  }
  if (relay_to_seat(request, answer)) return;
  if (seat_ && (request.city().empty() || request.city() == seat_->city.id())) {
    in_city(seat_->city, request, answer);
  } else if (needs_seat(request)) {
    answer(refuse(pb::Error::INVALID, "that is done in a city that has been joined"));
  } else if (request.has_join()) {
    as_chore(guarded([answer](Conversation& self, const pb::Request& joining) {
      self.look_up_city(joining, answer);
    }))(std::move(request));
  } else {
    look_up_city(request, answer);
  }
}

void Conversation::look_up_city(const pb::Request& request, const Answer& answer) {
  looked_up_at_ = wire::Clock::now();
  const auto look_up = [player = *player_, name = request.city()](Database& db) {
    return find_city(db, player, name);
  };
  const auto then = guarded([request, answer](Conversation& self, auto outcome) {
    if (const auto city = flatten(std::move(outcome)))
      self.in_city(*city, request, answer);
    else
      answer(std::unexpected(city.error()));
  });
  if (player_->administrator || (!request.has_join() && !request.has_order())) {
    services_.store.read(loop_, look_up, then);
    return;
  }
  services_.store.write(
      loop_,
      [look_up, player = player_->id](Database& db) {
        auto city = look_up(db);
        if (city && city->newcomer()) remember_newcomer(db, city->id(), player);
        return city;
      },
      then);
}

void Conversation::in_city(const pb::CityEntry& city, const pb::Request& request,
                           const Answer& answer) {
  // One who chose to spectate gives no orders, but keeps the rest of their role.
  const bool as_seated =
      (request.has_order() || needs_seat(request)) && seat_ && seat_->city.id() == city.id();
  const Standing who = as_seated ? seat_->who : standing_in(city, *player_);
  if (const auto allowed = permit(request.kind_case(), who.role); !allowed) {
    answer(std::unexpected(allowed.error()));
    return;
  }
  if (term_ && route(city.id(), request, answer)) return;
  if (request.has_join()) {
    join(city, request, answer);
  } else {
    serve_city_request(services_, loop_, *player_, who, city.id(), request, answer);
    go_on_after(request);
  }
}

void Conversation::go_on_after(const pb::Request& request) {
  if (request.has_order()) awaiting_answers_ = false;
  read_if_ready();
}

void Conversation::join(pb::CityEntry city, const pb::Request& request, const Answer& answer) {
  if (closing_) return;
  Shard& shard = services_.host.shard_of(city.id());
  Standing who = standing_in(city, *player_, request.join().spectate());
  seat_ = std::make_shared<Seat>(loop_, std::move(who), std::move(city), shard, outbox_,
                                 guarded([](Conversation& self) { self.seat_.reset(); }));
  seat_->take(request.join().view(), looked_up_at_, answer,
              guarded([request, answer](Conversation& self) { self.dispatch(request, answer); }));
}

void Conversation::leave() {
  if (router_) router_->leave();
  if (seat_) std::exchange(seat_, nullptr)->leave();
}

void Conversation::on_drained() {
  if (router_) router_->resume();
  if (seat_) seat_->catch_up();
  read_if_ready();
}

Answer Conversation::answer_to(std::uint64_t id) {
  ++unanswered_;
  const auto deliver = guarded([id](Conversation& self, OrError<pb::Reply> outcome) {
    --self.unanswered_;
    self.send_reply(id, std::move(outcome));
    self.read_if_ready();
  });
  return [&loop = loop_, deliver](OrError<pb::Reply> outcome) {
    loop.post([deliver = deliver, outcome = std::move(outcome)]() mutable {
      deliver(std::move(outcome));
    });
  };
}

void Conversation::send_reply(std::uint64_t id, OrError<pb::Reply> outcome) {
  if (must_start_over(outcome)) close();
  pb::ServerMessage message;
  pb::Reply& reply = *message.mutable_reply();
  if (outcome) {
    reply = std::move(*outcome);
  } else {
    services_.metrics.add(Total::Refusals);
    *reply.mutable_error() = outcome.error();
    // It may quote a file, or text cut short.
    reply.mutable_error()->set_message(codec::valid_utf8(outcome.error().message()));
  }
  reply.set_id(id);
  outbox_->send(std::make_shared<const std::string>(message.SerializeAsString()));
}

void Conversation::fail(std::uint64_t id, const std::unexpected<pb::Error>& error) {
  send_reply(id, error);
  close();
}

}  // namespace borough::server
