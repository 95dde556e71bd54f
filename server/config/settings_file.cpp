#include "server/config/settings_file.hpp"

#include <map>
#include <stdexcept>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"

namespace borough::server {
namespace {

constexpr std::size_t kMaxSettingsBytes = 64U << 10U;

std::string line_of(const std::filesystem::path& path, const toml::source_region& place) {
  return fmt::format("{}, line {}", path.string(), place.begin.line);
}

toml::table parse_settings(const std::filesystem::path& path) {
  const std::string text = or_throw(read_whole_file(path, kMaxSettingsBytes));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw std::runtime_error(fmt::format(
        R"({}: {}. Save the file as UTF-8, with lines as name = "value": straight quotes, and / in paths)",
        line_of(path, error.source()), error.description()));
  }
}

GivenSetting setting_of(std::string name, const toml::node& value, std::string source) {
  if (const auto* text = value.as_string()) return {std::move(name), **text, std::move(source)};
  if (const auto* number = value.as_integer())
    return {std::move(name), fmt::to_string(**number), std::move(source)};
  if (const auto* flag = value.as_boolean())
    return {std::move(name), fmt::to_string(**flag), std::move(source)};
  if (value.is_table())
    throw std::runtime_error(
        fmt::format("{}: \"{}\" makes a section, and settings stand in none", source, name));
  throw std::runtime_error(fmt::format(
      "{}: \"{}\" takes one text in quotes, a whole number, true or false", source, name));
}

}  // namespace

std::vector<GivenSetting> read_settings_file(const std::filesystem::path& path) {
  const toml::table table = parse_settings(path);
  std::map<toml::source_index, const toml::key*> keys_by_line;
  for (const auto& [key, value] : table) keys_by_line.emplace(key.source().begin.line, &key);
  std::vector<GivenSetting> settings;
  settings.reserve(keys_by_line.size());
  for (const auto& [line, key] : keys_by_line)
    settings.push_back(
        setting_of(std::string(key->str()), table.at(*key), line_of(path, key->source())));
  return settings;
}

}  // namespace borough::server
