#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/link/link.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/process.hpp"

namespace borough::test {

// Whether BOROUGH_TEST_POSTGRES is set.
bool tests_use_postgres();

// A real borough-server on a free port of loopback, with data of its own. If tests use PostgreSQL,
// it has one of its own too, unless the options name a database.
class ServerProcess {
 public:
  // It accepts connections when this returns. The options are added to "serve".
  explicit ServerProcess(std::vector<std::string> options = {}, std::string host = "127.0.0.1");
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  // Fails the test unless the server stops cleanly, which shows what sanitizers found.
  ~ServerProcess();

  // The administrator's.
  const Link& link() const { return link_; }
  const std::filesystem::path& data_dir() const { return data_.path(); }
  // Empty for SQLite.
  std::string database_url() const { return postgres_ ? postgres_->url() : ""; }
  Process& process() { return *process_; }

  void kill();
  // By SIGTERM. Returns the exit status.
  int stop();
  // Again, with the same data and port.
  void start();

 private:
  TempDir data_;
  std::optional<Postgres> postgres_;
  std::vector<std::string> options_;
  Address listen_;
  Link link_;
  std::optional<Process> process_;
  bool expected_to_run_ = false;
};

}  // namespace borough::test

#define BOROUGH_REQUIRE_SQLITE() \
  if (::borough::test::tests_use_postgres()) GTEST_SKIP() << "this is about SQLite's file"
