#pragma once

#include <optional>

#include "core/metro/traffic/network.hpp"
#include "core/world/random.hpp"

// Where zones send their people and goods, and how these get there.
namespace borough::metro {

struct City;

// Where the building with this centre meets a network.
std::optional<Place> access_to(const City& city, const LaneNetwork& network, TilePos centre);

struct Errand {
  struct Way {
    Place from, to;
  };
  TilePos goal;  // The centre of a building.
  std::optional<Way> by_road, by_rail;
};

// Somewhere that a zone has business with and can reach, the nearer the likelier.
std::optional<Errand> choose_errand(const City& city, TilePos centre, Zone zone, Random& dice);

// Gives this tick's share of the zones their turn.
void send_out_zones(City& city);

}  // namespace borough::metro
