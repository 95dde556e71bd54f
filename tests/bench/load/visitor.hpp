#pragma once

#include <string>

#include "core/world/random.hpp"
#include "proto/link/link.hpp"

namespace borough::bench {

// Connects, joins, builds, undoes and chats, and drops the connection without a goodbye.
// Returns the count of builds that applied.
int pay_visit(const Link& link, const std::string& city, Random& random);

}  // namespace borough::bench
