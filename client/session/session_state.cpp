#include "client/session/session_state.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "client/session/company_messages.hpp"
#include "client/session/messages.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/link/secrets.hpp"

namespace borough::client {
namespace {

// The session's own requests have ids of their own.
constexpr std::uint64_t kHelloId = 1, kRejoinId = 2, kResyncId = 3;
// The server recognises a resent command among more than this many.
constexpr std::size_t kMaxPendingRequests = 1000;

std::string hello_request(const Link& link, const Identity& identity) {
  pb::Request request;
  request.set_id(kHelloId);
  *request.mutable_hello() = hello_for(link, identity);
  request.mutable_hello()->set_packed_rules(true);
  return request.SerializeAsString();
}

bool is_safe_to_repeat(const pb::Request& request) {
  return !request.has_create() && !request.has_invite() && !request.has_remove() &&
         !request.has_post() && !request.has_point() && !request.has_moderate() &&
         !request.has_checkpoint() && !request.has_remove_checkpoint() && !request.has_fork() &&
         !request.has_roll_back() && !request.has_revert() && !request.has_undelete() &&
         !request.has_rename() && !request.has_unlink() && !request.govern().has_allowance();
}

// Doubles up to a few seconds, with jitter so that a crowd does not come back all at once.
std::chrono::milliseconds retry_delay(int failed_attempts) {
  const std::uint64_t least = std::uint64_t{50} << std::min(failed_attempts, 5);
  return std::chrono::milliseconds(least + random_number() % least);
}

}  // namespace

Session::State::State(Link its_link, const Identity& identity, SessionEvents events,
                      std::shared_ptr<wire::Loop> loop)
    : link(std::move(its_link)), events_(std::move(events)), last_id_(kResyncId) {
  line_.emplace(link, hello_request(link, identity), events_.wake, std::move(loop)).connect({});
}

void Session::State::notify(const auto& callback, const auto& argument) {
  if (line_ && callback) callback(argument);
}

void Session::State::poll() {
  while (auto event = line_ ? line_->take() : std::nullopt) {
    if (auto* task = std::get_if<wire::Task>(&*event))
      (*task)();
    else if (connection == ConnectionState::Failed)
      continue;
    else if (auto* cause = std::get_if<ConnectionFailure>(&*event))
      on_break(std::move(*cause));
    else
      on_message(std::get<std::string>(*event));
  }
}

bool Session::State::wait_until(wire::Clock::time_point deadline) {
  return line_ && wire::Clock::now() < deadline && line_->wait_until(deadline);
}

void Session::State::ask(pb::Request request, pb::Reply::KindCase expected, Handler handler) {
  const std::uint64_t id = ++last_id_;
  request.set_id(id);
  if (connection == ConnectionState::Failed || pending_.size() >= kMaxPendingRequests) {
    const Error error =
        connection == ConnectionState::Failed
            ? Error{ErrorCode::Disconnected, failure.message}
            : Error{ErrorCode::Busy, "too many requests are waiting for the server"};
    line_->defer([this, handler = std::move(handler), error] {
      notify(handler, Outcome(std::unexpected(error)));
    });
    return;
  }
  Pending& pending = pending_[id] = {std::move(request), expected, std::move(handler)};
  if (connection == ConnectionState::Connected) transmit(pending);
}

pb::Request Session::State::about(const std::string& city) const {
  pb::Request request;
  request.set_city(city.empty() && seat_ ? seat_->city : city);
  return request;
}

void Session::State::transmit(Pending& pending) {
  std::string bytes = pending.request.SerializeAsString();
  if (pending.request.has_create() && !server.may_create) {
    fail_soon(pending.request.id(),
              {ErrorCode::Forbidden, "this server does not let you create cities"});
  } else if (bytes.size() > server.limits.message_bytes) {
    fail_soon(pending.request.id(),
              {ErrorCode::OverLimit, fmt::format("the request has {} bytes, and the limit is {}",
                                                 bytes.size(), server.limits.message_bytes)});
  } else {
    pending.sent = true;
    line_->send(std::move(bytes));
  }
}

void Session::State::fail_soon(std::uint64_t id, Error error) {
  line_->defer([this, id, error = std::move(error)] { settle(id, std::unexpected(error)); });
}

void Session::State::settle(std::uint64_t id, const Outcome& outcome) {
  const auto found = pending_.find(id);
  if (found == pending_.end()) return;
  if (outcome && outcome->kind_case() != found->second.expected)
    throw codec::Malformed("a reply is of the wrong kind");
  const Handler handler = std::move(found->second.handler);
  pending_.erase(found);
  notify(handler, outcome);
}

pb::Request Session::State::join_request() const {
  pb::Request request = about("");
  *request.mutable_join() = to_pb(seat_->options);
  return request;
}

void Session::State::join(const std::string& city, const JoinOptions& options,
                          Reply<CityEntry> reply) {
  const std::uint64_t id = last_id_ + 1;
  seat_ = {city, options, id};
  company = {};
  decoder_.keep_only(options.view);
  ask(join_request(), pb::Reply::kJoined, [this, id, reply = std::move(reply)](Outcome outcome) {
    if (!seat_ || seat_->join_id != id) {
      outcome = std::unexpected(Error{ErrorCode::Other, "the city was left before it was joined"});
    } else if (outcome && decoder_.in_step()) {
      entry = from_pb(outcome->joined());
      seat_->city = entry.id;
      seat_->joined = true;
    } else {
      seat_.reset();
      if (outcome) outcome = std::unexpected(Error{ErrorCode::Malformed, "no keyframe came"});
    }
    if (reply)
      reply(outcome ? std::expected<CityEntry, Error>(entry) : std::unexpected(outcome.error()));
  });
}

void Session::State::subscribe(const Subscription& view, Handler handler) {
  decoder_.keep_only(view);
  pb::Request request;
  *request.mutable_view() = to_pb(view);
  ask(request, pb::Reply::kDone,
      [this, view, join_id = seat_ ? seat_->join_id : 0,
       handler = std::move(handler)](const Outcome& outcome) {
        // One that was refused must not spoil the next rejoin.
        if (outcome && seat_ && seat_->join_id == join_id) seat_->options.view = view;
        handler(outcome);
      });
}

void Session::State::leave() {
  seat_.reset();
  pb::Request request;
  request.mutable_leave();
  ask(request, pb::Reply::kDone, {});
}

void Session::State::on_message(const std::string& bytes) {
  ++stats.messages;
  stats.bytes += bytes.size() + wire::framing_bytes(bytes.size());
  try {
    pb::ServerMessage message;
    if (!message.ParseFromString(bytes)) throw codec::Malformed("it is not a ServerMessage");
    switch (message.kind_case()) {
      case pb::ServerMessage::kReply: on_reply(message.reply()); break;
      case pb::ServerMessage::kKeyframe: on_keyframe(message.keyframe()); break;
      case pb::ServerMessage::kDelta: on_delta(message.delta()); break;
      case pb::ServerMessage::kCompany: on_company(message.company()); break;
      case pb::ServerMessage::kLeft: on_left(from_pb(message.left())); break;
      case pb::ServerMessage::KIND_NOT_SET: break;  // From a later version.
    }
  } catch (const codec::Malformed& error) {
    give_up({ConnectStep::Stream, fmt::format("the server sent a bad message: {}", error.what()),
             "Update Borough, or tell the host."});
  }
}

void Session::State::on_reply(const pb::Reply& reply) {
  if (!reply.has_error()) {
    if (reply.id() == kHelloId) on_welcome(reply.welcome());
    if (reply.id() == kRejoinId && city())
      notify(events_.rejoined, entry = from_pb(reply.joined()));
    settle(reply.id(), reply);
    return;
  }
  const Error error = from_pb(reply.error());
  if (reply.id() == kHelloId && error.code == ErrorCode::Storage &&
      connection == ConnectionState::Reconnecting)
    return;  // The server hangs up, and the next attempt may fare better.
  if (reply.id() == kHelloId)
    give_up({ConnectStep::Admit, error.message,
             error.code == ErrorCode::NotAdmitted ? "Ask the host for a link, and copy all of it."
                                                  : ""});
  else if (reply.id() == 0)
    give_up({ConnectStep::Stream, error.message, ""});
  else if (reply.id() == kRejoinId || (reply.id() == kResyncId && error.code != ErrorCode::Invalid))
    on_left(error);
  else
    settle(reply.id(), std::unexpected(error));
}

void Session::State::on_welcome(const pb::Welcome& welcome) {
  if (connection == ConnectionState::Connected) throw codec::Malformed("a second welcome");
  server = from_pb(welcome);
  failed_attempts_ = 0;
  if (city()) rejoin();
  for (auto& [id, pending] : pending_) transmit(pending);
  enter(ConnectionState::Connected);
}

void Session::State::on_keyframe(const pb::Keyframe& keyframe) {
  const Changes changes = decoder_.apply(keyframe, server.rules);
  if (!city()) return;
  ++stats.resyncs;
  notify(events_.city_changed, changes);
}

void Session::State::on_delta(const pb::Delta& delta) {
  if (!city() || !decoder_.in_step()) return;
  const Changes changes = decoder_.apply(delta);
  if (delta.has_view_hash()) ++stats.hashes_checked;
  if (!decoder_.in_step()) {
    pb::Request resync;
    resync.set_id(kResyncId);
    resync.mutable_resync();
    line_->send(resync.SerializeAsString());
  }
  notify(events_.city_changed, changes);
}

void Session::State::on_company(const pb::Company& news) {
  if (!seat_) return;
  const CompanyChanges changes = update(company, news);
  notify(events_.company_changed, changes);
}

void Session::State::rejoin() {
  pb::Request request = join_request();
  request.set_id(kRejoinId);
  line_->send(request.SerializeAsString());
}

void Session::State::on_left(const Error& cause) {
  if (!city()) return;
  if (cause.code == ErrorCode::StandingChanged) {
    rejoin();
    return;
  }
  seat_.reset();
  notify(events_.city_left, cause);
}

void Session::State::on_break(ConnectionFailure cause) {
  if (connection == ConnectionState::Connecting) {
    give_up(std::move(cause));
    return;
  }
  failure = std::move(cause);
  line_->connect(retry_delay(failed_attempts_++));
  std::vector<std::uint64_t> in_doubt;
  for (const auto& [id, pending] : pending_)
    if (pending.sent && !is_safe_to_repeat(pending.request)) in_doubt.push_back(id);
  enter(ConnectionState::Reconnecting);
  for (const std::uint64_t id : in_doubt)
    settle(id, std::unexpected(Error{ErrorCode::Disconnected, failure.message}));
}

void Session::State::give_up(ConnectionFailure cause) {
  failure = std::move(cause);
  line_->hang_up();
  enter(ConnectionState::Failed);
  while (!pending_.empty())
    settle(pending_.begin()->first,
           std::unexpected(Error{ErrorCode::Disconnected, failure.message}));
}

void Session::State::enter(ConnectionState next) {
  if (std::exchange(connection, next) != next) notify(events_.state_changed, next);
}

}  // namespace borough::client
