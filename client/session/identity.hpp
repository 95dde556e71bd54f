#pragma once

#include <expected>
#include <filesystem>
#include <string>

namespace borough::client {

// A player is whoever holds a secret. Each server is shown a different one, derived from this.
struct Identity {
  std::string secret{};
  std::string name{};
};

// $XDG_CONFIG_HOME/borough
std::filesystem::path config_dir();

// One that is kept nowhere.
Identity new_identity(std::string name);

// Makes the secret on first use, readable by this user alone. The name is the user's login name
// until another is saved.
std::expected<Identity, std::string> load_identity(const std::filesystem::path& directory);
std::expected<void, std::string> save_name(const std::filesystem::path& directory,
                                           const std::string& name);

// For a second computer: the secret and the name, in a file for this user alone.
std::expected<void, std::string> export_identity(const std::filesystem::path& directory,
                                                 const std::filesystem::path& file);
// The identity that it replaces is kept in the directory, in a file that can be imported again.
std::expected<void, std::string> import_identity(const std::filesystem::path& directory,
                                                 const std::filesystem::path& file);

}  // namespace borough::client
