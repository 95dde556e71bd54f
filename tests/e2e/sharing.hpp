#pragma once

#include <string>

#include <gmock/gmock.h>

#include "core/world/catalogue.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {

// Empty if the link lets them in.
inline std::string why_refused(const Link& link,
                               const client::Identity& who = client::new_identity("X")) {
  const auto joined =
      Player(link, who).attempt(&client::Session::join, link.city, client::JoinOptions{});
  return joined ? "" : joined.error().message;
}

class Guest : public Player {
 public:
  Guest(const Link& its_link, const client::Identity& who) : Player(its_link, who), identity(who) {
    join(its_link.city, {.view = {.company = true}});
  }
  Guest(const Link& its_link, const std::string& name)
      : Guest(its_link, client::new_identity(name)) {}

  client::PlayerId id() const { return session.server().player; }
  const client::Company& company() const { return session.company(); }
  Money funds() const { return session.city()->figure("funds"); }
  TileKind kind_at(TilePos pos) const { return traits(session.city()->tiles.at(pos).id).kind; }
  auto undo() { return attempt(&client::Session::undo, ""); }
  auto redo() { return attempt(&client::Session::redo, ""); }
  auto say(const std::string& text) {
    return attempt(&client::Session::post, client::Post{.text = text});
  }
  bool becomes(client::Role role) {
    return until([&] { return session.entry().role == role; });
  }
  bool is_turned_out() {
    return until([&] { return left.has_value(); });
  }
  bool reads(const std::string& words) {
    return until(
        [&] { return !company().chat.empty() && company().chat.back().text.contains(words); });
  }

  client::Identity identity;
};

// A real server with one city, in which two builders are.
class Sharing : public testing::Test {
 protected:
  void govern(const client::Policy& changes) { admin.ask(&client::Session::govern, city, changes); }
  void moderate(client::PlayerId player, client::Measure measure) {
    admin.ask(&client::Session::moderate, city, player, measure);
  }
  client::Invitation invite(const client::InviteTerms& terms) {
    return admin.ask(&client::Session::invite_on_terms, city, terms);
  }
  Link keyless() const { return {.address = server.link().address, .city = city}; }
  void crash() {
    server.kill();
    server.start();
    admin.ask(&client::Session::list, client::LobbyQuery{});  // Until it is connected again.
  }

  ServerProcess server;
  Player admin{server.link()};
  std::string city = admin.create("Town");
  Link link = admin.invite(city, client::Role::Builder);
  Guest ann{link, "Stäbchenfisch"}, bob{link, "서버"};
};

}  // namespace borough::test
