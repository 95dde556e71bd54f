#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "server/store/leases.hpp"

namespace borough::server {

// A node renews its term at each beat, and gives up by itself before any other may end it. Each
// measures this on its own clock, so no two clocks need agree.
inline constexpr std::chrono::milliseconds kBeat{250};
inline constexpr std::chrono::seconds kTermAfterBeat{5}, kSilenceOfTheDead{6};

// The nodes as this one last saw them, and how cities are shared among them. Safe on any thread.
class Roster {
 public:
  // Takes the rows that were read between two times, and returns the nodes that are dead.
  std::vector<NodeId> update(const std::vector<NodeRow>& rows, wire::Clock::time_point asked,
                             wire::Clock::time_point answered);

  // False for one that is only too new to have been seen.
  bool is_gone(NodeId node) const;
  // Those that take cities: neither stopping nor silent.
  std::int64_t count_takers() const;

  // The least loaded, which is then reckoned to have one city more. A tie goes to `own`.
  std::optional<NodeRow> place_city(NodeId own);
  // How many of the cities on offer it should take.
  std::int64_t room_in(NodeId node, std::int64_t offered) const;
  // How many it should hand over. A small difference is not worth a move.
  std::int64_t surplus_in(NodeId node) const;

 private:
  struct Entry {
    NodeRow row{};
    wire::Clock::time_point heard_at{};
    bool takes = false;
  };
  struct Loads {
    std::int64_t nodes = 0, total = 0, least = 0, own = 0;
  };
  // Of the takers. Nothing, if the node is not one.
  std::optional<Loads> loads_beside(NodeId node) const;

  mutable std::mutex mutex_;
  std::map<NodeId, Entry> nodes_;
  NodeId newest_ = kNoNode;
};

}  // namespace borough::server
