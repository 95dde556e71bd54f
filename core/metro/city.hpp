#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/city/description.hpp"
#include "core/classic/city.hpp"
#include "core/metro/dispatch.hpp"
#include "core/metro/traffic/traffic.hpp"
#include "core/metro/transit.hpp"

// The rules of docs/rules/metro.md, whose numbers (V1, M1, ...) the comments cite.
namespace borough::metro {

inline constexpr int kTicksPerStep = 4;
// In which every zone has its turn, as it does in a classic cycle.
inline constexpr int kTicksPerCycle = kTicksPerStep * classic::kPhases;
inline constexpr int kTicksPerDay = kTicksPerStep * classic::kStepsPerYear;

// A city is founded at six in the morning, as the day shift begins.
constexpr int minute_of_day(Tick now) {
  return static_cast<int>(now % kTicksPerDay * kMinutesPerDay / kTicksPerDay + 360) %
         kMinutesPerDay;
}

// A classic city with real traffic on it. It stays where it is made, since its base points to it.
struct City final : classic::Agents {
  // The layer is of the same size as the land.
  City(classic::City classic_city, StreetLayer layer);
  ~City() override = default;
  City(const City&) = delete;
  City& operator=(const City&) = delete;

  // Half a second of traffic.
  void move_agents();
  void tick() override;
  bool trip_arrives(TilePos centre, Zone zone, std::uint64_t seed) const override;

  classic::City base;
  StreetLayer streets;
  Traffic roads, rails;
  Dispatch dispatch;
  Transit transit;
  std::int64_t trips_put_off = 0;  // Because the roads were full or slow.

  // Not saved.
  int extra_upkeep = 0;  // In halves of a classic road's.
};

// Brings the lanes up to date with the land, and with these tiles of the layer.
void follow_changes(City& city, std::vector<TilePos> restyled = {});

void set_street(City& city, TilePos pos, Street street);

}  // namespace borough::metro
