#include "server/store/settings.hpp"

namespace borough::server {

std::string setting(Database& database, std::string_view name,
                    const std::function<std::string()>& make) {
  std::string value;
  const auto look_up = [&] {
    database.each("SELECT value FROM settings WHERE name = ?", {name},
                  [&](const Row& row) { value = row.bytes(0); });
    return value;
  };
  if (!look_up().empty()) return value;
  // Another node may be making it too.
  database.change("INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING",
                  {name, Blob{make()}});
  return look_up();
}

}  // namespace borough::server
