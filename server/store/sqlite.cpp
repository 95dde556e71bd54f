#include <array>
#include <map>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>
#include <utf8proc.h>

#include "server/store/connection.hpp"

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

// A reset keeps the bindings, which point into the caller's memory.
int put_away(sqlite3_stmt* statement) {
  sqlite3_reset(statement);
  return sqlite3_clear_bindings(statement);
}

// SQLite's own lower() knows only ASCII, and PostgreSQL's knows every script.
void lower_in_any_script(sqlite3_context* call, int /*count*/, sqlite3_value** arguments) {
  const utf8proc_uint8_t* rest = sqlite3_value_text(*arguments);
  if (rest == nullptr) return;
  const utf8proc_uint8_t* end = rest + sqlite3_value_bytes(*arguments);
  std::string lower;
  std::array<utf8proc_uint8_t, 4> bytes{};
  for (utf8proc_int32_t letter = 0; rest < end;) {
    const utf8proc_ssize_t length = utf8proc_iterate(rest, end - rest, &letter);
    if (length <= 0) break;
    rest += length;
    // By way of the capital, for Greek's two small sigmas.
    const auto count =
        utf8proc_encode_char(utf8proc_tolower(utf8proc_toupper(letter)), bytes.data());
    lower.append(reinterpret_cast<const char*>(bytes.data()), count);
  }
  sqlite3_result_text64(call, lower.data(), lower.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

class SqliteRow final : public Row {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  std::int64_t number(int column) const override {
    return sqlite3_column_int64(statement_, column);
  }
  std::string bytes(int column) const override {
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    if (first == nullptr) return {};
    return {first, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
  }

 private:
  sqlite3_stmt* statement_;
};

class Sqlite final : public Connection {
 public:
  explicit Sqlite(const std::filesystem::path& file) : connection_(nullptr, sqlite3_close) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(sqlite_name(file).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    connection_.reset(opened);
    check(status);
    // Lets someone look into the file with the sqlite3 program.
    constexpr int kPatienceMilliseconds = 2000;
    check(sqlite3_busy_timeout(opened, kPatienceMilliseconds));
    check(sqlite3_create_function(opened, "lower", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr,
                                  lower_in_any_script, nullptr, nullptr));
  }

  int run(std::string_view sql, std::span<const Parameter> parameters,
          const RowVisitor& visit) override {
    const Statement running(prepared(sql), put_away);
    // As in PostgreSQL. SQLite would take a missing one for NULL.
    if (sqlite3_bind_parameter_count(running.get()) != std::ssize(parameters))
      throw std::runtime_error("a statement has the wrong number of parameters");
    int index = 0;
    for (const Parameter& parameter : parameters)
      check(bind_parameter(running.get(), ++index, parameter));
    for (int status = sqlite3_step(running.get()); status != SQLITE_DONE;
         status = sqlite3_step(running.get())) {
      if (status != SQLITE_ROW) check(status);
      visit(SqliteRow(running.get()));
    }
    return sqlite3_changes(connection_.get());
  }

  void script(const std::string& sql) override {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
  }

  void revive() override {}
  bool lost() const override { return false; }
  void begin() override { run("BEGIN IMMEDIATE", {}, {}); }
  bool in_transaction() const override { return sqlite3_get_autocommit(connection_.get()) == 0; }

  bool shared() const override { return false; }
  void take_turn() override {}

  void migrate(std::span<const char* const> migrations) override {
    constexpr std::size_t kApplicationId = 0x426F726F;  // "Boro"
    const std::size_t version = count("PRAGMA user_version");
    check_version(count("PRAGMA application_id") == kApplicationId ||
                      count("SELECT count(*) FROM sqlite_schema") == 0,
                  version, migrations.size());
    // Only fullfsync gets past the drive's cache on macOS. Without a limit, a log that grew during
    // a backup would never shrink.
    script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; "
        "PRAGMA journal_size_limit = 64000000; PRAGMA foreign_keys = ON");
    for (std::size_t next = version; next < migrations.size(); ++next)
      script(fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                         migrations[next], kApplicationId, next + 1));
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  // SQLite says only "disk I/O error", and keeps the system's cause with the file.
  int last_error_of_log() const {
    sqlite3_file* log = nullptr;
    int cause = 0;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_JOURNAL_POINTER,
                         static_cast<void*>(&log));
    if (log != nullptr && log->pMethods != nullptr)
      log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &cause);
    return cause;
  }

  void check(int status) const {
    if (status == SQLITE_OK) return;
    std::string message = sqlite3_errmsg(connection_.get());
    if (const int cause = status == SQLITE_IOERR ? last_error_of_log() : 0; cause != 0)
      message += fmt::format(" ({})", std::generic_category().message(cause));
    throw std::runtime_error(message);
  }

  sqlite3_stmt* prepared(std::string_view sql) {
    if (const auto found = statements_.find(sql); found != statements_.end())
      return found->second.get();
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v3(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                             SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    statements_.emplace(sql, Statement(statement, sqlite3_finalize));
    return statement;
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, Statement, std::less<>> statements_;
};

}  // namespace

std::string sqlite_name(const std::filesystem::path& file) {
  const std::u8string name = std::filesystem::absolute(file).u8string();
  return {name.begin(), name.end()};
}

std::unique_ptr<Connection> open_sqlite(const std::filesystem::path& file) {
  return std::make_unique<Sqlite>(file);
}

}  // namespace borough::server
