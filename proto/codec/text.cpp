#include "proto/codec/text.hpp"

#include <algorithm>

#include <boost/locale/encoding_utf.hpp>

namespace borough::codec {

using boost::locale::conv::utf_to_utf;

std::string valid_utf8(std::string_view bytes) { return utf_to_utf<char>(std::string(bytes)); }

std::string printable(std::string_view bytes) {
  auto letters = utf_to_utf<char32_t>(std::string(bytes));
  std::ranges::replace_if(letters, is_control, U'\uFFFD');
  return utf_to_utf<char>(letters);
}

}  // namespace borough::codec
