#include "server/store/store.hpp"

#include <future>
#include <limits>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "server/access/directory.hpp"
#include "server/access/keys.hpp"
#include "server/access/members.hpp"
#include "server/store/leases.hpp"
#include "server/store/schema.hpp"
#include "server/store/settings.hpp"
#include "server/store/society.hpp"
#include "server/store/thinning.hpp"
#include "tests/support/postgres.hpp"

namespace borough::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void add_bare_city(Database& db, const std::string& id, const std::string& name = "Name") {
  insert_city(db, {id, "classic"}, name, {32, 32}, kNoPlayer, {.state = "state"});
}

OrError<Player> say_hello(Database& db, const std::string& name, const std::string& key) {
  pb::Hello hello;
  hello.set_secret(name + std::string(16, '\0'));
  hello.set_name(name);
  hello.set_key(key);
  return admit(db, hello, {});
}

enum class Engine : std::uint8_t { Sqlite, Postgres };

class Stored : public testing::Test {
 protected:
  explicit Stored(Engine engine = Engine::Postgres)
      : postgres(engine == Engine::Postgres ? std::make_unique<test::Postgres>() : nullptr),
        store(data.path(), metrics, postgres ? postgres->url() : "") {
    if (postgres) begin_term();
  }

  void begin_term() {
    store.wait([this](Database& db) {
      store.tenure()->begin(add_node(db, "here"), wire::Clock::time_point::max());
    });
  }

  // Gives the failure, or nothing.
  std::future<std::string> write(std::function<void(Database&)> work) {
    std::promise<std::string> failure;
    auto outcome = failure.get_future();
    store.write(loop, std::move(work), [failure = std::move(failure)](const auto& written) mutable {
      failure.set_value(written ? "" : written.error());
    });
    return outcome;
  }
  std::future<std::string> found(const std::string& id) {
    return write([id](Database& db) { add_bare_city(db, id); });
  }

  std::vector<std::string> city_ids() {
    std::vector<std::string> ids;
    store.wait([&](Database& db) {
      db.each("SELECT id FROM cities ORDER BY id", {},
              [&](const Row& row) { ids.push_back(row.bytes(0)); });
    });
    return ids;
  }

  std::unique_ptr<test::Postgres> postgres;
  test::TempDir data;
  Metrics metrics;
  wire::Loop loop;
  Store store;
};

class EitherStore : public Stored, public testing::WithParamInterface<Engine> {
 protected:
  EitherStore() : Stored(GetParam()) {}
};
INSTANTIATE_TEST_SUITE_P(On, EitherStore, testing::Values(Engine::Sqlite, Engine::Postgres),
                         [](const auto& each) {
                           return each.param == Engine::Sqlite ? "Sqlite" : "Postgres";
                         });

TEST_P(EitherStore, GivesBackAnyNumberAndAnyBytesAndUndoesOnlyTheJobThatFails) {
  store.wait([](Database& db) {
    EXPECT_TRUE(rc::check([&](std::int64_t number, const std::vector<char>& chars) {
      const std::string bytes(chars.begin(), chars.end());
      std::string back;
      db.each("SELECT ?, '?'", {Blob{bytes}},
              [&](const Row& row) { back = row.bytes(0) + row.bytes(1); });
      RC_ASSERT(back == bytes + "?");
      RC_ASSERT(db.number("SELECT ?", {number}) == number);
    }));
    EXPECT_EQ(db.number("SELECT 2 > 1"), 1);
    EXPECT_EQ(setting(db, "name", [] { return "first"; }), "first");
    EXPECT_EQ(setting(db, "name", [] { return "second"; }), "first");
  });

  std::promise<void> all_queued;
  write([stall = all_queued.get_future().share()](Database&) { stall.wait(); });
  auto before = found("a");
  auto twice = write([](Database& db) {
    add_bare_city(db, "b");
    add_bare_city(db, "a");
  });
  auto after = found("c");
  all_queued.set_value();
  EXPECT_EQ(before.get() + after.get(), "");
  EXPECT_THAT(twice.get(), HasSubstr("constraint"));
  EXPECT_THAT(city_ids(), ElementsAre("a", "c"));
}

TEST_P(EitherStore, KeepsACitysJournalInOrderAndDeletesAllOfIt) {
  store.wait([](Database& db) {
    constexpr auto kOnce = std::numeric_limits<std::uint64_t>::max();
    add_bare_city(db, "a");
    append_record(db, "a", {{2, 1, 10}, kNoPlayer, kOnce, std::string("\0\xFF", 2)});
    EXPECT_ANY_THROW(append_record(db, "a", {{2, 3, 10}})) << "after a gap";
    EXPECT_ANY_THROW(append_record(db, "a", {{1, 2, 10}})) << "from an older epoch";
    add_snapshot(db, "a", {.progress = {2, 1, 20}, .state = "later"});
    for (int number = 1; number <= 4; ++number)
      add_post(db, "a", {number, kNoPlayer, number == 1, std::to_string(number)}, 2);

    const StoredCity city = load_city(db, "a", 10).value();
    EXPECT_EQ(city.progress, (Progress{2, 1, 20}));
    EXPECT_EQ(city.snapshots.at(0).progress.frame, 20);
    EXPECT_EQ(city.journal.at(0).once, kOnce);
    EXPECT_EQ(city.journal.at(0).entry, std::string("\0\xFF", 2));
    EXPECT_THAT(city.society.posts, ElementsAre("1", "3", "4"));

    delete_city(db, "a", 1);
    EXPECT_FALSE(load_city(db, "a", 10));
    EXPECT_THAT(cities_deleted_by(db, kNoEnd, 10), ElementsAre("a"));
    purge_city(db, "a");
    for (const std::string table : {"journal", "snapshots", "summaries", "posts", "stops"})
      EXPECT_EQ(db.number("SELECT count(*) FROM " + table), 0) << table;
  });
}

TEST_P(EitherStore, KeepsAHistoryWhoseMomentsNeverFallAndThinsIt) {
  store.wait([](Database& db) {
    add_bare_city(db, "a");
    const PlayerId ann = db.number(
        "INSERT INTO players (secret_hash, name) VALUES (?, 'Ann') RETURNING id", {Blob{"x"}});
    append_record(db, "a", {{1, 1, 10}, ann, 0, "first", area_of({127, 3})});
    add_snapshot(db, "a", {.progress = {1, 1, 20}, .state = "later"});
    const Mark kept = add_mark(db, "a", {.text = "Kept", .player = ann}, 1);
    note_parting(db, "a", ann, {.funds = 5});
    append_record(db, "a", {{1, 2, 30}, ann, 0, "second", area_of({9, 9})});
    record_rollback(db, "a", {{1, 3, 15}, ann}, 1, {.progress = {1, 3, 15}, .state = "again"});

    EXPECT_EQ(chronicle_of(db, "a").last, 33);
    EXPECT_EQ(marks_of(db, "a").at(0).name, "Ann");
    EXPECT_EQ(last_parting(db, "a", ann).value().moment, 21);
    EXPECT_EQ(snapshot_at(db, stop_before(db, "a", 32).value()).state.size(),
              bytes_of_checkpoints(db, "a"));
    const auto found = read_records(
        db, "a", {.last = 3, .newest_first = true, .by_players = true, .area = area_of({127, 3})},
        9);
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].moment, 11);
    EXPECT_TRUE(Lineage(db, "a").holds(1));
    EXPECT_FALSE(Lineage(db, "a").holds(2));

    EXPECT_TRUE(delete_checkpoint(db, "a", kept.number));
    EXPECT_EQ(fair_share(db, 10), 10);
    EXPECT_THAT(cities_over(db, chronicle_of(db, "a").rules, 10, 9), ElementsAre("a"));
    thin_history(db, "a", 10, 0);
    EXPECT_EQ(stops_of(db, "a").size(), 2);
    EXPECT_THAT(cities_over(db, chronicle_of(db, "a").rules, 10, 9), ElementsAre());
  });
}

TEST_P(EitherStore, SharesTheServersBudgetForHistoryAmongTheLargestCities) {
  store.wait([](Database& db) {
    for (const auto* name : {"1", "2", "50", "90"}) add_bare_city(db, name, name);
    db.change("UPDATE cities SET history_bytes = CAST(name AS INTEGER)");
    EXPECT_EQ(fair_share(db, 143), kNoEnd);
    EXPECT_EQ(fair_share(db, 123), 70);
    EXPECT_EQ(fair_share(db, 43), 20);
  });
}

TEST_P(EitherStore, AdmitsAndBansPlayersAndFindsTheirCitiesInAnyCase) {
  store.wait([](Database& db) {
    add_bare_city(db, "a", "Évora");
    add_bare_city(db, "b", "Zug");
    add_bare_city(db, "c", "aalen");
    save_policy(db, "b", {"", pb::Policy::SPECTATORS, pb::SPECTATOR});
    const Player admin = say_hello(db, "Root", make_admin_key(db)).value();
    pb::Invite once;
    once.set_role(pb::BUILDER);
    once.set_uses(1);
    once.set_seconds(3600);
    const std::string key = make_invitation(db, "a", once).value().key;
    const Player ann = say_hello(db, "Ann", key).value();
    EXPECT_EQ(say_hello(db, "Ann", key).value().id, ann.id);
    EXPECT_THAT(say_hello(db, "Bob", key).error().message(), HasSubstr("used up"));

    const auto names = [&](const Player& player, const std::string& search) {
      pb::List query;
      query.set_search(search);
      const pb::Lobby lobby = list_cities(db, player, query);
      std::string listed;
      for (const pb::CityEntry& city : lobby.cities()) listed += city.id();
      return listed;
    };
    EXPECT_THAT(names(admin, ""), testing::StartsWith("c"));
    EXPECT_EQ(names(ann, " ÉVO "), "a");
    EXPECT_EQ(names(ann, "aalen") + names(ann, "%") + names(ann, std::string("Zug\0", 4)), "");
    EXPECT_EQ(find_city(db, ann, "ÉVORA").value().role(), pb::BUILDER);
    EXPECT_TRUE(find_city(db, ann, "zug").value().muted());

    pb::Moderate ban;
    ban.set_player(ann.id);
    ban.set_measure(pb::Moderate::BAN);
    ASSERT_TRUE(moderate(db, "a", admin, ban));
    EXPECT_TRUE(list_members(db, "a", {}, "aNN").first().at(0).banned());
    EXPECT_EQ(list_members(db, "a", admin, "").first().at(0).role(), pb::OWNER);
    EXPECT_THAT(say_hello(db, "Ann", key).error().message(), HasSubstr("banned"));
    EXPECT_EQ(names(ann, ""), "b");
  });
}

TEST_F(Stored, LeasesACityToOneNodeAndRefusesEveryWriteOnceItsTermHasEnded) {
  Database other(open_postgres(postgres->url()));
  const NodeId first = store.tenure()->node();
  const NodeId second = add_node(other, "there");
  ASSERT_EQ(found("a").get(), "");

  // The first stops dead in the middle of a transaction, having just taken the lease.
  std::promise<void> taken;
  std::promise<void> resumed;
  auto stalled = write([&](Database& db) {
    EXPECT_TRUE(take_lease(db, "a", first));
    taken.set_value();
    resumed.get_future().wait();
    add_bare_city(db, "b");
  });
  taken.get_future().wait();
  EXPECT_FALSE(take_lease(other, "a", second));
  end_term(other, first);
  EXPECT_TRUE(take_lease(other, "a", second));
  resumed.set_value();
  EXPECT_NE(stalled.get(), "");
  EXPECT_EQ(store.tenure()->node(), kNoNode);

  // Nor does it help a node to believe that its term goes on.
  store.tenure()->begin(first, wire::Clock::time_point::max());
  EXPECT_THAT(found("c").get(), HasSubstr("lost touch"));
  EXPECT_THAT(city_ids(), ElementsAre("a"));

  begin_term();
  EXPECT_GT(store.tenure()->node(), second);
  EXPECT_FALSE(take_lease(other, "a", store.tenure()->node()));
  give_up_lease(other, "a", second, true);
  EXPECT_THAT(some_offered_cities(other, 5), ElementsAre("a"));
  EXPECT_TRUE(take_lease(other, "a", store.tenure()->node()));

  postgres->stop();
  auto waiting = found("d");
  postgres->start();
  EXPECT_EQ(waiting.get(), "");
}

TEST(PostgresDatabase, IsRefusedWithItsCauseAndNeverWithItsPassword) {
  const test::Postgres postgres;
  const auto refusal = [](const std::string& url) -> std::string {
    try {
      Database database(open_postgres(url));
      prepare_schema(database);
      return "";
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), testing::Not(testing::ContainsRegex("sec|ret|\n")));
      return error.what();
    }
  };
  const std::string place = postgres.url().substr(postgres.url().find('@'));
  EXPECT_THAT(refusal("postgres://borough:secret" + place), HasSubstr("password"));
  for (const std::string password : {"sec%ret", "sec/ret", "sec@ret"})
    EXPECT_THAT(refusal(fmt::format("postgres://borough:{}{}", password, place)), HasSubstr("%40"))
        << password;
  EXPECT_THAT(refusal("mysql://borough:secret" + place), HasSubstr("postgres://"));

  Database database(open_postgres(postgres.url()));
  database.script("CREATE TABLE invoices (id integer)");
  EXPECT_THAT(refusal(postgres.url()), HasSubstr("another program's"));
  database.script("DROP TABLE invoices");
  EXPECT_EQ(refusal(" " + postgres.url() + "\r\n"), "");
  database.script("UPDATE borough_schema SET version = 1000");
  EXPECT_THAT(refusal(postgres.url()), HasSubstr("newer"));
}

}  // namespace
}  // namespace borough::server
