#include "core/city/simulation.hpp"

#include "core/world/hash.hpp"

namespace borough {

std::uint64_t state_hash(const Simulation& city) {
  const std::string state = city.save();
  return hash_of(std::as_bytes(std::span(state)));
}

std::optional<std::string> fault_in_funds(const CityOptions& options) {
  if (!options.funds || (*options.funds >= 0 && *options.funds <= kMaxStartingFunds))
    return std::nullopt;
  return "funds must be from $0 to " + format_money(kMaxStartingFunds);
}

}  // namespace borough
