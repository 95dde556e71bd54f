#pragma once

#include <span>
#include <string>

// What follows "://" in an argument may be a link's key or a database's password.
namespace borough::usage {

// Overwrites that in the program's own arguments, which other users of the machine can list.
void blank_secrets(int argc, char** argv);
// Takes it out of a message that may quote those arguments.
std::string without_secrets(std::string message, std::span<const std::string> arguments);

}  // namespace borough::usage
