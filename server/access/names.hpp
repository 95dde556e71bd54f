#pragma once

#include <string>
#include <string_view>

#include "server/access/refusal.hpp"

namespace borough::server {

// A player's or a city's name in any script, without the spaces around it. It is refused if it is
// empty, too long, or holds characters that steer a terminal or reorder the text around it.
OrError<std::string> clean_name(std::string_view utf8);
// The same for other text. `what` is as "a message".
OrError<std::string> clean_line(std::string_view utf8, std::string_view what,
                                std::size_t max_characters);

}  // namespace borough::server
