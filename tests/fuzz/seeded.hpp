#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace borough::test {

inline void require(bool holds) {
  if (!holds) std::abort();
}

// Now and then it starts again from a sound message, so that no corpus need be kept.
inline std::size_t mutate_seeded(const std::vector<std::string>& seeds, std::uint8_t* data,
                                 std::size_t size, std::size_t max_size, unsigned chance) {
  if (chance % 4 == 0) {
    const std::string& seed = seeds[chance / 16 % seeds.size()];
    size = std::min(seed.size(), max_size);
    std::copy_n(seed.begin(), size, data);
    if (chance % 16 == 0) return size;
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

}  // namespace borough::test
