#include "server/store/database.hpp"

#include <stdexcept>

#include <sqlite3.h>

namespace borough::server {
namespace {

// SQLite takes a null pointer for NULL, and an empty view may hold one.
const char* never_null(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

int bind_parameter(sqlite3_stmt* statement, int index, const Parameter& parameter) {
  if (const auto* number = std::get_if<std::int64_t>(&parameter))
    return sqlite3_bind_int64(statement, index, *number);
  if (const auto* text = std::get_if<std::string_view>(&parameter))
    return sqlite3_bind_text64(statement, index, never_null(*text), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  if (const auto* blob = std::get_if<Blob>(&parameter))
    return sqlite3_bind_blob64(statement, index, never_null(blob->bytes), blob->bytes.size(),
                               SQLITE_STATIC);
  return sqlite3_bind_null(statement, index);
}

}  // namespace

std::int64_t Row::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string Row::bytes(int column) const {
  const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  if (first == nullptr) return {};
  return {first, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const std::filesystem::path& file) : connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(file.string().c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  connection_.reset(opened);
  check(status);
  // Lets someone look into the file with the sqlite3 program.
  constexpr int kPatienceMilliseconds = 2000;
  check(sqlite3_busy_timeout(opened, kPatienceMilliseconds));
}

void Database::script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::each(std::string_view sql, Parameters parameters,
                    const std::function<void(const Row&)>& visit) {
  const Statement running(prepared(sql), sqlite3_reset);
  int index = 0;
  for (const Parameter& parameter : parameters)
    check(bind_parameter(running.get(), ++index, parameter));
  for (int status = sqlite3_step(running.get()); status != SQLITE_DONE;
       status = sqlite3_step(running.get())) {
    if (status != SQLITE_ROW) check(status);
    visit(Row(running.get()));
  }
}

int Database::change(std::string_view sql, Parameters parameters) {
  each(sql, parameters, [](const Row&) {});
  return sqlite3_changes(connection_.get());
}

std::int64_t Database::number(std::string_view sql, Parameters parameters) {
  std::int64_t number = 0;
  each(sql, parameters, [&](const Row& row) { number = row.number(0); });
  return number;
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

void Database::check(int status) const {
  if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errmsg(connection_.get()));
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end())
    return found->second.get();
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v3(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                           SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
  statements_.emplace(sql, Statement(statement, sqlite3_finalize));
  return statement;
}

}  // namespace borough::server
