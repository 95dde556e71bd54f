#include "proto/usage/usage.hpp"

#include <stdexcept>

namespace borough::usage {

std::vector<Invocation> invocations_of(const Command& program) {
  std::vector<Invocation> all{{program.name, &program}};
  for (std::size_t next = 0; next < all.size(); ++next)
    for (const Command& command : all[next].command->commands)
      all.push_back({all[next].words + " " + command.name, &command});
  return all;
}

std::string generate(std::string_view format, const Command& program, std::string_view version) {
  if (format == "man") return manual_page(program, version);
  if (format == "bash") return bash_completion(program);
  if (format == "zsh") return zsh_completion(program);
  if (format == "fish") return fish_completion(program);
  throw std::runtime_error("--generate takes man, bash, zsh or fish");
}

}  // namespace borough::usage
