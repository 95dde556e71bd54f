#pragma once

#include <string>
#include <string_view>
#include <vector>

// A program's manual page and shell completions, made from the definition of its command line so
// that they cannot differ from it.
namespace borough::usage {

// An option, or a positional argument.
struct Parameter {
  std::vector<std::string> flags{};  // As "-y" and "--yes". A positional argument has none.
  std::string value{};               // As "FILE". Empty if it takes none.
  std::string help{};
  std::vector<std::string> choices{};
  bool required = false;

  bool takes_path() const { return value.contains("FILE") || value.contains("DIR"); }
};

struct Command {
  std::string name{}, help{}, notes{};
  std::vector<Parameter> options{}, arguments{};
  std::vector<Command> commands{};
};

// A command and the words that lead to it, as "boroughctl build".
struct Invocation {
  std::string words{};
  const Command* command = nullptr;
};
// The program itself first.
std::vector<Invocation> invocations_of(const Command& program);

std::string manual_page(const Command& program, std::string_view version);
std::string bash_completion(const Command& program);
std::string zsh_completion(const Command& program);
std::string fish_completion(const Command& program);

inline constexpr const char* kGenerateHelp =
    "Print the manual page (man), or the completion for bash, zsh or fish";
// For the option "--generate". Throws for any other format.
std::string generate(std::string_view format, const Command& program, std::string_view version);

}  // namespace borough::usage
