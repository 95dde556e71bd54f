#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>

// The wrapping that packed cities and .borough files share.
namespace borough::formats {

// A raw deflate stream. The reader throws Malformed.
std::string deflated(std::string_view bytes);
std::string inflated(std::string_view packed, std::size_t max_bytes);

// A version, a length of three bytes, the content and a CRC-32 of all that.
inline constexpr std::size_t kSealHeadBytes = 4;
inline constexpr std::size_t kMaxSealedBytes = (1U << 24U) - 1;
std::string sealed(int version, std::string_view content);
// The whole length, from the first kSealHeadBytes.
std::size_t sealed_length(std::string_view bytes);
// An error goes on from "the link" or "the file", as "is cut short".
std::expected<std::string_view, std::string> unsealed(std::string_view bytes, int version);

}  // namespace borough::formats
