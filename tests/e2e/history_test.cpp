#include <array>
#include <list>
#include <sstream>
#include <tuple>

#include <gmock/gmock.h>

#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"
#include "server/host/journal.hpp"
#include "server/store/thinning.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/server_process.hpp"
#include "tests/support/stored.hpp"

namespace borough::test {
namespace {

using client::ErrorCode;
using client::MarkKind;
using client::Moment;
using client::Session;
using testing::HasSubstr;

TileKind kind_on(const client::Replica& city, TilePos pos) {
  return traits(city.tiles.at(pos).id).kind;
}

std::vector<TileId> ids_in(const client::Replica& city) {
  return {city.tiles.ids().begin(), city.tiles.ids().end()};
}

class History : public testing::Test {
 protected:
  server::Database database() const { return database_of(server); }

  const client::Replica& found(const std::string& rules, int speed = 0) {
    const bool small = rules == "town";
    id = owner
             .ask(&Session::create,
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
    player.ask(&Session::command, id, BuildCommand{tool, from, to.value_or(from)});
  }

  client::Timeline timeline() { return owner.ask(&Session::timeline, id); }
  client::Glimpse seek(Moment moment) {
    for (Moment reached = -1;;) {
      client::Glimpse glimpse = owner.ask(&Session::seek, id, client::Seek{moment});
      if (glimpse.moment == moment || glimpse.moment == reached) return glimpse;
      reached = glimpse.moment;
    }
  }
  std::string last_at(TilePos tile) {
    const auto deeds = owner.ask(&Session::log, id, client::LogQuery{.tile = tile}).deeds;
    return deeds.empty() ? "nobody" : deeds[0].name + " " + describe(deeds[0]);
  }
  static client::Span all_of(Player& player) { return {.player = player.session.server().player}; }

  ServerProcess server{{"--history-megabytes", "1"}};
  Player owner{server.link()};
  std::list<Player> guests;
  std::string id;
};

class HistoryOfRules : public History, public testing::WithParamInterface<const char*> {
 protected:
  static std::string home() { return GetParam() == std::string("town") ? "home" : "residential"; }
};

TEST_P(HistoryOfRules, ShowsAnyMomentAsViewersSawItAndForksFromThere) {
  const client::Replica& city = found(GetParam(), 3);
  build(owner, "road", {1, 1}, TilePos{9, 1});
  build(owner, home(), {3, 3});
  if (GetParam() == std::string("town"))
    ASSERT_TRUE(owner.order(ActCommand{"next_month"}));
  else
    ASSERT_TRUE(owner.until([&] { return city.figure("step") >= 8; }));
  ASSERT_TRUE(owner.order(SetCommand{"speed", 0}));
  const client::Replica then = city;
  const Moment moment = owner.ask(&Session::log, id, client::LogQuery{}).deeds.at(0).moment;
  build(owner, "bulldoze", {0, 0}, TilePos{9, 9});
  const client::Replica now = city;

  const client::Glimpse glimpse = seek(moment);
  EXPECT_EQ(glimpse.moment, moment);
  EXPECT_EQ(glimpse.city.tiles, then.tiles);
  EXPECT_EQ(glimpse.city.figures, then.figures);
  EXPECT_EQ(kind_on(seek(timeline().first).city, {1, 1}), TileKind::Dirt);
  EXPECT_EQ(city.tiles, now.tiles);
  EXPECT_EQ(owner.session.stats().resyncs, 0);

  owner.ask(&Session::fork, id, "Fork", std::optional(moment));
  EXPECT_EQ(Player(server.link()).join("Fork").tiles, then.tiles);
  EXPECT_THAT(
      owner.attempt(&Session::fork, id, "Soon", std::optional(moment + 999)).error().message,
      HasSubstr("has not come"));
}

TEST_P(HistoryOfRules, RollsBackAndUndoesThatThroughACrash) {
  const client::Replica& city = found(GetParam());
  build(owner, "road", {1, 1}, TilePos{5, 1});
  const client::Mark kept = owner.ask(&Session::checkpoint, id, "One road");
  const client::Replica early = city;
  build(owner, home(), {8, 8});
  const client::Replica late = city;

  const client::Mark way_back = owner.ask(&Session::roll_back, id, kept.moment);
  EXPECT_EQ(city.tiles, early.tiles);
  EXPECT_EQ(city.figures, early.figures);
  EXPECT_EQ(last_at({8, 8}), "nobody");
  EXPECT_EQ(owner.attempt(&Session::undo, id).error().code, ErrorCode::NothingToDo);
  build(owner, "road", {12, 12});

  server.kill();
  database().change(
      "UPDATE snapshots SET state = 'oops' WHERE id = (SELECT max(id) FROM snapshots)");
  server.start();
  ASSERT_TRUE(owner.until([&] { return owner.session.stats().resyncs == 2; }));
  EXPECT_EQ(kind_on(city, {12, 12}), TileKind::Road);
  EXPECT_EQ(kind_on(city, {8, 8}), TileKind::Dirt);

  owner.ask(&Session::roll_back, id, way_back.moment);
  EXPECT_EQ(city.tiles, late.tiles);
  EXPECT_EQ(city.figures, late.figures);
  EXPECT_EQ(last_at({8, 8}), "Ann built " + home());
  EXPECT_EQ(last_at({12, 12}), "nobody");
}

TEST_P(HistoryOfRules, RevertsAVandalAndNobodyElse) {
  const client::Replica& city = found(GetParam());
  build(owner, "road", {1, 1}, TilePos{12, 1});
  build(owner, home(), {3, 3});
  const client::Replica whole = city;
  Player& vandal = guest("Vic");
  build(vandal, "bulldoze", {2, 0}, TilePos{8, 6});
  build(vandal, "road", {10, 2}, TilePos{10, 9});
  vandal.ask(&Session::command, id, SetCommand{"tax", 15});
  EXPECT_EQ(last_at({3, 3}), "Vic bulldozed");
  EXPECT_EQ(last_at({10, 1}), "Ann built road");

  const client::Replica ruined = city;
  const client::Reverted preview = owner.ask(&Session::preview_revert, id, all_of(vandal));
  EXPECT_EQ(city.tiles, ruined.tiles);
  EXPECT_EQ(preview.refund, whole.figure("funds") - city.figure("funds"));
  EXPECT_EQ(owner.ask(&Session::revert, id, all_of(vandal)).tiles, preview.tiles);
  EXPECT_EQ(ids_in(city), ids_in(whole));
  EXPECT_EQ(city.figure("funds"), whole.figure("funds"));
  EXPECT_EQ(city.figure("tax"), whole.figure("tax"));

  EXPECT_EQ(owner.attempt(&Session::revert, id, all_of(vandal)).error().code,
            ErrorCode::NothingToDo);
  EXPECT_FALSE(vandal.attempt(&Session::undo, id));
  EXPECT_EQ(ids_in(seek(timeline().last).city), ids_in(whole));
  owner.ask(&Session::undo, id);
  EXPECT_EQ(kind_on(city, {3, 3}), TileKind::Dirt);
}

TEST_P(HistoryOfRules, RefundsWorkThatLeftNoTraceOnlyOnce) {
  const client::Replica& city = found(GetParam());
  build(owner, "road", {1, 5}, TilePos{9, 5});
  const Money funds = city.figure("funds");
  Player& vandal = guest("Vic");
  build(vandal, "road", {1, 1}, TilePos{9, 1});
  build(vandal, "bulldoze", {1, 1}, TilePos{9, 5});
  build(vandal, "road", {1, 5}, TilePos{9, 5});
  build(vandal, "road", {4, 6});

  for (int round = 0; round < 3; ++round) {
    if (round == 0) {
      owner.ask(&Session::revert, id, all_of(vandal));
    } else {
      owner.ask(&Session::undo, id);
      owner.ask(&Session::redo, id);
    }
    EXPECT_FALSE(owner.attempt(&Session::revert, id, all_of(vandal)));
    EXPECT_FALSE(vandal.attempt(&Session::undo, id));
    EXPECT_EQ(city.figure("funds"), funds);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, HistoryOfRules, testing::Values("classic", "metro", "town"),
                         [](const auto& info) { return info.param; });

TEST_F(History, RevertKeepsLaterWorkAndBringsNoBuildingBackInPart) {
  const client::Replica& city = found("classic");
  build(owner, "residential", {3, 3});
  build(owner, "residential", {7, 3});
  Player& vandal = guest("Vic");
  build(vandal, "bulldoze", {0, 0}, TilePos{9, 5});
  build(vandal, "road", {1, 10}, TilePos{5, 10});
  Player& helper = guest("Hal");
  build(helper, "road", {8, 4});
  build(helper, "road", {3, 11}, TilePos{3, 13});
  build(helper, "park", {2, 2});
  helper.ask(&Session::undo, id);

  EXPECT_EQ(owner.ask(&Session::revert, id, all_of(vandal)).kept.size(), 9);
  EXPECT_EQ(kind_on(city, {2, 2}), TileKind::Building);
  EXPECT_EQ(kind_on(city, {8, 4}), TileKind::Road);
  EXPECT_EQ(kind_on(city, {7, 3}), TileKind::Dirt);
  EXPECT_EQ(kind_on(city, {3, 10}), TileKind::Dirt);
  EXPECT_EQ(kind_on(city, {3, 11}), TileKind::Road);
}

TEST_F(History, RevertsASpanAndThenAWiderOneWithoutPayingTwice) {
  const client::Replica& city = found("classic");
  build(owner, "road", {1, 1}, TilePos{5, 1});
  const client::Replica whole = city;
  Player& vandal = guest("Vic");
  build(vandal, "bulldoze", {1, 1}, TilePos{5, 1});
  client::Span lately = all_of(vandal);
  lately.first = timeline().last + 1;
  build(vandal, "rail", {1, 1}, TilePos{5, 1});

  owner.ask(&Session::revert, id, lately);
  EXPECT_EQ(kind_on(city, {3, 1}), TileKind::Dirt);
  owner.ask(&Session::revert, id, all_of(vandal));
  EXPECT_EQ(city.tiles, whole.tiles);
  EXPECT_EQ(city.figure("funds"), whole.figure("funds"));
}

TEST_F(History, RefundsEitherByARevertOrByUndos) {
  const client::Replica& city = found("metro");
  build(owner, "road", {1, 5}, TilePos{9, 5});
  const Money funds = city.figure("funds");
  Player& vandal = guest("Vic");
  build(vandal, "avenue", {1, 5}, TilePos{9, 5});
  build(vandal, "road", {1, 1}, TilePos{9, 1});
  build(vandal, "bulldoze", {1, 1}, TilePos{9, 1});
  owner.ask(&Session::revert, id, all_of(vandal));
  owner.ask(&Session::undo, id);
  for (int count = 0; count < 2; ++count) vandal.ask(&Session::undo, id);
  EXPECT_FALSE(owner.attempt(&Session::redo, id));

  int answered = 0;
  const auto count = [&](const auto& /*won_or_lost*/) { ++answered; };
  owner.session.revert(id, all_of(vandal), count);
  owner.session.revert(id, all_of(vandal), count);
  std::ignore = vandal.attempt(&Session::undo, id);
  ASSERT_TRUE(owner.until([&] { return answered == 2; }));
  EXPECT_EQ(seek(timeline().last).city.figure("funds"), funds);
}

TEST_F(History, NoMixOfBuildsUndosRedosAndRevertsMakesMoney) {
  constexpr std::array kTools{"road", "road", "bulldoze", "bulldoze", "avenue", "wire"};
  Random random(9);
  const auto below = [&](int count) { return random.below(count); };
  for (int game = 0; game < 12; ++game) {
    const client::Replica& city = found(game % 2 == 0 ? "classic" : "metro");
    Player second_owner(server.link(), client::new_identity("Ola"));
    const std::array players{&owner, &second_owner};
    for (Player* player : players) player->join(id);
    const auto funds = [&] {
      std::ignore = owner.order(SetCommand{"speed", 0});  // Its answer follows every delta.
      return city.figure("funds");
    };
    for (int step = 0; step < 60; ++step) {
      Player& player = *players.at(below(2));
      const int choice = below(8);
      if (choice < 3) {
        std::ignore = player.order(BuildCommand{
            kTools.at(below(kTools.size())), {below(3), below(2)}, {below(3), below(2)}});
      } else if (choice < 6) {
        std::ignore = player.attempt(choice < 5 ? &Session::undo : &Session::redo, id);
      } else if (client::Span span = all_of(*players.at(below(2))); choice == 6) {
        span.first = std::max<Moment>(timeline().last - below(8), 0);
        std::ignore = player.attempt(&Session::revert, id, span);
      } else if (player.attempt(&Session::revert, id, span)) {
        const client::Reverted again = player.ask(&Session::preview_revert, id, span);
        ASSERT_EQ(again.refund, 0) << "game " << game << ", step " << step;
        ASSERT_THAT(again.tiles, testing::IsEmpty()) << "game " << game << ", step " << step;
      }
      ASSERT_LE(funds(), Player::kFunds) << "game " << game << ", step " << step;
    }
  }
}

TEST_F(History, KeepsCheckpointsUnderDistinctNamesAndForTrustedBuildersAlone) {
  found("classic");
  owner.ask(&Session::checkpoint, id, "Good");
  Player& builder = guest("Bea");
  const auto refusal = [&](Player& player, const std::string& name) {
    const auto kept = player.attempt(&Session::checkpoint, id, name);
    return kept ? "" : kept.error().message;
  };
  EXPECT_THAT(refusal(builder, " gOOD "), HasSubstr("already"));
  EXPECT_EQ(refusal(builder, "Better"), "");
  builder.join(id);
  owner.ask(&Session::moderate, id, all_of(builder).player, client::Measure::Mute);
  EXPECT_THAT(refusal(builder, "Best"), HasSubstr("muted"));
  owner.ask(&Session::govern, id,
            client::Policy{.visibility = client::Visibility::Everyone, .newcomers_build = true});
  Link keyless = server.link();
  keyless.key.clear();
  Player newcomer(keyless);
  EXPECT_THAT(refusal(newcomer, "Best"), HasSubstr("newcomer"));
}

TEST_F(History, TellsAReturningBuilderWhatHappenedAndKeepsWhenTheLastOneLeft) {
  found("classic");
  EXPECT_FALSE(owner.ask(&Session::absence, id).left);
  build(owner, "road", {1, 1}, TilePos{5, 1});
  owner.session.leave();
  ASSERT_TRUE(eventually([&] { return !timeline().marks.empty(); }));
  Player& other = guest("Vic");
  build(other, "bulldoze", {1, 1}, TilePos{2, 1});
  build(other, "residential", {8, 8});

  const client::Replica& city = owner.join(id);
  const client::Absence absence = owner.ask(&Session::absence, id);
  EXPECT_EQ(absence.funds, Player::kFunds - 50);
  ASSERT_EQ(absence.others.size(), 1);
  EXPECT_THAT(absence.others[0], testing::FieldsAre(all_of(other).player, "Vic", 2, 9, 2, 102));
  owner.ask(&Session::roll_back, id, absence.builders_left.value().moment);
  EXPECT_EQ(kind_on(city, {1, 1}), TileKind::Road);
  EXPECT_EQ(kind_on(city, {8, 8}), TileKind::Dirt);
}

TEST_F(History, MarksADisasterAndListsTheLogInPages) {
  found("classic", 3);
  for (int x = 0; x < 5; ++x) build(owner, "road", {x, 1});
  ASSERT_TRUE(owner.order(ActCommand{"earthquake"}));
  EXPECT_TRUE(eventually([&] {
    return std::ranges::count(timeline().marks, MarkKind::Disaster, &client::Mark::kind) > 0;
  }));
  const client::Log first = owner.ask(&Session::log, id, client::LogQuery{.count = 4});
  const client::Log rest = owner.ask(&Session::log, id, client::LogQuery{.before = first.next});
  EXPECT_EQ(describe(first.deeds.at(0)), "ordered earthquake");
  EXPECT_EQ(rest.deeds.size(), 2);
  EXPECT_EQ(rest.next, 0);
}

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

TEST_F(History, SharesTheServersBudgetAmongTheLargestCities) {
  for (const auto* name : {"1", "2", "50", "90"}) owner.create(name);
  ASSERT_EQ(server.stop(), 0);
  server::Database stored = database();
  stored.change("UPDATE cities SET history_bytes = CAST(name AS INTEGER)");
  EXPECT_EQ(server::fair_share(stored, 143), server::kNoEnd);
  EXPECT_EQ(server::fair_share(stored, 123), 70);
  EXPECT_EQ(server::fair_share(stored, 43), 20);
}

TEST(Thinning, KeepsTheLastHourDenseAndOlderTimesEverSparser) {
  constexpr Moment kMinute = 1200;
  std::vector<server::Stop> stops;
  for (Moment minute = 0; minute <= 600; ++minute)
    stops.push_back({.moment = minute * kMinute, .bytes = 20'000});
  const auto dropped = server::stops_to_drop(stops, {7 * kMinute}, 2'000'000);
  const auto dropped_in_hour = [&](int hour) {
    return std::ranges::count_if(dropped, [&](Moment at) { return at / (60 * kMinute) == hour; });
  };
  EXPECT_EQ(dropped.size(), 501);
  EXPECT_EQ(dropped_in_hour(9), 0);
  EXPECT_LT(dropped_in_hour(8), dropped_in_hour(1));
  EXPECT_THAT(dropped, testing::Each(testing::Not(testing::AnyOf(0, 7 * kMinute))));
}

TEST(Thinning, LeavesABoundedNumberOfTheSmallestStops) {
  std::vector<server::Stop> stops(80'000);
  for (Moment moment = 0; moment < std::ssize(stops); ++moment)
    stops[moment] = {.moment = moment, .bytes = 243};
  EXPECT_EQ(stops.size() - server::stops_to_drop(stops, {}, 20'000'000).size(), 1250);
}

TEST_F(History, CountsEachStopAgainstTheBudgetHoweverSmall) {
  found("town");
  EXPECT_EQ(timeline().bytes, 16'000);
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
TEST(StoredHistory, OfTheSecondFormatOpensAndReplaysToTheSameHashes) {
  BOROUGH_REQUIRE_SQLITE();
  ServerProcess server;
  serve_fixture(server, "format-2.db");
  server::Database stored = database_of(server);
  std::istringstream lines(read_file(source_dir() / "tests/e2e/fixtures/format-2.hashes"));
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

}  // namespace
}  // namespace borough::test
