#pragma once

#include <cstdint>

#include "core/world/coordinates.hpp"

namespace borough::classic {

// What its people make of a zone, whatever the demand for its kind.
enum class Outlook : std::uint8_t {
  Fair,
  Stalled,  // It does not grow.
  Failing,  // It declines, as it would without power.
};

// What neighbouring cities offer, which weighs in demand as the city's own would. Both are in
// units of residential population, of which a level of commerce or industry employs eight.
struct NextDoor {
  int jobs = 0, workers = 0;
};

// For rules that move real vehicles over a classic city. In a city that has agents:
//  - zones make no random walks, and the traffic map is the agents' to keep;
//  - fire cover puts out no fire that is left to the engines, and no train runs for show;
//  - hospitals stay open, and bridges stay shut with ships passing beneath.
class Agents {
 public:
  virtual ~Agents() = default;

  // In place of each step. It calls run_step() as often as it likes.
  virtual void tick() = 0;
  virtual Outlook outlook(TilePos centre) const = 0;
  virtual bool leaves_to_engines(TilePos fire) const = 0;
  virtual NextDoor next_door() const = 0;
};

}  // namespace borough::classic
