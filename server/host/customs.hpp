#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/city/simulation.hpp"
#include "server/store/borders.hpp"

namespace borough::pb {
class BorderExchange;
}

// Between a city's borders and what the store holds of its links.
namespace borough::server {

// To be written in one job.
struct Clearance {
  std::string entry{};  // A pb::JournalEntry.
  std::vector<BorderUpdate> updates{};
};

// Opens, closes and resets the city's borders to match its links, hands it the batches that have
// arrived, and takes those that leave. Nothing, if nothing changed. The links must have been read
// after the last clearance was written.
std::optional<Clearance> clear_customs(Simulation& city, std::span<const StoredLink> links);

void replay_exchange(Simulation& city, const pb::BorderExchange& exchange);

}  // namespace borough::server
