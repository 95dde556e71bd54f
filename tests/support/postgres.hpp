#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace borough::test {

// A real PostgreSQL with an empty database. It listens only on a socket in its own directory, and
// leaves nothing behind.
class Postgres {
 public:
  static constexpr const char* kPassword = "n0t/in@any%log";

  Postgres();
  Postgres(const Postgres&) = delete;
  Postgres& operator=(const Postgres&) = delete;
  ~Postgres();

  // Of an ordinary user who owns the database.
  std::string url() const;

  void stop();
  // As if its machine had lost power.
  void crash();
  // Again, with the same data. It accepts connections when this returns.
  void start();

 private:
  void run(std::optional<Process>& process, const std::string& program,
           std::vector<std::string> arguments) const;
  void finish(const std::string& program, std::vector<std::string> arguments) const;
  void end_by(int signal);

  TempDir directory_;
  std::optional<Process> server_;
};

}  // namespace borough::test
