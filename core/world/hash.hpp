#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace borough {

// XXH64, which is quick and the same everywhere. It is no defence against a chosen collision.
std::uint64_t hash_of(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace borough
