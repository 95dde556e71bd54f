#pragma once

#include <cstdint>
#include <memory>

#include "core/city/simulation.hpp"
#include "server/store/cities.hpp"
#include "server/store/journal.pb.h"

// Reading snapshots and the journal. What is damaged is thrown.
namespace borough::server {

std::unique_ptr<Simulation> open_snapshot(const RuleSet& rules, const Snapshot& compressed);
pb::JournalEntry entry_in(const Record& record);
Effect effect_in(const pb::JournalEntry& entry);

// As the journal writes a tile.
inline std::uint32_t number_for(Tile tile) { return number_of(tile.id) * 256 + tile.flags; }
inline bool is_reversal(const pb::JournalEntry& entry) {
  return entry.has_undoes() || entry.has_redoes();
}

// Brings a snapshot up to date. As long as the city follows the course that it took before, it is
// run and given the same commands. Under other rules it would not, so then it stands still, and
// each build has the effect that was recorded.
class Replay {
 public:
  Replay(Simulation& city, bool same_rules) : city_(city), on_course_(same_rules) {}

  bool on_course() const { return on_course_; }

  void run_to(std::int64_t frame);
  void apply(const Record& record, const pb::JournalEntry& entry, const Effect& effect);

 private:
  void impose(const Record& record, const Effect& effect);

  Simulation& city_;
  bool on_course_;
};

}  // namespace borough::server
