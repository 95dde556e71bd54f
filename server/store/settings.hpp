#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/store/database.hpp"

namespace borough::server {

// The stored value, which is made on first use.
std::string setting(Database& database, std::string_view name,
                    const std::function<std::string()>& make);

}  // namespace borough::server
