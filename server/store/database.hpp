#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace borough::server {

struct Blob {
  std::string_view bytes;
};
using Parameter = std::variant<std::nullptr_t, std::int64_t, std::string_view, Blob>;
using Parameters = std::initializer_list<Parameter>;

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  // A null is 0 or empty.
  std::int64_t number(int column) const;
  std::string bytes(int column) const;

 private:
  sqlite3_stmt* statement_;
};

// A connection to SQLite, for one thread at a time. Failures are thrown, with SQLite's words.
class Database {
 public:
  explicit Database(const std::filesystem::path& file);

  // Any number of statements.
  void script(const std::string& sql);
  // One statement, which is prepared on first use.
  void each(std::string_view sql, Parameters parameters,
            const std::function<void(const Row&)>& visit);
  // Returns the count of rows changed.
  int change(std::string_view sql, Parameters parameters = {});
  // Of the last row, or 0.
  std::int64_t number(std::string_view sql, Parameters parameters = {});

  bool in_transaction() const;

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  void check(int status) const;
  sqlite3_stmt* prepared(std::string_view sql);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, Statement, std::less<>> statements_;
};

}  // namespace borough::server
