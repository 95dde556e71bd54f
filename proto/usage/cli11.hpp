#pragma once

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "proto/usage/secrets.hpp"
#include "proto/usage/usage.hpp"

// In a header, so that CLI11 is compiled only where a program already includes it.
namespace borough::usage {

inline Parameter parameter_of(const CLI::Option& option) {
  Parameter parameter{.help = option.get_description(), .required = option.get_required()};
  for (const std::string& name : option.get_snames()) parameter.flags.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) parameter.flags.push_back("--" + name);
  if (option.get_expected_max() == 0) return parameter;

  // Its checks follow the type, as in "TEXT:{on,off}" or "INT:INT in [1 - 3]".
  const std::string type = option.get_type_name();
  if (const std::size_t list = type.find(":{"); list != std::string::npos)
    boost::split(parameter.choices, type.substr(list + 2, type.find('}') - list - 2),
                 boost::is_any_of(","));
  parameter.value = type.substr(0, type.find(":{"));
  if (type.starts_with("INT") || type.starts_with("UINT")) parameter.value = "N";
  if (parameter.flags.empty()) parameter.value = option.get_name();
  return parameter;
}

// NOLINTNEXTLINE(misc-no-recursion): commands nest as deep as the program defines them.
inline Command command_of(const CLI::App& app) {
  Command command{.name = app.get_name(), .help = app.get_description(), .notes = app.get_footer()};
  for (const CLI::Option* option : app.get_options())
    if (option != app.get_help_ptr() || app.get_parent() == nullptr)
      (option->nonpositional() ? command.options : command.arguments)
          .push_back(parameter_of(*option));
  for (const CLI::App* next : app.get_subcommands({}))
    command.commands.push_back(command_of(*next));
  return command;
}

// Adds "--version" and "--generate". Parsing either throws CLI::Success.
inline void add_self_description(CLI::App& app, const std::string& version) {
  app.set_version_flag("--version", app.get_name() + " " + version);
  const auto print = [&app, version](const std::string& format) {
    std::cout << generate(format, command_of(app), version);
    throw CLI::Success();
  };
  app.add_option_function<std::string>("--generate", print, kGenerateHelp)->type_name("FORMAT");
}

// Runs the command that the arguments name. Neither an error nor the list of processes shows a
// secret of theirs.
inline int parse_and_run(CLI::App& app, int argc, char** argv) {
  const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  blank_secrets(argc, argv);
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const std::exception& error) {
    throw std::runtime_error(without_secrets(error.what(), arguments));
  }
  return 0;
}

}  // namespace borough::usage
