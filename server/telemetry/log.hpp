#pragma once

#include <string_view>

// To standard error. A line names a city by its id, and holds no secret and no player's text.
namespace borough::server {

// From now on each line is an object, with "time", "level" and "message".
void log_as_json();

void log_info(std::string_view line);
void log_warning(std::string_view line);

}  // namespace borough::server
