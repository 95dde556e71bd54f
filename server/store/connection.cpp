#include "server/store/connection.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace borough::server {

std::size_t Connection::count(std::string_view sql) {
  std::size_t count = 0;
  run(sql, {}, [&](const Row& row) { count = static_cast<std::size_t>(row.number(0)); });
  return count;
}

void Connection::check_version(bool ours, std::size_t version, std::size_t newest) {
  if (!ours) throw std::runtime_error("it is another program's database");
  if (version > newest)
    throw std::runtime_error(fmt::format(
        "its format is version {}, newer than this server's {}; upgrade Borough", version, newest));
}

}  // namespace borough::server
