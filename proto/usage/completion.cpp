#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/usage/usage.hpp"

namespace borough::usage {
namespace {

// Alike for all three shells.
std::string in_quotes(const std::string& text) {
  return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

std::string with_spaces(const std::vector<std::string>& words) {
  return fmt::to_string(fmt::join(words, " "));
}

// The program's own options may follow any command.
std::vector<Parameter> options_at(const Command& command, const Command& program) {
  std::vector<Parameter> options = command.options;
  if (&command != &program)
    options.insert(options.end(), program.options.begin(), program.options.end());
  return options;
}

// What may stand where no option does.
std::vector<std::string> words_after(const Command& command) {
  std::vector<std::string> words(command.commands.size());
  std::ranges::transform(command.commands, words.begin(), &Command::name);
  for (const Parameter& argument : command.arguments)
    words.insert(words.end(), argument.choices.begin(), argument.choices.end());
  return words;
}

std::string function_for(const std::string& words) {
  return "_" + boost::replace_all_copy(words, " ", "_");
}

std::string zsh_escaped(std::string text) {
  for (const std::string special : {"\\", ":", "[", "]", "\"", "$", "`"})
    boost::replace_all(text, special, "\\" + special);
  return text;
}

std::string zsh_value(const Parameter& parameter) {
  if (parameter.value.empty()) return "";
  const std::string action = parameter.takes_path() ? "_files" : " ";
  return fmt::format(
      ":{}:{}", zsh_escaped(parameter.value),
      parameter.choices.empty() ? action : "(" + with_spaces(parameter.choices) + ")");
}

std::string zsh_function(const Invocation& invocation, const Command& program) {
  const Command& command = *invocation.command;
  std::vector<std::string> specs;
  for (const Parameter& option : options_at(command, program))
    for (const std::string& flag : option.flags)
      specs.push_back(fmt::format("{}[{}]{}", flag, zsh_escaped(option.help), zsh_value(option)));
  for (const Parameter& argument : command.arguments) specs.push_back(zsh_value(argument));
  if (!command.commands.empty()) {
    std::string described;
    for (const Command& next : command.commands)
      described += fmt::format(R"( {}\:"{}")", next.name, zsh_escaped(next.help));
    specs.insert(specs.end(), {":command:((" + described + "))", "*::argument:->rest"});
  }
  std::ranges::transform(specs, specs.begin(), in_quotes);
  return fmt::format(R"({0}() {{
  local context state state_descr line
  local -A opt_args
  _arguments \
    {1} && return
  [[ $state == rest ]] && (( $+functions[{0}_$line[1]] )) && {0}_$line[1]
}}
)",
                     function_for(invocation.words), fmt::join(specs, " \\\n    "));
}

std::string fish_option(const Parameter& option) {
  std::string line;
  for (const std::string& flag : option.flags)
    line += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
  if (!option.value.empty()) line += option.takes_path() ? " -r -F" : " -x";
  if (!option.choices.empty()) line += " -a " + in_quotes(with_spaces(option.choices));
  return line + " -d " + in_quotes(option.help);
}

}  // namespace

std::string bash_completion(const Command& program) {
  std::vector<std::string> paths;
  std::string cases;
  for (const auto& [words, command] : invocations_of(program)) {
    paths.push_back(in_quotes(words));
    std::vector<std::string> flags;
    for (const Parameter& option : options_at(*command, program)) {
      flags.insert(flags.end(), option.flags.begin(), option.flags.end());
      if (!option.value.empty())
        cases += fmt::format("    '{} / {}') words='{}' ;;\n", words, option.flags.back(),
                             with_spaces(option.choices));
    }
    cases += fmt::format("    '{} / '*) words='{}' options='{}' ;;\n", words,
                         with_spaces(words_after(*command)), with_spaces(flags));
  }
  return fmt::format(R"sh({0}() {{
  local command={1} word words options
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$command $word" in {2}) command+=" $word" ;; esac
  done
  case "$command / $3" in
{3}  esac
  [[ $2 != -* ]] || words=$options
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F {0} {1}
)sh",
                     function_for(program.name), program.name, fmt::join(paths, " | "), cases);
}

std::string zsh_completion(const Command& program) {
  std::string script = fmt::format("#compdef {}\n", program.name);
  for (const Invocation& invocation : invocations_of(program))
    script += zsh_function(invocation, program);
  return script + function_for(program.name) + " \"$@\"\n";
}

std::string fish_completion(const Command& program) {
  std::string script;
  for (const auto& [words, command] : invocations_of(program)) {
    std::string start = "complete -c " + program.name;
    if (command != &program) start += " -n '__fish_seen_subcommand_from " + command->name + "'";
    if (!command->commands.empty()) script += start + " -f\n";
    if (std::ranges::any_of(command->arguments, &Parameter::takes_path)) script += start + " -F\n";
    for (const Parameter& option : command->options) script += start + fish_option(option) + "\n";
    const std::string choices = with_spaces(words_after(*command));
    for (const Command& next : command->commands)
      script += fmt::format("{} -n 'not __fish_seen_subcommand_from {}' -a {} -d {}\n", start,
                            choices, next.name, in_quotes(next.help));
    if (command->commands.empty() && !choices.empty())
      script += fmt::format("{} -a {}\n", start, in_quotes(choices));
  }
  return script;
}

}  // namespace borough::usage
