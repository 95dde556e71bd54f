#pragma once

#include <cstdint>
#include <list>
#include <optional>

#include "core/city/simulation.hpp"
#include "core/world/streets.hpp"
#include "server/access/refusal.hpp"
#include "server/store/cities.hpp"

namespace borough::server {

// The value of the figure that the rules name as `undo_until`, or 0.
std::int64_t era_of(const Simulation& city);

// Nothing for rules without lanes.
std::optional<StreetLayer> streets_of(const Simulation& city);

// Traffic comes and goes, dust settles and zones grow, but a fire or a flood is another matter.
bool is_still(TileId was, TileId now);

// An undo or a redo, as an effect to impose.
struct Reversal {
  bool redo = false;
  std::int64_t build = 0;  // The record that is undone, or was.
  Effect effect{};
};

// A city's recent builds, from which each player's undo and redo are worked out. It follows the
// journal, so a city that is loaded again remembers them.
class Builds {
 public:
  void add(const Record& record, const Effect& effect, std::int64_t era);
  void add(const Record& record, const Reversal& reversal);

  // These change nothing.
  OrError<Reversal> plan_undo(const Simulation& city, PlayerId player) const;
  OrError<Reversal> plan_redo(const Simulation& city, PlayerId player) const;

  // Whether anything has been undone or redone since that record, or built on the same tiles.
  bool may_have_overtaken(const Effect& planned, std::int64_t record) const;
  std::optional<PlayerId> last_builder_at(TilePos pos) const;

 private:
  struct Build {
    std::int64_t record = 0;
    PlayerId player = kNoPlayer;
    std::int64_t frame = 0, era = 0;
    Effect effect{};
    std::int64_t undone_by = 0;  // A record, or 0 while it stands.
  };

  void append(Build build);
  void forget(std::list<Build>::iterator build);
  OrError<Reversal> reverse(const Simulation& city, const Build& build) const;

  // In the order of the journal. Of those that stand only the oldest is ever dropped, so all the
  // work that came after any of them is known.
  std::list<Build> builds_;
  std::size_t tiles_ = 0;
  std::int64_t last_reversal_ = 0;
};

}  // namespace borough::server
