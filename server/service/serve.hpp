#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "proto/link/link.hpp"
#include "server/access/players.hpp"
#include "server/store/retention.hpp"

namespace borough::server {

struct ServeOptions {
  std::filesystem::path data = default_data_dir();
  std::string database{};  // The URL of PostgreSQL, which may hold a password; or empty for SQLite.
  Address listen{"127.0.0.1"};
  std::optional<Address> node_listen{};
  std::optional<Address> public_address{};
  std::string certificate{}, certificate_key{};  // Paths of PEM files, or empty.
  bool behind_proxy = false;
  FoundingRules founding{};
  Retention retention{};
  bool demo = false;
  bool until_stdin_closes = false;
  bool public_metrics = false;
  bool new_admin_link = false;
};

// Runs until SIGTERM, SIGINT or a request to stop, and saves every city. Throws an error that names
// the cause if it cannot start.
void serve(const ServeOptions& options);

}  // namespace borough::server
