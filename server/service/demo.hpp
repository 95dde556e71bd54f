#pragma once

#include "server/host/host.hpp"

namespace borough::server {

// Gives a server that has no city the demo city and the demo region. It waits, and may throw.
void found_demo(Store& store, Host& host, const FoundingRules& founding);

}  // namespace borough::server
