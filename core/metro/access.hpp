#pragma once

#include <cstdint>
#include <optional>

#include "core/metro/traffic/network.hpp"

// How buildings meet the roads, the rails and the buses.
namespace borough::metro {

struct City;

// Snapshots hold these numbers.
enum class Way : std::uint8_t { Foot, Train, Bus, Car };

inline constexpr int kZoneSide = 3;

struct Access {
  std::optional<Place> road{};
  std::optional<TilePos> track{}, stop{};  // Where its people board (M5).
  int line = 0;                            // Of that stop.

  // Where a walk begins.
  std::optional<TilePos> door() const { return road ? std::optional(road->road) : track; }
};

// The road beside the building that now stands at this centre.
std::optional<Place> road_access(const City& city, TilePos centre);
Access find_access(const City& city, TilePos centre, int side);

bool joined_by_road(const City& city, const Access& from, const Access& to);
bool joined_by_rail(const City& city, const Access& from, const Access& to);

// Whether the road outside is too full for another vehicle.
bool is_full(const LaneNetwork& network, Place place);

}  // namespace borough::metro
