#include "server/store/copy.hpp"

#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "server/store/schema.hpp"
#include "server/store/store.hpp"

namespace borough::server {
namespace {

// In the order of their making, so that each comes after those that it refers to.
std::vector<std::string> tables_of(Database& sqlite) {
  std::vector<std::string> tables;
  sqlite.each(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' "
      "ORDER BY rowid",
      {}, [&](const Row& row) { tables.push_back(row.bytes(0)); });
  return tables;
}

// SQLite writes the rows as JSON and PostgreSQL reads it, so no column is named here.
std::int64_t copy_rows(Database& sqlite, Database& postgres, const std::string& table) {
  constexpr std::size_t kBytesAtOnce = 1U << 20U;
  std::vector<std::string> fields;
  sqlite.each("SELECT name, type = 'BLOB' FROM pragma_table_info(?)", {table}, [&](const Row& row) {
    const std::string name = row.bytes(0);
    fields.push_back(
        row.number(1) != 0
            ? fmt::format(R"('{0}', iif("{0}" IS NULL, NULL, '\x' || hex("{0}")))", name)
            : fmt::format(R"('{0}', "{0}")", name));
  });

  std::int64_t copied = 0;
  std::string rows;
  const auto flush = [&] {
    copied += postgres.change(
        fmt::format("INSERT INTO {0} SELECT * FROM json_populate_recordset(NULL::{0}, ?::json)",
                    table),
        {"[" + rows + "]"});
    rows.clear();
  };
  sqlite.each(fmt::format("SELECT json_object({}) FROM {}", fmt::join(fields, ", "), table), {},
              [&](const Row& row) {
                if (rows.size() >= kBytesAtOnce) flush();
                rows += (rows.empty() ? "" : ",") + row.bytes(0);
              });
  flush();
  return copied;
}

// New ids go on from the highest that SQLite ever gave, which may have been deleted since.
void continue_ids(Database& sqlite, Database& postgres, const std::string& table) {
  postgres.each(
      "SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass AND attidentity <> ''",
      {table}, [&](const Row& row) {
        const std::string column = row.bytes(0);
        const std::int64_t highest =
            sqlite.number(fmt::format("SELECT max(n) FROM (SELECT max({}) AS n FROM {} UNION ALL "
                                      "SELECT seq FROM sqlite_sequence WHERE name = ?)",
                                      column, table),
                          {table});
        postgres.change("SELECT setval(pg_get_serial_sequence(?, ?), ?, false)",
                        {table, column, highest + 1});
      });
}

std::map<std::string, std::int64_t> copy_tables(Database& sqlite, Database& postgres) {
  const std::vector<std::string> tables = tables_of(sqlite);
  postgres.script(fmt::format("BEGIN; LOCK TABLE {}", fmt::join(tables, ", ")));
  if (postgres.number("SELECT count(*) FROM nodes") > 0)
    throw std::runtime_error("a server is using it; stop every node first");
  if (postgres.number("SELECT count(*) FROM cities") > 0)
    throw std::runtime_error("it already has cities");
  // A node that was only tried out has left keys of its own.
  postgres.script(fmt::format("TRUNCATE {}", fmt::join(tables, ", ")));

  std::map<std::string, std::int64_t> counts;
  for (const std::string& table : tables) {
    counts[table] = copy_rows(sqlite, postgres, table);
    continue_ids(sqlite, postgres, table);
  }
  postgres.script("ANALYZE; COMMIT");
  return counts;
}

}  // namespace

std::map<std::string, std::int64_t> copy_data(const std::filesystem::path& directory,
                                              const std::string& url) {
  if (!std::filesystem::exists(sqlite_path(directory)))
    throw std::runtime_error(fmt::format("{} has no server's data", directory.string()));
  Metrics metrics;
  Store source(directory, metrics);
  std::map<std::string, std::int64_t> counts;
  try {
    Database postgres(open_postgres(url));
    prepare_schema(postgres);
    source.wait([&](Database& sqlite) { counts = copy_tables(sqlite, postgres); });
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("cannot copy to the database: {}", error.what()));
  }
  return counts;
}

}  // namespace borough::server
