#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/city/street_life.hpp"
#include "core/metro/traffic/traffic.hpp"

// What can be seen of the traffic. Looking changes nothing.
namespace borough::metro {

Pose pose_of(const LaneNetwork& network, LinkId link, int lane, const Car& car);

// Calls visit(trip, pose) for each vehicle that has pulled in to the kerb on its way (M4). Those
// that have yet to set out are still in their garages.
void for_each_at_kerb(const Traffic& traffic,
                      const std::function<void(const Trip&, const Pose&)>& visit);

// Adds the vehicles, walkers and lights in an area.
void look_at(const Traffic& traffic, TileRect area, StreetLife& life);

// The tiles ahead of a vehicle, as far as its next call or as its route still holds.
std::vector<TilePos> tiles_ahead(const Traffic& traffic, LinkId link, const Car& car,
                                 std::size_t at_most);

}  // namespace borough::metro
