#pragma once

#include "core/classic/city.hpp"

// C68.
namespace borough::classic {

// Skips a tile that is off the map.
void explode(City& city, TilePos pos);
void burn_down_explosions(City& city);

template <typename Vehicle>
void crash(City& city, std::optional<Vehicle>& vehicle, Subject subject) {
  const TilePos pos = tile_under(vehicle->at);
  vehicle.reset();
  report(city, subject, city.land.contains(pos) ? std::optional(pos) : std::nullopt);
  explode(city, pos);
}

}  // namespace borough::classic
