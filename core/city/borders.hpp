#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/city/command.hpp"
#include "core/world/coordinates.hpp"

namespace borough {

// How far a city has come with the neighbour on one side.
struct BorderCount {
  std::int64_t term = 0;  // Names a link from one reset to the next. 0 is a closed border.
  std::int64_t sent = 0, received = 0;  // Batches in this term.
  bool operator==(const BorderCount&) const = default;
};

struct BorderFlow {
  int gates = 0;      // Roads and tracks that reach this edge.
  int commuters = 0;  // This city's workers who are next door.
  Money wages = 0;    // What they have earned there in this term.
  bool operator==(const BorderFlow&) const = default;
};

// The four edges of a city whose rules let it have neighbours. A batch means something only to
// those rules. All that changes state here is input, and must be journalled.
class Borders {
 public:
  virtual ~Borders() = default;

  virtual BorderCount count(Side side) const = 0;
  virtual BorderFlow flow(Side side) const = 0;

  // Sends everybody home, and begins a term.
  virtual void reset(Side side, std::int64_t term) = 0;
  // Takes the neighbour's next batch.
  virtual void receive(Side side, std::string_view batch) = 0;
  // Gives the next batch. With nothing to say it is empty, and nothing changes.
  virtual std::string send(Side side) = 0;
};

}  // namespace borough
