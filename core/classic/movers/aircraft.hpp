#pragma once

#include "core/classic/city.hpp"

// C64 and C65. A launch does nothing while one of its kind is flying.
namespace borough::classic {

void launch_plane(City& city, TilePos airport);
void move_plane(City& city);
// With no plane flying, one first appears over the tile given.
void crash_plane(City& city, TilePos otherwise_over);

void launch_helicopter(City& city, TilePos airport);
void move_helicopter(City& city);
inline void send_helicopter(Movers& movers, TilePos jam) {
  if (movers.helicopter) movers.helicopter->goal = middle_of(jam);
}

}  // namespace borough::classic
