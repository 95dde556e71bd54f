#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/world/catalogue.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"
#include "tests/support/stored.hpp"

namespace borough::test {

inline TileKind kind_on(const client::Replica& city, TilePos pos) {
  return traits(city.tiles.at(pos).id).kind;
}

inline std::vector<TileId> ids_in(const client::Replica& city) {
  return {city.tiles.ids().begin(), city.tiles.ids().end()};
}

// A real server with a small budget for history, and the owner of one city.
class History : public testing::Test {
 protected:
  server::Database database() const { return database_of(server); }

  const client::Replica& found(const std::string& rules, int speed = 0) {
    const bool small = rules == "town";
    id = owner
             .ask(&client::Session::create,
                  client::NewCity{.name = "Testham",
                                  .rules = rules,
                                  .size = small ? std::nullopt : std::optional(Size{32, 32}),
                                  .flat = true,
                                  .funds = Player::kFunds,
                                  .settings = {{"speed", small ? 0 : speed}}})
             .city.id;
    return owner.join(id, {.view = {.all_overlays = true}});
  }

  Player& guest(const std::string& name) {
    return guests.emplace_back(owner.invite(id, client::Role::Builder), client::new_identity(name));
  }

  void build(Player& player, const std::string& tool, TilePos from,
             std::optional<TilePos> to = {}) {
    player.ask(&client::Session::command, id, BuildCommand{tool, from, to.value_or(from)});
  }

  client::Timeline timeline() { return owner.ask(&client::Session::timeline, id); }
  client::Glimpse seek(client::Moment moment) {
    for (client::Moment reached = -1;;) {
      client::Glimpse glimpse = owner.ask(&client::Session::seek, id, client::Seek{moment});
      if (glimpse.moment == moment || glimpse.moment == reached) return glimpse;
      reached = glimpse.moment;
    }
  }
  std::string last_at(TilePos tile) {
    const auto deeds = owner.ask(&client::Session::log, id, client::LogQuery{.tile = tile}).deeds;
    return deeds.empty() ? "nobody" : deeds[0].name + " " + describe(deeds[0]);
  }
  static client::Span all_of(Player& player) { return {.player = player.session.server().player}; }

  ServerProcess server{{"--history-megabytes", "1"}};
  Player owner{server.link()};
  std::list<Player> guests;
  std::string id;
};

}  // namespace borough::test
