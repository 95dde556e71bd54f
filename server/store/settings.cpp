#include "server/store/settings.hpp"

namespace borough::server {

std::string setting(Database& database, std::string_view name,
                    const std::function<std::string()>& make) {
  std::string value;
  database.each("SELECT value FROM settings WHERE name = ?", {name},
                [&](const Row& row) { value = row.bytes(0); });
  if (!value.empty()) return value;
  value = make();
  database.change("INSERT INTO settings (name, value) VALUES (?, ?)", {name, Blob{value}});
  return value;
}

}  // namespace borough::server
