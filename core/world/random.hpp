#pragma once

#include <cassert>
#include <cstdint>

#include "core/world/coordinates.hpp"

namespace borough {

// SplitMix64's output function: each bit of the result depends on every bit of the value.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
  value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
  return value ^ (value >> 31U);
}

// One of `choices`, evenly spread over the map and always the same for a tile and salt.
constexpr int pick_at(TilePos pos, int choices, std::uint64_t salt = 0) {
  const std::uint64_t place =
      (std::uint64_t{static_cast<std::uint32_t>(pos.x)} << 32U) | static_cast<std::uint32_t>(pos.y);
  return static_cast<int>(scramble(place + scramble(salt + 1)) % static_cast<unsigned>(choices));
}

// SplitMix64. The standard library's distributions differ between implementations, and a city
// must replay alike everywhere.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed = 0) : state_(scramble(seed)) {}
  bool operator==(const Random&) const = default;

  constexpr std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15U); }

  // Maps 32 random bits onto 0 to count - 1.
  static constexpr int scale(std::uint32_t draw, int count) {
    assert(count > 0);
    return static_cast<int>((draw * static_cast<std::uint64_t>(count)) >> 32U);
  }
  constexpr int below(int count) { return scale(static_cast<std::uint32_t>(bits()), count); }
  // Both ends are included.
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  constexpr bool one_in(int count) { return below(count) == 0; }
  constexpr bool chance(int times, int in) { return below(in) < times; }

  constexpr TilePos tile_in(TileRect area) {
    const int x = between(area.first.x, area.last.x);
    return {x, between(area.first.y, area.last.y)};
  }

  // For snapshots.
  constexpr std::uint64_t& state() { return state_; }
  constexpr std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace borough
