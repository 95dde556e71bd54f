#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/classic/census.hpp"
#include "core/classic/land.hpp"

namespace borough::classic {

int power_capacity(const Census& census);

// C31. The walk is costly and its inputs seldom change, except that every match at a stadium takes
// two conductors away and puts them back. So recent walks are remembered by their inputs.
class PowerGrid {
 public:
  // Lights the land from plants listed in scan order. False in a shortage.
  bool supply(Land& land, const std::vector<TilePos>& plants, int capacity);

 private:
  struct Walk {
    std::uint64_t inputs = 0;  // A hash.
    // The few words in which the lit tiles differ from the conductors, and how.
    std::vector<std::pair<std::size_t, TileSet::Word>> dark;
    bool sufficed = true;
  };

  const Walk& recall_or_walk(const Land& land, const std::vector<TilePos>& plants, int capacity);

  std::vector<Walk> recent_;  // The oldest first.
};

}  // namespace borough::classic
