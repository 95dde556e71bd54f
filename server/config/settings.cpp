#include "server/config/settings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "proto/link/files.hpp"
#include "proto/link/os.hpp"
#include "server/config/settings_file.hpp"

namespace borough::server {
namespace {

namespace fs = std::filesystem;

using Names = std::set<std::string>;
using GivenByName = std::map<std::string, GivenSetting>;

constexpr std::string_view kVariablePrefix = "BOROUGH_";
constexpr const char* kSettingsGroup = "Settings";

std::string name_of_key(std::string key) {
  std::ranges::replace(key, '_', '-');
  return boost::to_lower_copy(key);
}

std::string variable_of(std::string name) {
  std::ranges::replace(name, '-', '_');
  return std::string(kVariablePrefix) + boost::to_upper_copy(name);
}

std::size_t edits_between(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::generate(row, [count = 0U]() mutable { return count++; });
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

// The setting that this name is a slip of the hand away from.
std::optional<std::string> meant_by(const std::string& name, const Names& known) {
  constexpr std::size_t kMaxEdits = 2;
  const auto distance = [&](const std::string& other) { return edits_between(name, other); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) > kMaxEdits) return std::nullopt;
  return nearest;
}

GivenByName given_in_file(const fs::path& file, const Names& known) {
  GivenByName given;
  for (const GivenSetting& setting : read_settings_file(file)) {
    const std::string name = name_of_key(setting.name);
    if (!known.contains(name)) {
      const auto meant = meant_by(name, known);
      throw std::runtime_error(fmt::format(
          "{}: there is no setting \"{}\"; {}", setting.source, setting.name,
          meant ? fmt::format("did you mean \"{}\"?", *meant) : "see borough-server serve --help"));
    }
    if (!given.emplace(name, setting).second)
      throw std::runtime_error(fmt::format("{}: \"{}\" is set twice", setting.source, name));
  }
  return given;
}

// Other programs use the prefix too: Kubernetes sets BOROUGH_PORT for a service of that name.
void refuse_misspelt_variables(Names known) {
  known.insert({"config", "server"});  // The second is boroughctl's.
  for (const std::string& variable : os::environment_names()) {
    if (!variable.starts_with(kVariablePrefix)) continue;
    const auto meant = meant_by(name_of_key(variable.substr(kVariablePrefix.size())), known);
    if (meant && variable != variable_of(*meant))
      throw std::runtime_error(
          fmt::format("there is no variable {}; did you mean {}?", variable, variable_of(*meant)));
  }
}

fs::path path_from(const fs::path& file, const std::string& written) {
  if (const auto home = environment_variable(os::kHomeVariable); home && written.starts_with("~/"))
    return fs::path(*home) / written.substr(2);
  return file.parent_path() / written;
}

void give(CLI::Option& option, const GivenSetting& given, const fs::path& file) {
  const std::string value = boost::trim_copy(given.value);
  if (value.empty()) return;
  const std::string type = option.get_type_name();
  const bool is_path = type.starts_with("FILE") || type.starts_with("DIR");
  try {
    option.add_result(is_path ? path_from(file, value).string() : value)->run_callback();
  } catch (const CLI::ConversionError&) {
    throw std::runtime_error(fmt::format("{}: {} must be {}", given.source, option.get_name(),
                                         type.empty() ? "true or false" : "a whole number"));
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(fmt::format("{}: {}", given.source, error.what()));
  }
  // A flag that is off neither needs nor excludes another option.
  if (option.get_expected() == 0 && !option.as<bool>()) option.clear();
}

void fill_in(CLI::App& command, const std::string& file, const Names& known) {
  refuse_misspelt_variables(known);
  const GivenByName in_file = file.empty() ? GivenByName{} : given_in_file(file, known);
  for (CLI::Option* option : command.get_options()) {
    if (option->get_group() != kSettingsGroup || !option->empty()) continue;
    const std::string& name = option->get_single_name();
    const std::string variable = variable_of(name);
    if (const auto value = environment_variable(variable.c_str()))
      give(*option, {.value = *value, .source = variable}, {});
    else if (const auto found = in_file.find(name); found != in_file.end())
      give(*option, found->second, file);
  }
}

}  // namespace

void make_settings_of(const std::vector<CLI::App*>& commands) {
  Names known;
  for (CLI::App* command : commands)
    for (CLI::Option* option : command->get_options())
      if (option->get_configurable() && !option->get_lnames().empty())
        known.insert(option->group(kSettingsGroup)->get_single_name());

  for (CLI::App* command : commands) {
    // CLI11 calls this after the arguments are read, and before it checks what needs what.
    const auto read = [command, known](const std::string& file) {
      if (!command->parsed() || !command->get_help_ptr()->empty()) return;
      fill_in(*command, file.empty() ? environment_variable("BOROUGH_CONFIG").value_or("") : file,
              known);
    };
    command->add_option_function<std::string>("--config", read, "A TOML file of settings")
        ->type_name("FILE")
        ->force_callback();
    command->footer(
        "A setting is also a variable and a key of the file, as BOROUGH_DATA and data = \"DIR\".\n"
        "An option overrides the variable, and the variable the file.");
  }
}

}  // namespace borough::server
