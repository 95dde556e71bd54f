#include "core/city/simulation.hpp"

#include "core/world/hash.hpp"

namespace borough {

std::uint64_t state_hash(const Simulation& city) {
  const std::string state = city.save();
  return hash_of(std::as_bytes(std::span(state)));
}

}  // namespace borough
