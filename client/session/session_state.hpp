#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "client/session/line.hpp"
#include "client/session/session.hpp"
#include "client/session/stream_decoder.hpp"
#include "proto/session.pb.h"

namespace borough::client {

// The conversation behind a Session. It is shared, so that it outlives a Session that one of its
// own callbacks destroys.
class Session::State {
 public:
  using Outcome = std::expected<pb::Reply, Error>;
  using Handler = std::function<void(const Outcome&)>;

  State(Link its_link, const Identity& identity, SessionEvents events,
        std::shared_ptr<wire::Loop> loop);

  void poll();
  bool wait_until(wire::Clock::time_point deadline);
  void abandon() { line_.reset(); }

  // The reply must be of the kind expected, or an error.
  void ask(pb::Request request, pb::Reply::KindCase expected, Handler handler);
  // A request about a city. An empty name is fixed now, in case it is sent again later.
  pb::Request about(const std::string& city) const;

  void join(const std::string& city, const JoinOptions& options, Reply<CityEntry> reply);
  void subscribe(const Subscription& view, Handler handler);
  void leave();
  const Replica* city() const { return seat_ && seat_->joined ? &decoder_.replica() : nullptr; }

  const Link link;
  ConnectionState connection = ConnectionState::Connecting;
  ConnectionFailure failure;
  ServerInfo server;
  StreamStats stats;
  CityEntry entry;
  Company company;

 private:
  struct Pending {
    pb::Request request;
    pb::Reply::KindCase expected;
    Handler handler;
    bool sent = false;
  };
  struct Seat {
    std::string city;
    JoinOptions options;
    std::uint64_t join_id = 0;
    bool joined = false;
  };

  void transmit(Pending& pending);
  void fail_soon(std::uint64_t id, Error error);
  void settle(std::uint64_t id, const Outcome& outcome);
  pb::Request join_request() const;

  void on_message(const std::string& bytes);
  void on_reply(const pb::Reply& reply);
  void on_welcome(const pb::Welcome& welcome);
  void on_keyframe(const pb::Keyframe& keyframe);
  void on_delta(const pb::Delta& delta);
  void on_company(const pb::Company& news);
  void rejoin();
  void on_left(const Error& cause);
  void on_break(ConnectionFailure cause);
  void give_up(ConnectionFailure cause);
  void enter(ConnectionState next);
  void notify(const auto& callback, const auto& argument);

  SessionEvents events_;
  std::map<std::uint64_t, Pending> pending_;
  std::uint64_t last_id_;
  std::optional<Seat> seat_;
  StreamDecoder decoder_;
  int failed_attempts_ = 0;
  std::optional<Line> line_;  // Empty once the Session is gone.
};

}  // namespace borough::client
