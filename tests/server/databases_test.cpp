// What the store relies on in SQLite and libpq, where their own defaults are otherwise.
#include <future>

#include <gmock/gmock.h>

#include "server/store/postgres_settings.hpp"
#include "server/store/schema.hpp"
#include "server/store/store.hpp"
#include "tests/support/postgres.hpp"

namespace borough::server {
namespace {

TEST(StoreThread, BeginsAWriteWithoutWaitingForTheCallersBatchToEnd) {
  const test::TempDir data;
  Metrics metrics;
  wire::Loop loop;
  Store store(data.path(), metrics);
  const auto written = std::make_shared<std::promise<void>>();
  auto durable = written->get_future();

  const wire::Loop::Batch frames;
  store.write(loop, [](Database&) {}, [written](const auto&) { written->set_value(); });

  EXPECT_EQ(durable.wait_for(test::kPatience), std::future_status::ready);
}

TEST(SqliteDatabase, FlushesFullyAndBoundsItsLog) {
  const test::TempDir data;
  Database database(sqlite_path(data.path()));
  prepare_schema(database);
  EXPECT_EQ(database.number("PRAGMA synchronous"), 2);
  EXPECT_EQ(database.number("PRAGMA fullfsync"), 1);
  EXPECT_GT(database.number("PRAGMA journal_size_limit"), 0);
}

TEST(SqliteDatabase, NeverFillsAMissingParameterWithAnEarlierOne) {
  const test::TempDir data;
  Database database(sqlite_path(data.path()));
  EXPECT_EQ(database.number("SELECT ? + ?", {1, 2}), 3);
  EXPECT_THROW(database.number("SELECT ? + ?", {1}), std::runtime_error);
}

TEST(SqliteDatabase, TakesEveryPathForAFile) {
  for (const char* name : {":memory:", "file:cities?mode=memory"})
    EXPECT_EQ(sqlite_name(name), std::filesystem::current_path() / name);
}

TEST(PostgresUrl, ChecksWhoAnswersBeyondThisMachineUnlessItSaysOtherwise) {
  for (const auto& [url, mode] : std::map<std::string, std::string>{
           {"postgres://db.example.org/borough", "verify-full"},
           {"postgres://localhost,db.example.org/borough", "verify-full"},
           {"postgres://%2Frun,db.example.org/borough", "verify-full"},
           {"postgres://localhost/borough?hostaddr=192.0.2.1", "verify-full"},
           {"postgres:///borough?service=cities", "verify-full"},
           {"postgres://db.example.org/borough?sslmode=require", "require"},
           {"postgres://127.0.0.1/borough", ""},
           {"postgres://%2Frun%2Fpostgresql/borough", ""}})
    EXPECT_EQ(postgres_settings(url)["sslmode"], mode) << url;
}

TEST(PostgresDatabase, CommitsDurablyAndOnlyWhereItCanWrite) {
  const test::Postgres postgres;
  // Nothing else holds through a reload of the database's settings.
  EXPECT_EQ(
      Database(open_postgres(postgres.url()))
          .number("SELECT source = 'session' FROM pg_settings WHERE name = 'synchronous_commit'"),
      1);
  for (const std::string tuning : {"off", "local", "remote_write", "remote_apply"}) {
    Database(open_postgres(postgres.url()))
        .script("ALTER DATABASE borough SET synchronous_commit = " + tuning);
    EXPECT_EQ(Database(open_postgres(postgres.url()))
                  .number("SELECT current_setting('synchronous_commit') = ?",
                          {tuning == "remote_apply" ? tuning : std::string("on")}),
              1)
        << tuning;
  }
  Database(open_postgres(postgres.url()))
      .script("ALTER DATABASE borough SET default_transaction_read_only = on");
  EXPECT_THAT([&] { open_postgres(postgres.url()); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("read-only")));
}

}  // namespace
}  // namespace borough::server
