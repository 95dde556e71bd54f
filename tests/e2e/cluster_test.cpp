#include <algorithm>
#include <atomic>
#include <csignal>
#include <future>
#include <set>
#include <thread>

#include <sys/wait.h>

#include "core/world/catalogue.hpp"
#include "proto/wire/dial.hpp"
#include "proto/wire/tls.hpp"
#include "server/cluster/relay.pb.h"
#include "server/store/settings.hpp"
#include "tests/e2e/nodes.hpp"
#include "tests/support/paths.hpp"

namespace borough::test {
namespace {

using client::Session;

using testing::HasSubstr;

TEST_F(Nodes, RunAKilledNodesCitiesElsewhereAndLoseNoCommand) {
  start_building();
  ServerProcess& victim = nodes.front();
  victim.kill();
  build_on();
  report_longest_wait();
  EXPECT_THAT(cities_of(victim), testing::IsEmpty());
  EXPECT_EQ(loads().size(), 2);
  check_roads();
}

TEST_F(Nodes, LetOneThatWasStoppedPastItsTermWriteAndPromiseNothing) {
  start_building();
  ServerProcess& sleeper = nodes.front();
  const std::int64_t term = term_of(sleeper);
  const std::string city = cities_of(sleeper).at(0);
  // This player's order waits in the stopped node's socket, for a tile that is free in its memory.
  Player stranded(by_way_of(sleeper, admin));
  stranded.join(city);
  sleeper.process().signal(SIGSTOP);
  ASSERT_GT(::waitpid(sleeper.process().id(), nullptr, WUNTRACED), 0);
  const TilePos contested{127, 127};
  std::optional<std::expected<client::Applied, client::Error>> outcome;
  stranded.session.command(city, road_at(contested), [&](const auto& reply) { outcome = reply; });

  Player rival(by_way_of(nodes.back(), admin));
  bool built = false;
  rival.session.command(city, road_at(contested),
                        [&](const auto& reply) { built = reply.has_value(); });
  ASSERT_TRUE(build_until([&] {
    rival.session.poll();
    return built;
  }));

  sleeper.process().signal(SIGCONT);
  ASSERT_TRUE(stranded.until([&] { return outcome.has_value(); }));
  EXPECT_FALSE(outcome->has_value()) << "it was answered from the stale city";
  build_on();
  EXPECT_GT(term_of(sleeper), term);
  const auto player = static_cast<std::int64_t>(stranded.session.server().player);
  EXPECT_EQ(database().number("SELECT count(*) FROM journal WHERE player = ?", {player}), 0);
  check_roads();
}

TEST_F(Nodes, HandOverTheirCitiesInARollingUpgrade) {
  start_building();
  for (ServerProcess& node : nodes) {
    node.process().signal(SIGTERM);
    ASSERT_TRUE(build_until([&] { return !node.process().running(); }));
    EXPECT_EQ(node.stop(), 0);
    build_on();
    report_longest_wait();
    EXPECT_EQ(loads().size(), 2) << "it left its term for the others to end";
    node.start();
    build_on();
  }
  check_roads();
}

TEST_F(Nodes, MakeCommandsWaitWhilePostgresIsAwayAndThenGoOn) {
  start_building();
  // The thread that starts PostgreSQL must outlive it, so it is the builders who get another.
  std::atomic<bool> restarted = false;
  std::jthread building([&] { build_until([&] { return restarted.load(); }); });
  postgres.stop();
  postgres.start();
  restarted = true;
  building.join();
  build_on();
  report_longest_wait();

  postgres.crash();
  for (ServerProcess& node : nodes) {
    Player latecomer(by_way_of(node, admin));
    const auto refused = latecomer.attempt(&Session::list, client::LobbyQuery{});
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, HasSubstr("the database"));
  }
  ASSERT_TRUE(build_until([&] {
    return std::ranges::all_of(builders, [](const RoadLayer& builder) {
      return builder.player.session.state() == client::ConnectionState::Reconnecting;
    });
  }));
  postgres.start();
  build_on();
  check_roads();
}

TEST_F(Nodes, SpreadNewCitiesAndGiveANewNodeItsShare) {
  Player founder(admin);
  for (int count = 0; count < 12; ++count)
    founder.ask(&Session::create,
                client::NewCity{.name = "Town", .size = Size{32, 32}, .always_on = true});
  const auto settle_at = [this](const std::vector<std::int64_t>& wanted) {
    return eventually([&] { return loads() == wanted; });
  };
  EXPECT_TRUE(settle_at({4, 4, 4}));
  add_node();
  EXPECT_TRUE(settle_at({3, 3, 3, 3}));
  EXPECT_EQ(nodes.front().stop(), 0);
  EXPECT_TRUE(settle_at({4, 4, 4}));

  for (ServerProcess& node : nodes) node.stop();
  nodes.front().start();
  EXPECT_TRUE(settle_at({12}));
}

TEST_F(Nodes, KeepLinksHistoryTheLobbyAndBansWhicheverNodeIsAsked) {
  Player owner(admin);
  const std::string id = owner.create("Town");
  owner.join(id);
  std::vector<ServerProcess*> others;
  const ServerProcess* holder = holder_of(id);
  for (ServerProcess& node : nodes)
    if (&node != holder) others.push_back(&node);

  Player moderator(by_way_of(*others[0], admin));
  const auto made =
      moderator.ask(&Session::invite_on_terms, "town", client::InviteTerms{.uses = 1});
  const Link invitation = parse_link(made.link).value();
  std::list<Player> rivals;
  for (int count = 0; count < 6; ++count)
    rivals.emplace_back(by_way_of(*others[count % 2], invitation));
  rivals.remove_if(
      [](Player& rival) { return !rival.attempt(&Session::list, client::LobbyQuery{}); });
  ASSERT_EQ(rivals.size(), 1) << "an invitation for one lets in one";

  Player& guest = rivals.front();
  const client::Replica& city = guest.join(id, {.view = {.company = true}});
  const client::Mark bare = moderator.ask(&Session::checkpoint, id, "Bare");
  ASSERT_TRUE(owner.order(road_at({3, 3})));
  EXPECT_TRUE(guest.until([&] { return traits(city.tiles.at({3, 3}).id).kind == TileKind::Road; }));
  moderator.ask(&Session::roll_back, id, bare.moment);
  EXPECT_TRUE(guest.until([&] { return traits(city.tiles.at({3, 3}).id).kind != TileKind::Road; }));
  guest.ask(&Session::subscribe, client::Subscription{.all_overlays = true, .company = true});
  guest.ask(&Session::post, client::Post{.text = "Hello"});
  EXPECT_TRUE(guest.until([&] {
    return std::ranges::count(guest.session.company().chat, "Hello", &client::Post::text) == 1;
  }));
  EXPECT_EQ(guest.attempt(&Session::remove, id).error().code, client::ErrorCode::Forbidden);
  EXPECT_TRUE(eventually([&] {
    return moderator.ask(&Session::list, client::LobbyQuery{}).cities.at(0).visitor_count == 2;
  }));

  moderator.ask(&Session::moderate, id, guest.session.server().player, client::Measure::Ban);
  ASSERT_TRUE(guest.until([&] { return guest.left.has_value(); }));
  EXPECT_THAT(guest.left->message, HasSubstr("banned"));
  EXPECT_FALSE(guest.attempt(&Session::command, id, road_at({4, 4})));

  moderator.ask(&Session::remove, id);
  EXPECT_TRUE(owner.until([&] { return owner.left.has_value(); }));
}

TEST_F(Nodes, OpenARelayOnlyOverTlsAndOnlyForTheSecret) {
  const std::string id = Player(admin).create("Town");
  server::Database stored = database();
  const auto setting = [&](const char* name) { return server::setting(stored, name, {}); };
  pb::Introduction introduction;
  introduction.set_city(id);
  introduction.set_node(term_of(nodes.front()));
  Address address;
  stored.each("SELECT address FROM nodes WHERE id = ?", {introduction.node()},
              [&](const server::Row& row) { address = parse_address(row.bytes(0)).value(); });

  const auto is_welcomed = [&](const std::string& pin, const std::string& secret) {
    introduction.set_secret(secret);
    const auto bytes = std::make_shared<const std::string>(introduction.SerializeAsString());
    std::promise<bool> welcomed;
    wire::Loop loop;
    loop.post([&] {
      wire::dial(loop, address, pin, [&](const auto& channel) {
        if (!channel) {
          welcomed.set_value(false);
          return;
        }
        (*channel)->write(bytes, [](bool) {});
        (*channel)->read(100, [&](const auto& answer) { welcomed.set_value(answer.has_value()); });
      });
    });
    return welcomed.get_future().get();
  };
  const std::string pin = wire::pin_of(setting("node_tls_identity"));
  EXPECT_FALSE(is_welcomed("", setting("node_secret")));
  EXPECT_FALSE(is_welcomed(pin, ""));
  EXPECT_FALSE(is_welcomed(pin, std::string(32, 'x')));
  EXPECT_TRUE(is_welcomed(pin, setting("node_secret")));
}

TEST(CopyData, MovesAServerOfTheFirstFormatToPostgresWithItsLinksAndPlayers) {
  const Postgres postgres;
  const TempDir data;
  const auto copy = [&] {
    Process command("borough-server", {"copy-data", "--data", data.path().string()},
                    {{"BOROUGH_DATABASE", postgres.url()}});
    return command.wait() == 0 ? "" : command.errors();
  };
  EXPECT_THAT(copy(), HasSubstr("no server's data"));
  Process misspelt("borough-server", {"serve", "--databse", postgres.url()});
  EXPECT_EQ(misspelt.wait(), 1);
  EXPECT_THAT(misspelt.errors(),
              testing::AllOf(HasSubstr("--databse"), testing::Not(HasSubstr("n0t"))));
  std::filesystem::copy_file(source_dir() / "tests/e2e/fixtures/format-1.db",
                             data.path() / "borough.db");
  ServerProcess node({"--database", postgres.url()});
  EXPECT_THAT(copy(), HasSubstr("stop every node"));
  ASSERT_EQ(node.stop(), 0);
  EXPECT_EQ(copy(), "");
  EXPECT_THAT(copy(), HasSubstr("already has cities"));

  server::Database before(data.path() / "borough.db");
  server::Database after(server::open_postgres(postgres.url()));
  before.each("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
              {}, [&](const server::Row& table) {
                const std::string all = "FROM " + table.bytes(0);
                const std::int64_t columns =
                    before.number("SELECT count(*) FROM pragma_table_info(?)", {table.bytes(0)});
                const auto values_in = [&](server::Database& database) {
                  std::multiset<std::vector<std::string>> rows;
                  database.each("SELECT * " + all, {}, [&](const server::Row& row) {
                    std::vector<std::string> values(columns);
                    for (int column = 0; column < columns; ++column)
                      values[column] = row.bytes(column);
                    rows.insert(values);
                  });
                  return rows;
                };
                EXPECT_EQ(values_in(after), values_in(before)) << all;
              });

  node.start();
  Player guest({.address = node.link().address, .key = "11875c7b752838a57ab035a968c7a93b"});
  EXPECT_EQ(guest.join("Zürich").figure("funds"), 6900);
  EXPECT_TRUE(guest.order(road_at({20, 20})));
  Player(node.link()).invite("Zürich", client::Role::Builder);
}

}  // namespace
}  // namespace borough::test
