#include "core/world/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace borough {

std::uint64_t hash_of(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

}  // namespace borough
