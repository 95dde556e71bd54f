#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace borough {

// From the operating system's generator.
std::string random_bytes(std::size_t count);
std::uint64_t random_number();

std::string sha256(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view bytes);
std::string to_hex(std::string_view bytes);

}  // namespace borough
