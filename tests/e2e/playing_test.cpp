#include <gmock/gmock.h>

#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"
#include "proto/codec/overlay.hpp"
#include "server/host/journal.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/server_process.hpp"
#include "tests/support/stored.hpp"

namespace borough::test {
namespace {

using client::ConnectionState;
using client::ConnectStep;
using client::ErrorCode;
using client::Role;
using client::Session;
using testing::ElementsAre;
using testing::HasSubstr;

class Playing : public testing::Test {
 protected:
  static std::vector<std::string> names_seen_by(Player& player,
                                                const client::LobbyQuery& query = {}) {
    std::vector<std::string> names;
    for (const auto& city : player.ask(&Session::list, query).cities) names.push_back(city.name);
    return names;
  }

  ServerProcess server;
  Player admin{server.link()};
};

bool shows(const client::Replica& replica, const Simulation& city) {
  bool same = replica.figures == city.figures();
  whole(city.tiles().size()).for_each([&](TilePos pos) {
    same = same && replica.tiles.at(pos) == view_of(city.tiles().at(pos));
  });
  for (std::size_t index = 0; index < replica.overlays.size(); ++index) {
    const codec::OverlayLevels sent(city.overlay(index), city.rules().overlays[index].scale);
    same = same && (!replica.overlays[index] || *replica.overlays[index] == sent.values());
  }
  return same;
}

TEST_F(Playing, LeavesEveryReplicaEqualToTheServersCityAfterRandomBuilding) {
  const std::string id =
      admin
          .ask(&Session::create,
               client::NewCity{
                   .name = "Busy", .start = "demo", .funds = 5'000'000, .settings = {{"speed", 4}}})
          .city.id;
  Player builder(admin.invite(id, Role::Builder));
  Player spectator(admin.invite(id, Role::Spectator));
  const client::Replica& seen = admin.join(id);
  builder.join(id, {.view = {.overlays = {"traffic"}}});
  spectator.join(id, {.view = {.movers = true, .all_overlays = true}});

  Random random(7);
  int applied = 0;
  while (applied < 200 || seen.figure("step") < 200) {
    const ToolSpec& tool =
        seen.rules.tools[random.below(static_cast<int>(seen.rules.tools.size()))];
    const TilePos from = random.tile_in(whole(seen.tiles.size()));
    const Offset drag{random.between(-4, 4), random.between(-4, 4)};
    Player& player = random.one_in(2) ? admin : builder;
    if (player.order(
            BuildCommand{tool.name, from, tool.drag == DragShape::None ? from : from + drag}))
      ++applied;
  }
  ASSERT_TRUE(admin.order(SetCommand{"speed", 0}));

  // The server's own city is what its store recovers.
  server::Database database = database_of(server);
  const auto city = server::recover(server::load_city(database, id, 0).value()).value().simulation;
  for (Player* player : {&admin, &builder, &spectator}) {
    EXPECT_TRUE(player->until([&] { return shows(*player->session.city(), *city); }));
    EXPECT_EQ(player->session.stats().resyncs, 0);
    EXPECT_GT(player->session.stats().hashes_checked, 0);
  }
  EXPECT_EQ(seen.overlay("traffic"), nullptr);
  EXPECT_NE(builder.session.city()->overlay("traffic"), nullptr);
  EXPECT_NE(spectator.session.city()->overlay("crime"), nullptr);
  EXPECT_EQ(spectator.session.city()->movers, city->movers());
}

TEST_F(Playing, ShowsABuildBeforeItsReplyAndSaysWhichTilesChanged) {
  const client::Replica& city = admin.join(admin.create("Town"));
  EXPECT_EQ(admin.order(BuildCommand{"road", {2, 3}, {3, 3}}).value().cost, 20);
  EXPECT_EQ(city.figure("funds"), Player::kFunds - 20);
  EXPECT_THAT(admin.changes.at(0).tiles, ElementsAre(TilePos{2, 3}, TilePos{3, 3}));
  EXPECT_THAT(admin.ask(&Session::inspect, "", TilePos{2, 3}).title, HasSubstr("Road"));
  EXPECT_FALSE(admin.ask(&Session::history, "").empty());
}

TEST_F(Playing, StreamsAnOverlayOnlyWhileItIsSubscribed) {
  const client::Replica& city = admin.join(admin.create("Town"));
  admin.ask(&Session::subscribe, client::Subscription{.overlays = {"power"}});
  ASSERT_NE(city.overlay("power"), nullptr);
  admin.ask(&Session::subscribe, client::Subscription{.overlays = {"crime"}});
  EXPECT_EQ(city.overlay("power"), nullptr);
  EXPECT_NE(city.overlay("crime"), nullptr);
}

TEST_F(Playing, TellsALateJoinerOfADisasterAndStreamsItsMover) {
  admin.ask(&Session::create, client::NewCity{.name = "Town", .settings = {{"speed", 0}}});
  const client::Replica& city = admin.join("Town", {.view = {.movers = true}});
  ASSERT_TRUE(admin.order(ActCommand{"tornado"}));
  EXPECT_EQ(city.movers.at(0).kind, MoverKind::Tornado);
  EXPECT_EQ(city.notices.back().kind, NoticeKind::Disaster);
  EXPECT_EQ(Player(server.link()).join("Town").notices, city.notices);
}

TEST_F(Playing, RefusesTheCommandOfABuilderWhoChoseToSpectate) {
  const std::string id = admin.create("Town");
  const client::Replica& city = admin.join(id, {.spectate = true});
  EXPECT_EQ(admin.order(road_at({1, 1})).error().code, ErrorCode::Forbidden);
  EXPECT_EQ(admin.attempt(&Session::command, "Town", road_at({1, 1})).error().code,
            ErrorCode::Forbidden);
  EXPECT_EQ(city.figure("funds"), Player::kFunds);
}

TEST_F(Playing, HidesCitiesFromThoseNotInvitedAndRemembersThoseWhoWere) {
  admin.create("Secret");
  Link link = admin.invite(admin.create("Shared"), Role::Builder);
  const client::Identity identity = client::new_identity("Guest");
  Player guest(link, identity);
  EXPECT_THAT(names_seen_by(guest), ElementsAre("Shared"));
  EXPECT_EQ(guest.attempt(&Session::join, "Secret", client::JoinOptions{}).error().code,
            ErrorCode::NotFound);

  link.key.clear();
  Player returning(link, identity);
  EXPECT_THAT(names_seen_by(returning), ElementsAre("Shared"));
  for (const char* key : {"", "0123456789abcdef0123456789abcdef"}) {
    link.key = key;
    Player stranger(link);
    EXPECT_FALSE(stranger.attempt(&Session::list, client::LobbyQuery{}));
    EXPECT_EQ(stranger.session.failure().step, ConnectStep::Admit);
  }
}

TEST_F(Playing, PagesAndSearchesTheLobby) {
  for (const char* name : {"Cork", "bath", "York", "100% Ayr"}) admin.create(name);
  EXPECT_THAT(names_seen_by(admin), ElementsAre("100% Ayr", "bath", "Cork", "York"));
  EXPECT_THAT(names_seen_by(admin, {.offset = 1, .count = 2}), ElementsAre("bath", "Cork"));
  EXPECT_THAT(names_seen_by(admin, {.search = " ORK"}), ElementsAre("Cork", "York"));
  EXPECT_THAT(names_seen_by(admin, {.search = "%"}), ElementsAre("100% Ayr"));
  EXPECT_EQ(admin.ask(&Session::list, client::LobbyQuery{.count = 1}).total, 4);
}

TEST_F(Playing, ShowsWhoIsInAndALiveThumbnail) {
  admin.join(admin.create("Town"));
  ASSERT_TRUE(admin.order(road_at({5, 6})));
  const auto entry = admin.ask(&Session::list, client::LobbyQuery{.thumbnails = true}).cities.at(0);
  EXPECT_EQ(entry.visitors.at(0).name, "Ann");
  EXPECT_EQ(traits(entry.thumbnail.at({5, 6}).id).kind, TileKind::Road);

  admin.session.leave();
  EXPECT_EQ(admin.ask(&Session::list, client::LobbyQuery{}).cities.at(0).visitor_count, 0);
}

TEST_F(Playing, NeverGuessesBetweenCitiesOfOneName) {
  const std::string first = admin.create("Twin");
  admin.create("twin");
  EXPECT_THAT(admin.attempt(&Session::remove, "Twin").error().message, HasSubstr(first));
  admin.ask(&Session::rename, first, " Elder ");
  EXPECT_THAT(names_seen_by(admin), ElementsAre("Elder", "twin"));
}

TEST_F(Playing, TurnsViewersOutOfADeletedCityAndEndsItsInvitations) {
  const Link link = admin.invite(admin.create("Doomed"), Role::Builder);
  Player guest(link);
  guest.join(link.city);
  admin.ask(&Session::remove, "Doomed");
  ASSERT_TRUE(guest.until([&] { return guest.left.has_value(); }));
  EXPECT_THAT(guest.left->message, HasSubstr("deleted"));
  EXPECT_EQ(guest.session.city(), nullptr);
  EXPECT_FALSE(Player(link).attempt(&Session::list, client::LobbyQuery{}));
}

TEST_F(Playing, KeepsKeysOutOfTheStoreAndTheLog) {
  BOROUGH_REQUIRE_SQLITE();
  const Link link = admin.invite(admin.create("Town"), Role::Builder);
  Player(link).join(link.city);
  ASSERT_EQ(server.stop(), 0);
  const std::string kept = read_file(server.data_dir() / "borough.db") + server.process().errors() +
                           server.process().output();
  EXPECT_TRUE(kept.contains(link.city));
  EXPECT_FALSE(kept.contains(link.key) || kept.contains(server.link().key));
  for (const auto& file : std::filesystem::directory_iterator(server.data_dir()))
    EXPECT_EQ(static_cast<int>(file.status().permissions()), 0600) << file.path();
}

TEST_F(Playing, SaysThatNothingListens) {
  ASSERT_EQ(server.stop(), 0);
  Player player(server.link());
  ASSERT_TRUE(player.until([&] { return player.session.state() == ConnectionState::Failed; }));
  EXPECT_EQ(player.session.failure().step, ConnectStep::Connect);
}

TEST(Tls, IsAllThatAListenerBeyondLoopbackSpeaksAndIsPinnedByLinks) {
  ServerProcess server({"--public-address", "borough.example:9000"}, "0.0.0.0");
  Player admin(server.link());
  const Link invitation = admin.invite(admin.create("Town"), Role::Builder);
  EXPECT_EQ(invitation.address, (Address{"borough.example", 9000}));
  EXPECT_EQ(invitation.pin, server.link().pin);
  EXPECT_THAT(read_file(admin_link_path(server.data_dir())),
              testing::StartsWith("borough://borough.example:9000/"));

  for (const auto& [pin, step] : {std::pair{std::string(64, '0'), ConnectStep::Secure},
                                  std::pair{std::string(), ConnectStep::Upgrade}}) {
    Link link = server.link();
    link.pin = pin;
    Player player(link);
    EXPECT_FALSE(player.attempt(&Session::list, client::LobbyQuery{}));
    EXPECT_EQ(player.session.failure().step, step);
  }

  admin.join("Town");
  server.kill();
  server.start();
  EXPECT_EQ(server.link().pin, invitation.pin);
  EXPECT_TRUE(admin.order(road_at({1, 1})));
}

}  // namespace
}  // namespace borough::test
