#include "server/access/names.hpp"

#include <algorithm>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include "proto/codec/text.hpp"
#include "server/access/limits.hpp"

namespace borough::server {

OrError<std::string> clean_name(std::string_view utf8) {
  return clean_line(utf8, "a name", limits::kNameCharacters);
}

OrError<std::string> clean_line(std::string_view utf8, std::string_view what,
                                std::size_t max_characters) {
  using boost::locale::conv::utf_to_utf;
  constexpr std::u32string_view kSpaces = U" \t\r\n\u00A0\u200B\u3000\uFEFF";
  auto letters = utf_to_utf<char32_t>(std::string(utf8));
  letters.erase(letters.find_last_not_of(kSpaces) + 1);
  letters.erase(0, letters.find_first_not_of(kSpaces));

  if (letters.empty()) return refuse(pb::Error::INVALID, fmt::format("{} cannot be empty", what));
  if (letters.size() > max_characters)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("{} has at most {} characters, and this has {}", what, max_characters,
                              letters.size()));
  if (std::ranges::any_of(letters, codec::is_control))
    return refuse(pb::Error::INVALID, fmt::format("{} cannot contain control characters", what));
  return utf_to_utf<char>(letters);
}

}  // namespace borough::server
