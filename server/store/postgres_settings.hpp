#pragma once

#include <map>
#include <string>

namespace borough::server {

using PostgresSettings = std::map<std::string, std::string>;

// libpq's keywords for a URL, with safe values for what it leaves out. No error quotes the URL.
PostgresSettings postgres_settings(const std::string& url);

}  // namespace borough::server
