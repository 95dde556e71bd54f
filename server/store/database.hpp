#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "server/store/connection.hpp"

namespace borough::server {

using Parameters = std::initializer_list<Parameter>;

// SQLite or PostgreSQL, for one thread at a time. Failures are thrown.
class Database {
 public:
  explicit Database(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}
  explicit Database(const std::filesystem::path& file) : Database(open_sqlite(file)) {}

  // Any number of statements.
  void script(const std::string& sql) { connection_->script(sql); }
  // One statement, which is prepared on first use.
  void each(std::string_view sql, Parameters parameters, const RowVisitor& visit) {
    connection_->run(sql, parameters, visit);
  }
  // Returns the count of rows changed.
  int change(std::string_view sql, Parameters parameters = {});
  // Of the last row, or 0.
  std::int64_t number(std::string_view sql, Parameters parameters = {});

  Connection& connection() { return *connection_; }

 private:
  std::unique_ptr<Connection> connection_;
};

}  // namespace borough::server
