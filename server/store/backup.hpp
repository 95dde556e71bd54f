#pragma once

#include <filesystem>

// For data in SQLite. Each throws an error that names the cause, and then has changed nothing.
namespace borough::server {

// A whole copy as of one instant, in a new file. A server may be running.
void back_up(const std::filesystem::path& data, const std::filesystem::path& file);
// Checks the backup and puts it in place. No server may be running. Returns where the data that it
// replaced now is, or nothing if there was none.
std::filesystem::path restore(const std::filesystem::path& data, const std::filesystem::path& file);

}  // namespace borough::server
