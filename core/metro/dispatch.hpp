#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/metro/traffic/traffic.hpp"

// M2.
namespace borough::metro {

struct City;

// Snapshots hold these numbers.
enum class Emergency : std::uint8_t { Fire, Crime, Illness };
inline constexpr int kMaxIncidentsOfAKind = 64;

// It stays on the list until its vehicle is back, which is how a station knows who is out.
struct Incident {
  Emergency kind{};
  TilePos pos{};
  Tick reported = 0;
  std::uint32_t vehicle = 0;  // 0 until one is sent.
  TilePos station{};
  Tick over_at = 0;  // 0 until the vehicle is there.
};

struct Dispatch {
  std::vector<Incident> incidents;  // Oldest first.
  std::int64_t answered = 0, unanswered = 0;
  int response_ticks = 0;  // A running mean.
};

// M7: a fire that is not can have no engine, so the stations fight it as they do in classic.
bool is_near_a_road(const City& city, TilePos fire);

void report(City& city, Emergency kind, TilePos pos);
// For an occupied zone, once in a cycle.
void risk_emergencies(City& city, TilePos centre, bool is_home);
void run_dispatch(City& city);
void hear_of_responder(City& city, const TripEvent& event);

}  // namespace borough::metro
