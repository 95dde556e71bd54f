#include <gmock/gmock.h>

#include "core/world/catalogue.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/server_process.hpp"
#include "tests/support/stored.hpp"

namespace borough::test {
namespace {

using client::Session;
using testing::HasSubstr;

bool has_road(const client::Replica& city, TilePos pos) {
  return traits(city.tiles.at(pos).id).kind == TileKind::Road;
}

class Durability : public testing::Test {
 protected:
  server::Database database() const { return database_of(server); }

  std::string refusal_to_start() const {
    Process second("borough-server",
                   {"serve", "--data", server.data_dir().string(), "--listen", "127.0.0.1:0"});
    EXPECT_EQ(second.wait(), 1);
    EXPECT_EQ(std::ranges::count(second.errors(), '\n'), 1);
    return second.errors();
  }

  // Builds roads on a column after another, and kills the server while some are in flight.
  void kill_amid_commands(Player& builder, int first, int count) {
    for (int index = first; index < first + count; ++index)
      builder.session.command("", road_at({index / 64, index % 64}),
                              [this, index](const auto& reply) {
                                ASSERT_TRUE(reply) << reply.error().message;
                                acknowledged.push_back({index / 64, index % 64});
                              });
    const auto enough = std::ssize(acknowledged) + count / 4;
    ASSERT_TRUE(builder.until([&] { return std::ssize(acknowledged) >= enough; }));
    server.kill();
  }

  ServerProcess server;
  std::vector<TilePos> acknowledged;
};

TEST_F(Durability, KeepsEveryAcknowledgedCommandThroughSigkill) {
  const std::string id = Player(server.link()).create("Town");
  for (int round = 0; round < 5; ++round) {
    {
      Player builder(server.link());
      builder.join(id);
      ASSERT_TRUE(builder.order(SetCommand{"speed", round % 2 == 0 ? 0 : 3}));
      kill_amid_commands(builder, round * 600, 600);
      builder.until([&] { return builder.session.state() != client::ConnectionState::Connected; });
    }
    server.start();
    Player witness(server.link());
    const client::Replica& city = witness.join(id, {.spectate = true});
    for (const TilePos pos : acknowledged)
      ASSERT_TRUE(has_road(city, pos)) << pos.x << "," << pos.y;
  }
}

TEST_F(Durability, LetsASessionComeBackByItselfAndApplyEachCommandOnce) {
  Player builder(server.link());
  const client::Replica& city = builder.join(builder.create("Town"));
  kill_amid_commands(builder, 0, 900);
  server.start();
  ASSERT_TRUE(builder.until(
      [&] { return acknowledged.size() == 900 && builder.session.stats().resyncs == 1; }));
  EXPECT_EQ(city.figure("funds"), Player::kFunds - 9000);
  EXPECT_EQ(database().number("SELECT count(*) FROM journal"), 900);
}

TEST_F(Durability, SavesRunningCitiesOnSigtermAndRestartsThoseAlwaysOn) {
  Player admin(server.link());
  admin.ask(&Session::create, client::NewCity{.name = "Awake", .always_on = true});
  admin.ask(&Session::create, client::NewCity{.name = "Watched"});
  const client::Replica& city = admin.join("Watched");
  ASSERT_TRUE(admin.until([&] { return city.figure("step") >= 10; }));
  ASSERT_TRUE(eventually([&] { return Player(server.link()).join("Awake").figure("step") >= 10; }));
  admin.session.leave();
  ASSERT_EQ(server.stop(), 0);
  EXPECT_GE(database().number("SELECT min(frame) FROM cities"), 10);

  server.start();
  Player again(server.link());
  EXPECT_TRUE(eventually(
      [&] { return again.ask(&Session::list, client::LobbyQuery{}).cities.at(0).running; }));
  EXPECT_FALSE(again.ask(&Session::list, client::LobbyQuery{}).cities.at(1).running);
  EXPECT_GE(again.join("Watched").figure("step"), 10);
}

TEST_F(Durability, LosesLittleOfAWatchedCitysRunningInACrash) {
  std::int64_t noted = 0;
  {
    Player admin(server.link());
    admin.join(admin.ask(&Session::create, client::NewCity{.name = "Town"}).city.id);
    ASSERT_TRUE(
        eventually([&] { return (noted = database().number("SELECT frame FROM cities")) > 10; }));
    server.kill();
  }
  server.start();
  EXPECT_GE(Player(server.link()).join("Town").figure("step"), noted);
}

TEST_F(Durability, RefusesACommandThatCannotBeWrittenAndGoesOnFromTheStore) {
  BOROUGH_REQUIRE_SQLITE();
  Player builder(server.link());
  const client::Replica& city = builder.join(builder.create("Town"));
  int row = 0;
  // One fails the statement, and the other the whole transaction, as a full disk does.
  for (const std::string how : {"ABORT", "ROLLBACK"}) {
    ASSERT_TRUE(builder.order(road_at({1, ++row})));
    database().script("CREATE TRIGGER failing BEFORE INSERT ON journal BEGIN SELECT RAISE(" + how +
                      ", 'the disk is full'); END");
    const auto refused = builder.order(road_at({9, 9}));
    EXPECT_EQ(refused.error().code, client::ErrorCode::Storage);
    EXPECT_THAT(refused.error().message, HasSubstr("the disk is full"));
    database().script("DROP TRIGGER failing");

    ASSERT_TRUE(builder.until([&] { return builder.session.stats().resyncs == row; }));
    EXPECT_TRUE(has_road(city, {1, row}));
    EXPECT_FALSE(has_road(city, {9, 9}));
  }
  EXPECT_TRUE(builder.order(road_at({9, 9})));
  EXPECT_EQ(city.figure("funds"), Player::kFunds - 30);
}

TEST_F(Durability, RecoversFromTheSnapshotBeforeADamagedOneAndOutlivesALostCity) {
  {
    Player builder(server.link());
    builder.create("Lost");
    builder.join(builder.create("Mended"));
    ASSERT_TRUE(builder.order(road_at({4, 4})));
  }
  ASSERT_EQ(server.stop(), 0);
  EXPECT_EQ(database().change(
                "UPDATE snapshots SET state = substr(state, 1, length(state) - 4) || 'oops' "
                "WHERE id IN (SELECT max(id) FROM snapshots GROUP BY city)"),
            2);
  server.start();
  Player player(server.link());
  EXPECT_THAT(player.attempt(&Session::join, "Lost", client::JoinOptions{}).error().message,
              HasSubstr("damaged"));
  EXPECT_TRUE(has_road(player.join("Mended"), {4, 4}));
}

TEST_F(Durability, OutlivesADamagedRecordThatItsSnapshotAlreadyHolds) {
  {
    Player builder(server.link());
    builder.join(builder.create("Whole"));
    ASSERT_TRUE(builder.order(road_at({4, 4})));
  }
  ASSERT_EQ(server.stop(), 0);
  EXPECT_EQ(database().change("UPDATE journal SET entry = ?", {server::Blob{"\xFF"}}), 1);
  server.start();
  EXPECT_TRUE(has_road(Player(server.link()).join("Whole"), {4, 4}));
}

TEST_F(Durability, RefusesASecondServerAndDataOfANewerFormat) {
  BOROUGH_REQUIRE_SQLITE();
  EXPECT_THAT(refusal_to_start(), HasSubstr("another server"));
  ASSERT_EQ(server.stop(), 0);
  database().script("PRAGMA user_version = 1000");
  EXPECT_THAT(refusal_to_start(), HasSubstr("newer"));
}

// Written by version 0.1, which was killed so that the last commands are in the journal alone.
TEST_F(Durability, OpensDataOfTheFirstFormat) {
  BOROUGH_REQUIRE_SQLITE();
  ASSERT_EQ(server.stop(), 0);
  std::filesystem::copy_file(source_dir() / "tests/e2e/fixtures/format-1.db",
                             server.data_dir() / "borough.db",
                             std::filesystem::copy_options::overwrite_existing);
  server.start();
  Player guest({.address = server.link().address, .key = "11875c7b752838a57ab035a968c7a93b"});
  const client::Replica& city = guest.join("Zürich");
  EXPECT_EQ(guest.session.entry().role, client::Role::Builder);
  EXPECT_TRUE(has_road(city, {2, 2}));
  EXPECT_EQ(traits(city.tiles.at({10, 10}).id).building, Building::CoalPlant);
  EXPECT_EQ(city.figure("tax"), 12);
  EXPECT_EQ(city.figure("funds"), 6900);
}

TEST_F(Durability, KeepsTheAdministratorsLinkUntilANewOneIsAskedFor) {
  BOROUGH_REQUIRE_SQLITE();
  const Link first = server.link();
  server.kill();
  server.start();
  EXPECT_EQ(server.link(), first);

  ASSERT_EQ(server.stop(), 0);
  Process renewed("borough-server", {"serve", "--data", server.data_dir().string(), "--listen",
                                     to_string(first.address), "--new-admin-link"});
  ASSERT_TRUE(eventually([&] { return !renewed.output().empty(); }));
  EXPECT_FALSE(Player(first).attempt(&Session::list, client::LobbyQuery{}));
  EXPECT_TRUE(
      Player(*read_admin_link(server.data_dir())).attempt(&Session::list, client::LobbyQuery{}));
}

TEST_F(Durability, ARestoreBringsNoEndedAdministratorsLinkBack) {
  BOROUGH_REQUIRE_SQLITE();
  const Link ended = server.link();
  const TempDir elsewhere;
  const std::string backup = (elsewhere.path() / "monday.db").string();
  const Process::Environment data{{"BOROUGH_DATA", server.data_dir().string()}};
  ASSERT_EQ(server.stop(), 0);
  ASSERT_EQ(Process("borough-server", {"backup", backup}, data).wait(), 0);
  Process renewing("borough-server",
                   {"serve", "--listen", "127.0.0.1:0", "--new-admin-link", "--until-stdin-closes"},
                   data);
  renewing.close_input();
  ASSERT_EQ(renewing.wait(), 0);

  ASSERT_EQ(Process("borough-server", {"restore", backup}, data).wait(), 0);
  server.start();

  EXPECT_FALSE(Player(ended).attempt(&Session::list, client::LobbyQuery{}));
  EXPECT_TRUE(Player(server.link()).attempt(&Session::list, client::LobbyQuery{}));
}

TEST(PrivateServer, FoundsTheDemoOnceAndEndsWithItsInput) {
  ServerProcess server({"--demo"});
  server.process().close_input();
  EXPECT_EQ(server.process().wait(), 0);
  server.start();
  Player admin(server.link());
  const auto lobby = admin.ask(&Session::list, client::LobbyQuery{});
  EXPECT_EQ(lobby.total, 4);
  for (const client::CityEntry& city : lobby.cities)
    EXPECT_EQ(admin.join(city.id).figure("disasters"), 0) << city.name;
}

}  // namespace
}  // namespace borough::test
