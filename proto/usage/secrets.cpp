#include "proto/usage/secrets.hpp"

#include <algorithm>
#include <string_view>

#include <boost/algorithm/string/replace.hpp>

namespace borough::usage {
namespace {

constexpr std::string_view kAfterScheme = "://";

std::string_view secret_part_of(std::string_view argument) {
  const std::size_t mark = argument.find(kAfterScheme);
  return mark == std::string_view::npos ? "" : argument.substr(mark + kAfterScheme.size());
}

}  // namespace

void blank_secrets(int argc, char** argv) {
  for (char* argument : std::span(argv, argc)) {
    const std::span letters(argument, std::string_view(argument).size());
    std::ranges::fill(letters.last(secret_part_of(argument).size()), '*');
  }
}

std::string without_secrets(std::string message, std::span<const std::string> arguments) {
  for (const std::string& argument : arguments)
    if (const std::string_view secret = secret_part_of(argument); !secret.empty())
      boost::replace_all(message, std::string(kAfterScheme).append(secret), "://***");
  return message;
}

}  // namespace borough::usage
