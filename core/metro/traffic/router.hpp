#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/metro/traffic/network.hpp"

namespace borough::metro {

// Finds routes by measured travel time (M1). It holds only scratch space.
class Router {
 public:
  struct Query {
    std::span<const Spot> starts;
    Place goal;
    Tick now = 0;
    int pace = 0;            // The time that a tile is expected to take, which steers the search.
    std::uint32_t salt = 0;  // Each driver judges times a little differently.
  };
  struct Found {
    Spot start;
    int time = 0;
  };

  std::optional<Found> plan(const LaneNetwork& network, const Query& query,
                            std::vector<Waypoint>& route);

 private:
  class Search;
  struct Step {
    LinkId link;
    int parent;  // An index into the steps, or minus one minus an index into the starts.
    int time;    // To the end of the link.
  };
  struct Mark {
    std::uint32_t search = 0;
    int time = 0;
  };

  std::uint32_t searches_ = 0;
  std::vector<Mark> marks_;
  std::vector<Step> steps_;
  std::vector<std::uint64_t> open_;  // A heap of estimates, each above the index of its step.
};

}  // namespace borough::metro
