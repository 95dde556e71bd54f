#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/usage/usage.hpp"

namespace borough::usage {
namespace {

// One line, which cannot be taken for a request.
std::string roff(std::string text) {
  boost::replace_all(text, "\\", "\\e");
  boost::replace_all(text, "-", "\\-");
  boost::replace_all(text, "\n", " ");
  return "\\&" + text;
}

std::string value_in_roff(const Parameter& parameter) {
  if (parameter.choices.empty()) return fmt::format("\\fI{}\\fR", roff(parameter.value));
  return roff(fmt::to_string(fmt::join(parameter.choices, "|")));
}

std::string option_in_roff(const Parameter& option) {
  return fmt::format("\\fB{}\\fR{}", roff(fmt::to_string(fmt::join(option.flags, ", "))),
                     option.value.empty() ? "" : " " + value_in_roff(option));
}

std::string synopsis_of(const Invocation& invocation) {
  const Command& command = *invocation.command;
  std::string line = fmt::format("\\fB{}\\fR", roff(invocation.words));
  for (const Parameter& argument : command.arguments)
    line +=
        argument.required ? " " + value_in_roff(argument) : " [" + value_in_roff(argument) + "]";
  for (const Parameter& option : command.options)
    if (option.required) line += " " + option_in_roff(option);
  if (!command.options.empty()) line += " [\\fIOPTIONS\\fR]";
  if (!command.commands.empty()) line += " \\fICOMMAND\\fR";
  return line + "\n";
}

std::string parameters_of(const Command& command) {
  std::string text;
  for (const Parameter& argument : command.arguments)
    if (!argument.help.empty())
      text += fmt::format(".TP\n{}\n{}\n", value_in_roff(argument), roff(argument.help));
  for (const Parameter& option : command.options)
    text += fmt::format(".TP\n{}\n{}\n", option_in_roff(option), roff(option.help));
  if (!command.notes.empty()) text += fmt::format(".PP\n{}\n", roff(command.notes));
  return text;
}

}  // namespace

std::string manual_page(const Command& program, std::string_view version) {
  const std::vector<Invocation> invocations = invocations_of(program);
  std::string page = fmt::format(
      ".TH {} 6 \"\" \"Borough {}\"\n.nh\n.ad l\n.SH NAME\n{} \\- {}\n.SH SYNOPSIS\n{}.SH "
      "OPTIONS\n{}",
      boost::to_upper_copy(program.name), version, program.name, roff(program.help),
      synopsis_of(invocations.front()), parameters_of(program));
  if (!program.commands.empty()) page += ".SH COMMANDS\n";
  for (const Invocation& invocation : invocations)
    if (invocation.command != &program)
      page += fmt::format(".PP\n{}.RS 4\n{}\n{}.RE\n", synopsis_of(invocation),
                          roff(invocation.command->help), parameters_of(*invocation.command));
  return page +
         ".SH SEE ALSO\n\\fBborough\\fR(6), \\fBborough\\-server\\fR(6), "
         "\\fBboroughctl\\fR(6), and the guides in \\fIshare/doc/borough\\fR.\n";
}

}  // namespace borough::usage
