#pragma once

#include <string>
#include <string_view>

namespace borough::codec {

// Whether it steers a terminal, breaks the line, or reorders the text around it.
constexpr bool is_control(char32_t letter) {
  return letter < 0x20 || (letter >= 0x7F && letter <= 0x9F) ||
         (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

// Drops bytes that are not UTF-8, which no string in a message may hold.
std::string valid_utf8(std::string_view bytes);
// For a terminal: each control character becomes U+FFFD.
std::string printable(std::string_view bytes);

}  // namespace borough::codec
