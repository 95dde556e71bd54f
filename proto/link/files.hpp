#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The small files in which links and secrets are kept. Errors name the path and the cause.
namespace borough {

// Empty counts as unset.
std::optional<std::string> environment_variable(const char* name);

// "borough" in the directory that an XDG variable names, or else in its default under the home.
std::filesystem::path user_dir(const char* variable, std::string_view under_home);

// If it has to be made, it is for this user alone.
std::expected<void, std::string> make_private_dir(const std::filesystem::path& directory);

std::expected<std::string, std::string> read_whole_file(const std::filesystem::path& path,
                                                        std::size_t max_bytes);

enum class Readers : std::uint8_t { Owner, Usual };
enum class IfExists : std::uint8_t { Replace, Keep };

// The file appears whole or not at all, and is on the disk when this returns. It replaces only a
// plain file, and is never readable by more users than that was.
std::expected<void, std::string> write_whole_file(const std::filesystem::path& path,
                                                  std::string_view content, Readers readers,
                                                  IfExists if_exists = IfExists::Replace);

}  // namespace borough
