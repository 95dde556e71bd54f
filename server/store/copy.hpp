#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace borough::server {

// Copies a stopped server's data into an empty PostgreSQL database: all of it, or if it throws,
// none. Returns the count of each table's rows.
std::map<std::string, std::int64_t> copy_data(const std::filesystem::path& directory,
                                              const std::string& url);

}  // namespace borough::server
