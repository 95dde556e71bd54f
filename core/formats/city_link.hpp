#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/formats/packed_city.hpp"

// Links that hold a whole city or its terrain: borough:city/... and borough:map/...
namespace borough {

// Chat programs cut messages at about this many characters. A longer link is better sent as a file.
inline constexpr std::size_t kChatMessageLength = 2000;

std::string city_link(const PackedCity& city);

// Whether the text is meant as one, sound or not.
bool holds_city_link(std::string_view text);

// Forgives what chat and mail do: spaces, wrapped and quoted lines, brackets, and words or
// punctuation around it. An error is a sentence that names the cause.
std::expected<PackedCity, std::string> read_city_link(std::string_view text);

}  // namespace borough
