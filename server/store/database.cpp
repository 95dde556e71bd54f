#include "server/store/database.hpp"

namespace borough::server {

int Database::change(std::string_view sql, Parameters parameters) {
  return connection_->run(sql, parameters, [](const Row&) {});
}

std::int64_t Database::number(std::string_view sql, Parameters parameters) {
  std::int64_t number = 0;
  each(sql, parameters, [&](const Row& row) { number = row.number(0); });
  return number;
}

}  // namespace borough::server
