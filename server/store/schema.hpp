#pragma once

#include "server/store/database.hpp"

namespace borough::server {

// Makes the tables, or brings older ones up to date. Throws at data from a later version or from
// another program, and leaves it as it was.
void prepare_schema(Database& database);

}  // namespace borough::server
