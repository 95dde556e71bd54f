#pragma once

#include "core/classic/city.hpp"

// C62.
namespace borough::classic {

inline bool wants_train(const City& city) {
  return !city.movers.train && city.total_population > 20 && city.agents == nullptr;
}

// The chance that the scan gives each rail tile.
void offer_train(City& city, TilePos rail);
void move_train(City& city);

}  // namespace borough::classic
