#pragma once

#include "server/store/store.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {

// A connection of the test's own to whichever database the server has.
inline server::Database database_of(const ServerProcess& process) {
  const std::string url = process.database_url();
  return server::Database(url.empty() ? server::open_sqlite(server::sqlite_path(process.data_dir()))
                                      : server::open_postgres(url));
}

}  // namespace borough::test
