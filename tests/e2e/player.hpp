#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "client/session/await.hpp"
#include "tests/support/process.hpp"

namespace borough::test {

// A Session that waits for its answers, and keeps what it was told.
class Player {
 public:
  explicit Player(const Link& link, const client::Identity& identity = client::new_identity("Ann"))
      : session(link, identity,
                {.city_changed = [this](const client::Changes& made) { changes.push_back(made); },
                 .city_left = [this](const client::Error& cause) { left = cause; }}) {}

  auto attempt(auto request, const auto&... arguments) {
    return client::await(session, kPatience, request, arguments...);
  }
  auto ask(auto request, const auto&... arguments) {
    auto outcome = attempt(request, arguments...);
    if (!outcome) throw std::runtime_error(outcome.error().message);
    return std::move(*outcome);
  }
  bool until(const std::function<bool()>& done) { return session.run_until(done, kPatience); }

  // Flat, paused and rich. Returns its id.
  std::string create(const std::string& name) {
    return ask(&client::Session::create, client::NewCity{.name = name,
                                                         .size = Size{64, 64},
                                                         .flat = true,
                                                         .funds = kFunds,
                                                         .settings = {{"speed", 0}}})
        .city.id;
  }
  const client::Replica& join(const std::string& city, const client::JoinOptions& options = {}) {
    ask(&client::Session::join, city, options);
    return *session.city();
  }
  auto order(const Command& command) { return attempt(&client::Session::command, "", command); }
  Link invite(const std::string& city, client::Role role) {
    return parse_link(ask(&client::Session::invite, city, role)).value();
  }

  static constexpr Money kFunds = 1'000'000;

  std::vector<client::Changes> changes;
  std::optional<client::Error> left;
  client::Session session;
};

inline BuildCommand road_at(TilePos pos) { return {"road", pos, pos}; }

}  // namespace borough::test
