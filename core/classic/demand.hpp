#pragma once

#include "core/classic/agents.hpp"
#include "core/classic/census.hpp"
#include "core/classic/history.hpp"

namespace borough::classic {

inline constexpr ByZone<int> kValveLimits{2000, 1500, 1500};
inline constexpr int kMaxTax = 20;

struct Demand {
  ByZone<int> valves{};
  ByZone<bool> capped{};
  bool operator==(const Demand&) const = default;
};

// C11 to C14.
void update_valves(Demand& demand, const Census& census, const History& history, int tax, int level,
                   NextDoor next_door = {});

// Whether the city has outgrown its lack of a stadium, airport or seaport (C14).
bool needs_cap(Zone zone, const Census& census);

}  // namespace borough::classic
