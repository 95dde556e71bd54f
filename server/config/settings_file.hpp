#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace borough::server {

struct GivenSetting {
  std::string name{};    // As written.
  std::string value{};   // As it would be typed after the option.
  std::string source{};  // As "borough.toml, line 3".
};

// In the order of their lines. Throws an error that names the line and the cause.
std::vector<GivenSetting> read_settings_file(const std::filesystem::path& path);

}  // namespace borough::server
