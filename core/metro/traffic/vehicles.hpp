#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/city/street_life.hpp"
#include "core/metro/traffic/movements.hpp"

// Lengths are in centimetres and times in ticks of half a second.
namespace borough::metro {

using Tick = std::int64_t;
inline constexpr int kTicksPerSecond = 2;

constexpr int speed_of(int km_per_hour) { return km_per_hour * 100'000 / 3600 / kTicksPerSecond; }
constexpr int km_per_hour_of(int speed) { return (speed * 100 + speed_of(50)) / speed_of(100); }

inline constexpr int kStandingGap = 200;
inline constexpr int kLeastGap = 30;
// The time that a driver keeps behind the vehicle ahead, and the same in whole ticks.
inline constexpr int kHeadwayMilliseconds = 1350, kReactionTicks = 3;
inline constexpr int kTurningSpeed = speed_of(25);
inline constexpr int kWealthClasses = 4;
// Ticks at the kerb after which others let a vehicle out, as an endless queue leaves no gap (M4).
inline constexpr int kKerbPatience = 256;

// Where a building meets the road: a tile of road, and the side of it on which the building is.
struct Place {
  TilePos road{};
  Side kerb{};
  bool operator==(const Place&) const = default;
};

// The vehicle stands in its lane for so many ticks. At its last call it leaves the road instead.
struct Call {
  Place place{};
  std::uint8_t ticks = 0;
};

// A junction's tile index times four, plus the side by which to leave it.
using Waypoint = std::int32_t;

// What is seldom needed of a vehicle.
struct Trip {
  VehicleKind kind = VehicleKind::Car;
  std::uint8_t wealth = 1;
  Place home{};
  std::vector<Call> calls{};  // The next is last.
  bool outbound = true;       // Until its first call: a truck is loaded, and a siren sounds.

  std::uint32_t id = 0;
  bool turned_back = false;  // Its last call was cut off.
  Place kerb{};              // Where it waits to join the traffic.
  Side joins_from{};
  std::uint16_t ticks_at_kerb = 0;  // Up to kKerbPatience.
  // Its link, if it drove in at the start, or the kerb, if it pulled in to make room (M4).
  Tick entered = -1;
  // The next is last. Each is checked when it is reached, so building needs to mend no route.
  std::vector<Waypoint> route{};
};

constexpr bool is_emergency(VehicleKind kind) {
  return kind >= VehicleKind::FireEngine && kind <= VehicleKind::Ambulance;
}

// What every tick needs of a vehicle.
struct Car {
  std::int32_t pos = 0;      // Of its front, along its link. Negative in the junction before it.
  std::int32_t halt_at = 0;  // If its turn is Halt.
  std::int32_t trip : 24 = 0;
  bool cleared : 1 = false;  // The junction ahead has let it in.
  bool blocked : 1 = false;  // There is no room beyond that junction.
  bool parks : 1 = false;    // At its halt it will stand in the lane.
  bool parked : 1 = false;   // It does, for `waited` more ticks.
  bool siren : 1 = false;
  bool any_lane : 1 = false;  // V3 does not bind it.
  bool shifted : 1 = false;   // It has changed lanes in this tick.
  bool gone : 1 = false;      // It leaves its lane in this tick.
  std::uint16_t speed = 0;
  std::uint16_t top_speed = 0;
  std::uint16_t length = 0;
  std::uint8_t acceleration = 0, braking = 0;
  Turn turn = Turn::Halt;
  Movement crossing = Movement::None;  // Until its tail is out of the junction behind.
  std::uint8_t stalled = 0;            // Ticks for which it has stood.
  std::uint8_t waited = 0;  // Ticks at the line with room beyond: its place in the order.

  int rear() const { return pos - length; }
  // A queue closes up to within a few centimetres of the standing gap.
  int footprint() const { return length + kStandingGap + 5; }
};
#ifndef _WIN32  // There bit-fields of different types share no word.
static_assert(sizeof(Car) == 24);
#endif

// Sets a vehicle's size and liveliness from its trip (V2).
void equip(Car& car, const Trip& trip);

// Exact: a correctly rounded root of so small a number never crosses a whole one.
inline int whole_root(int value) { return static_cast<int>(std::sqrt(static_cast<double>(value))); }

// The most, up to `wanted`, from which it can slow to `at_end` within a distance.
inline int slowing_speed(const Car& car, int wanted, int distance, int at_end = 0) {
  const int half = car.braking / 2;
  const int budget = at_end * at_end + 2 * car.braking * std::min(distance, 1'000'000);
  if (wanted * (wanted + 2 * half) <= budget) return wanted;
  return std::max(whole_root(budget + half * half) - half, std::min(wanted, at_end));
}

inline int stopping_speed(const Car& car, int wanted, int distance) {
  return distance <= car.braking ? std::clamp(distance, 0, wanted)
                                 : slowing_speed(car, wanted, distance);
}

// The most, up to `wanted`, at which it could still stop if the vehicle ahead did. The space is
// measured after that vehicle's move, and is never used up, so vehicles cannot overlap.
inline int following_speed(const Car& car, int wanted, int space, int speed_ahead) {
  const int gap = std::clamp(space - speed_ahead - kStandingGap, 0, 1'000'000);
  const int lag = car.braking * kHeadwayMilliseconds * kTicksPerSecond / 1000;
  const int budget = speed_ahead * speed_ahead + 2 * car.braking * gap;
  int speed = wanted;
  if (wanted * (wanted + 2 * lag) > budget)
    speed =
        std::min(wanted, std::max(whole_root(budget + lag * lag) - lag, car.speed - car.braking));
  return std::max(std::min(speed, space - kLeastGap), 0);
}

}  // namespace borough::metro
