#pragma once

#include <string>
#include <string_view>

namespace borough::codec {

// One zstd frame, which states its size and ends with a checksum.
std::string compress(std::string_view bytes);
std::string decompress(std::string_view frame, std::size_t max_bytes);

}  // namespace borough::codec
