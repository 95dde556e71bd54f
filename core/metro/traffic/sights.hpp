#pragma once

#include <cstdint>
#include <vector>

#include "core/city/street_life.hpp"
#include "core/metro/traffic/traffic.hpp"

// What can be seen of the traffic. Looking changes nothing.
namespace borough::metro {

Pose pose_of(const LaneNetwork& network, LinkId link, int lane, const Car& car);

// Adds the vehicles, walkers and lights in an area.
void look_at(const Traffic& traffic, TileRect area, StreetLife& life);

// The tiles ahead of a vehicle, as far as its next call or as its route still holds.
std::vector<TilePos> tiles_ahead(const Traffic& traffic, LinkId link, const Car& car,
                                 std::size_t at_most);

}  // namespace borough::metro
