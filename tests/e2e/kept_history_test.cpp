// What stays of a history through thinning, upgrades and deletion.
#include <sstream>

#include "server/host/journal.hpp"
#include "server/store/thinning.hpp"
#include "tests/e2e/history.hpp"
#include "tests/support/paths.hpp"

namespace borough::test {
namespace {

using client::ErrorCode;
using client::Moment;
using client::Session;
using testing::HasSubstr;

TEST_F(History, StaysViewableAndInOrderAfterTheRulesChange) {
  const client::Replica& city = found("classic", 3);
  ASSERT_TRUE(owner.until([&] { return city.figure("step") >= 6; }));
  build(owner, "road", {1, 1});
  const Moment built = owner.ask(&Session::log, id, client::LogQuery{}).deeds.at(0).moment;
  server.kill();
  database().change("UPDATE snapshots SET rules_version = rules_version - 1");
  server.start();
  build(owner, "road", {5, 5});

  EXPECT_GT(owner.ask(&Session::log, id, client::LogQuery{}).deeds.at(0).moment, built);
  EXPECT_EQ(kind_on(seek(built - 1).city, {1, 1}), TileKind::Dirt);
  EXPECT_EQ(kind_on(seek(built).city, {1, 1}), TileKind::Road);
  EXPECT_EQ(kind_on(seek(built).city, {5, 5}), TileKind::Dirt);
}

TEST_F(History, ThinsToItsBudgetAndKeepsTheFoundingAndCheckpoints) {
  found("classic");
  build(owner, "road", {1, 1});
  const client::Mark kept = owner.ask(&Session::checkpoint, id, "Kept");
  for (int round = 0; round < 12; ++round) {
    build(owner, "road", {round, 5});
    owner.ask(&Session::remove_checkpoint, id, owner.ask(&Session::checkpoint, id, "Brief").number);
  }
  ASSERT_EQ(server.stop(), 0);
  // As if each snapshot were of a far larger city.
  database().script("UPDATE stops SET bytes = 200000; UPDATE cities SET history_bytes = 2800000");
  server.start();

  ASSERT_TRUE(eventually([&] { return database().number("SELECT count(*) FROM stops") == 4; }));
  EXPECT_LE(database().number("SELECT count(*) FROM snapshots"), 5);
  const client::Timeline thinned = timeline();
  EXPECT_LE(thinned.bytes, thinned.budget);
  EXPECT_EQ(thinned.first, 0);
  EXPECT_EQ(thinned.stops.at(1).moment, kept.moment);
  EXPECT_EQ(kind_on(seek(kept.moment + 3).city, {2, 5}), TileKind::Road);
}

TEST_F(History, ShowsTheNearestSnapshotWhereTheJournalHasBeenDropped) {
  found("classic");
  for (int x = 0; x < 4; ++x) build(owner, "road", {x, 1});
  owner.ask(&Session::checkpoint, id, "Four");
  build(owner, "road", {4, 1});
  owner.ask(&Session::checkpoint, id, "Five");
  ASSERT_EQ(server.stop(), 0);
  server::Database stored = database();
  server::thin_history(stored, id, 100, 0);
  EXPECT_EQ(stored.number("SELECT count(*) FROM journal"), 0);
  server.start();

  EXPECT_EQ(seek(2).moment, 0);
  EXPECT_THAT(owner.attempt(&Session::roll_back, id, 2).error().message, HasSubstr("no longer"));
  EXPECT_EQ(kind_on(Player(server.link()).join(id), {4, 1}), TileKind::Road);
}

TEST_F(History, CountsEachStopAgainstTheBudgetHoweverSmall) {
  found("town");
  EXPECT_EQ(timeline().bytes, 16'000);
}

TEST_F(History, TakesNoNoteOfAnOwnerWhoOnlyReadsTheRoom) {
  id = owner.create("Quiet");
  for (const auto* command : {"who", "chat", "markers", "votes"})
    EXPECT_EQ(
        Process("boroughctl", {command, id}, {{"BOROUGH_SERVER", to_string(server.link())}}).wait(),
        0);
  owner.ask(&Session::checkpoint, id, "Afterwards");
  EXPECT_EQ(timeline().marks.size(), 1);
  EXPECT_EQ(timeline().last, 0);
}

TEST(Undeleting, IsForOwnersWithinTheFoundersQuotaAndNotAgainstTheAdministrator) {
  ServerProcess server({"--creators", "anyone", "--cities-each", "1"});
  Player admin(server.link());
  Link keyless = server.link();
  keyless.key.clear();
  Player founder(keyless);
  const std::string id = founder.create("First");
  const client::Identity bea = client::new_identity("Bea");
  Player heir(founder.invite(id, client::Role::Builder), bea);
  heir.join(id);
  founder.ask(&Session::moderate, id, heir.session.server().player, client::Measure::MakeOwner);
  Player watcher(heir.invite(id, client::Role::Spectator), bea);
  watcher.join(id);
  const auto refusal = [&](Player& player) {
    const auto back = player.attempt(&Session::undelete, id);
    return back ? "" : back.error().message;
  };

  admin.ask(&Session::remove, id);
  EXPECT_THAT(refusal(heir), HasSubstr("administrator deleted"));
  EXPECT_EQ(refusal(admin), "");

  heir.ask(&Session::remove, id);
  EXPECT_THAT(refusal(watcher), HasSubstr("only the city's owner"));
  const std::string second = founder.create("Second");
  EXPECT_THAT(refusal(heir), HasSubstr("founder has the limit"));
  founder.ask(&Session::remove, second);
  EXPECT_EQ(refusal(heir), "");
}

TEST_F(History, BringsADeletedCityBackUntilItsTimeIsUp) {
  found("classic");
  build(owner, "road", {1, 1});
  Player& builder = guest("Bea");
  builder.join(id);
  const Link unused = owner.invite(id, client::Role::Builder);
  owner.ask(&Session::remove, id);
  EXPECT_EQ(owner.ask(&Session::list, client::LobbyQuery{}).total, 0);
  EXPECT_EQ(owner.ask(&Session::list, client::LobbyQuery{.deleted = true}).total, 1);
  EXPECT_EQ(builder.attempt(&Session::undelete, id).error().code, ErrorCode::NotFound);
  EXPECT_THAT(Player(unused).attempt(&Session::list, client::LobbyQuery{}).error().message,
              HasSubstr("deleted"));

  owner.ask(&Session::undelete, "Testham");
  EXPECT_EQ(kind_on(builder.join(id), {1, 1}), TileKind::Road);

  owner.ask(&Session::remove, id);
  ASSERT_EQ(server.stop(), 0);
  database().change("UPDATE cities SET deleted_at = deleted_at - 7 * 86400");
  server.start();
  EXPECT_TRUE(eventually([&] { return database().number("SELECT count(*) FROM snapshots") == 0; }));
}

void serve_fixture(ServerProcess& process, const std::string& name) {
  ASSERT_EQ(process.stop(), 0);
  std::filesystem::copy_file(source_dir() / "tests/e2e/fixtures" / name,
                             server::sqlite_path(process.data_dir()),
                             std::filesystem::copy_options::overwrite_existing);
  process.start();
}

TEST(StoredHistory, OfTheFirstFormatCanBeSoughtAndSearched) {
  BOROUGH_REQUIRE_SQLITE();
  ServerProcess server;
  serve_fixture(server, "format-1.db");
  Player admin(server.link());
  const client::Timeline timeline = admin.ask(&Session::timeline, "Zürich");
  const client::Glimpse last = admin.ask(&Session::seek, "Zürich", client::Seek{timeline.last});
  EXPECT_EQ(last.city.tiles, admin.join("Zürich").tiles);
  EXPECT_EQ(admin.ask(&Session::log, "", client::LogQuery{.tile = TilePos{2, 2}}).deeds.size(), 1);
}

// Written by a server that was killed, so that each city's last commands and frames are in the
// journal alone. The hashes hold whatever the compiler and its optimisation.
void expect_same_replays(const std::string& fixture) {
  ServerProcess server;
  serve_fixture(server, fixture + ".db");
  server::Database stored = database_of(server);
  std::istringstream lines(read_file(source_dir() / "tests/e2e/fixtures" / (fixture + ".hashes")));
  Player admin(server.link());
  int cities = 0;
  std::string id;
  int version = 0;
  for (std::uint64_t hash = 0; lines >> id >> version >> hash; ++cities) {
    const auto recovered = server::recover(server::load_city(stored, id, 0).value());
    ASSERT_TRUE(recovered) << recovered.error();
    EXPECT_FALSE(recovered->from_snapshot_alone);
    if (recovered->simulation->rules().version == version) {
      EXPECT_EQ(state_hash(*recovered->simulation), hash) << id;
    }
    const client::Timeline timeline = admin.ask(&Session::timeline, id);
    EXPECT_EQ(kind_on(admin.ask(&Session::seek, id, client::Seek{timeline.first}).city, {3, 1}),
              TileKind::Dirt);
    EXPECT_EQ(timeline.marks.at(0).text, "A road");
    admin.ask(&Session::roll_back, id, timeline.marks.at(0).moment);
    EXPECT_EQ(kind_on(admin.join(id), {3, 1}), TileKind::Road);
    const auto deeds = admin.ask(&Session::log, id, client::LogQuery{}).deeds;
    EXPECT_EQ(std::ranges::count(deeds, client::DeedKind::Revert, &client::Deed::kind), 1);
  }
  EXPECT_GE(cities, 2);
}

TEST(StoredHistory, OfTheSecondFormatOpensAndReplaysToTheSameHashes) {
  BOROUGH_REQUIRE_SQLITE();
  expect_same_replays("format-2");
}

TEST(StoredHistory, WhoseUndoAndRevertBroughtPowerBackAtOnceReplaysToTheSameHashes) {
  BOROUGH_REQUIRE_SQLITE();
  expect_same_replays("format-2-caught-up");
}

}  // namespace
}  // namespace borough::test
