#pragma once

#include <cstdint>

#include "core/world/coordinates.hpp"

namespace borough::classic {

struct City;

enum class Disaster : std::uint8_t {
  Fire,
  Flood,
  PlaneCrash,
  Tornado,
  Earthquake,
  Monster,
  Meltdown,
  FireBomb,
};

// The work of each cycle's last phase (C54).
void run_disasters(City& city);
// As a player or a scenario orders it. False if it found nothing to strike.
bool unleash(City& city, Disaster disaster);
// C59.
void melt_down(City& city, TilePos plant);

}  // namespace borough::classic
