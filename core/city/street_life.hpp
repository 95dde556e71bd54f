#pragma once

#include <cstdint>
#include <vector>

#include "core/world/coordinates.hpp"

// What a viewer sees on the streets of a city whose rules have lanes.
namespace borough {

// Stored and streamed: only append.
enum class VehicleKind : std::uint8_t {
  Scooter,
  Car,
  Truck,
  Bus,
  RefuseTruck,
  FireEngine,
  PoliceCar,
  Ambulance,
  Train,
  Walker,
};
inline constexpr int kVehicleKinds = static_cast<int>(VehicleKind::Walker) + 1;

inline constexpr int kStepsPerTile = 32;

// Where the front of a vehicle is, on its way through a tile.
struct Pose {
  TilePos tile{};
  Side from{}, to{};         // The same side for a U-turn.
  std::uint8_t lane = 0;     // From the kerb.
  std::uint8_t to_lane = 0;  // In which it will leave the tile.
  std::uint8_t step = 0;     // Below kStepsPerTile.
  bool operator==(const Pose&) const = default;
};

struct Vehicle {
  std::uint32_t id = 0;  // Lasts as long as its trip does.
  VehicleKind kind{};
  bool beacon = false;
  Pose pose{};
  bool operator==(const Vehicle&) const = default;
};

// The road that is not named has red.
enum class Aspect : std::uint8_t { NorthSouthGreen, NorthSouthAmber, EastWestGreen, EastWestAmber };

struct TrafficLight {
  TilePos tile{};
  Aspect aspect{};
  bool operator==(const TrafficLight&) const = default;
};

// The longest side of the area whose street life one viewer may ask for, in tiles.
inline constexpr int kMaxWatchedSide = 192;
constexpr bool is_small_enough_to_watch(TileRect area) {
  return area.last.x - area.first.x < kMaxWatchedSide &&
         area.last.y - area.first.y < kMaxWatchedSide;
}

struct StreetLife {
  std::vector<Vehicle> vehicles{};     // By id.
  std::vector<TrafficLight> lights{};  // In scan order.
  bool operator==(const StreetLife&) const = default;
};

}  // namespace borough
