#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "core/metro/traffic/traffic.hpp"

// M5.
namespace borough::metro {

struct City;

inline constexpr int kMaxWaitingRiders = 4096;
inline constexpr int kMaxRuns = 1024;
inline constexpr int kSeats = 40;

struct Rider {
  TilePos from{}, to{};
  Tick since = 0;
  bool sent_for = false;  // A train is on its way.
};

// One journey of a bus or a train.
struct Run {
  std::uint32_t vehicle = 0;
  TilePos origin{};
  std::vector<TilePos> ahead{};   // The next is first.
  std::vector<TilePos> aboard{};  // Where each rider gets off.
};

struct Carrier {
  std::vector<Rider> waiting;  // Oldest first.
  std::vector<Run> runs;
  std::int64_t carried = 0;
  std::int64_t let_down = 0;  // Riders who gave up waiting, or whose stop was cut off.
};

struct BusLine {
  TilePos depot;
  std::vector<TilePos> stops;
};

struct Transit {
  Carrier buses, trains;

  // Not saved.
  std::set<TilePos> halts;                    // The stops and the depots.
  std::optional<std::vector<BusLine>> lines;  // Drawn up again when next needed.
};

// False if no train or bus will take them. These are tiles of track, and centres of buildings.
bool wait_for_train(City& city, TilePos from, TilePos to);
bool wait_for_bus(City& city, TilePos from, TilePos to);

void run_transit(City& city);
void hear_of_carrier(Carrier& carrier, const TripEvent& event);

}  // namespace borough::metro
