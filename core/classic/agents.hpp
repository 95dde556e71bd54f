#pragma once

#include <cstdint>

#include "core/classic/sites.hpp"

namespace borough::classic {

// For rules that move real vehicles over a classic city. In a city that has agents:
//  - zones make no random walks, and the traffic map is the agents' to keep;
//  - fire cover puts out no fire, and no train runs for show;
//  - hospitals stay open, and bridges stay shut with ships passing beneath.
class Agents {
 public:
  virtual ~Agents() = default;

  // In place of each step. It calls run_step() as often as it likes.
  virtual void tick() = 0;
  // Whether a trip from this zone has anywhere to go.
  virtual bool trip_arrives(TilePos centre, Zone zone, std::uint64_t seed) const = 0;
};

}  // namespace borough::classic
