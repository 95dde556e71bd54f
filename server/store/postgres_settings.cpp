#include "server/store/postgres_settings.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include <boost/algorithm/string/trim.hpp>
#include <libpq-fe.h>

#include "proto/link/link.hpp"

namespace borough::server {
namespace {

PostgresSettings settings_in(PQconninfoOption* options) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> owned(options, PQconninfoFree);
  PostgresSettings settings;
  for (; options != nullptr && options->keyword != nullptr; ++options)
    if (options->val != nullptr) settings[options->keyword] = options->val;
  return settings;
}

// libpq's own complaints quote the URL, or the piece of a password that it took for a host.
PostgresSettings parse_database_url(const std::string& url) {
  if (!url.starts_with("postgres://") && !url.starts_with("postgresql://"))
    throw std::runtime_error("its URL must begin with postgres://");
  PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
  const PostgresSettings settings = settings_in(options);
  const auto holds_password = [](const auto& setting) {
    return setting.first != "user" && setting.first != "password" && setting.second.contains('@');
  };
  if (options == nullptr || std::ranges::any_of(settings, holds_password))
    throw std::runtime_error(
        "its URL is not postgres://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE with options that "
        "libpq knows; in a password write % as %25, / as %2F and @ as %40");
  return settings;
}

// Left to itself, libpq would give the password to whoever answers, and in the clear if asked to.
bool would_trust_the_network(PostgresSettings settings) {
  if (settings.contains("sslmode")) return false;
  if (settings.contains("service")) return true;  // Its file may name any host.
  settings.merge(settings_in(PQconndefaults()));  // From PGHOST and the like.
  const std::string& host = settings[settings.contains("hostaddr") ? "hostaddr" : "host"];
  const bool is_socket = host.empty() || (host.starts_with('/') && !host.contains(','));
  return settings["sslmode"] == "prefer" && !is_socket && !is_loopback(host);
}

}  // namespace

PostgresSettings postgres_settings(const std::string& url) {
  PostgresSettings settings = parse_database_url(boost::trim_copy(url));
  if (would_trust_the_network(settings)) settings["sslmode"] = "verify-full";
  settings["client_encoding"] = "UTF8";
  // Of several hosts, a standby is passed over. A database that has vanished is noticed in seconds.
  settings.insert({{"target_session_attrs", "read-write"},
                   {"connect_timeout", "5"},
                   {"keepalives_idle", "5"},
                   {"keepalives_interval", "1"},
                   {"tcp_user_timeout", "10000"},
                   {"fallback_application_name", "borough"}});
  return settings;
}

}  // namespace borough::server
