#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/metro/clock.hpp"
#include "core/metro/traffic/traffic.hpp"

namespace borough::metro {

// Half an hour, and out of step with the surveys, whose ticks are busy enough.
inline constexpr int kTicksBetweenCounts = kTicksPerDay / 48, kTickOfTheCount = 24;

// What the queues on the roads have cost lately. It is for players to read: no rule depends on it,
// and it is not saved. Time lost is in hours of the city's clock, and a day is any 24 of them.
class JamLog {
 public:
  struct Peak {
    int vehicles = 0;
    Tick at = 0, last_seen = 0;  // The second is of any queue there.
    std::vector<TilePos> way{};
  };
  struct Jam {
    TilePos head{};
    int hours_lost = 0;
  };

  void count(const Traffic& roads);
  void note_roadworks(std::span<const TilePos> tiles, Tick now);

  // In the latest day, or in as much of it as has been counted. The worst first.
  std::vector<Jam> jams() const;
  // In all the city, or behind one junction. Nothing for an earlier day that was not counted whole.
  std::optional<int> hours_lost(int days_ago, std::optional<TilePos> head = {}) const;
  bool has_a_whole_day() const;
  // The longest queue of the latest day, or null if there was none to speak of.
  const Peak* peak_at(TilePos head) const;
  // Within the latest day, whose figures therefore do not yet show all that it did.
  bool was_rebuilt(TilePos head) const { return rebuilt_.contains(head); }

  static constexpr int kDaysKept = 7;

 private:
  struct Count {
    int vehicles = 0;
    std::vector<std::pair<TilePos, int>> longest{};  // Each with its head.
  };

  std::deque<Count> counts_;  // The latest first.
  std::map<TilePos, Peak> peaks_;
  std::map<TilePos, Tick> rebuilt_;
};

}  // namespace borough::metro
