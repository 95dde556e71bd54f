#include "core/city/simulation.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace borough {

std::uint64_t state_hash(const Simulation& city) {
  const std::string state = city.save();
  return XXH64(state.data(), state.size(), 0);
}

}  // namespace borough
