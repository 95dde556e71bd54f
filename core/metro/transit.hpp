#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/metro/access.hpp"
#include "core/metro/traffic/traffic.hpp"

// M5.
namespace borough::metro {

struct City;

inline constexpr int kMaxWaitingRiders = 4096;
inline constexpr int kMaxRuns = 1024;
inline constexpr int kSeats = 40;

// A worker's id, or a delivery's. No two are alike.
using Ticket = std::uint32_t;

struct Rider {
  TilePos from{}, to{};
  Tick since = 0;
  bool sent_for = false;  // A train is on its way.
  Ticket ticket = 0;
};

struct Passenger {
  TilePos to{};
  Ticket ticket = 0;
};

// One journey of a bus or a train.
struct Run {
  std::uint32_t vehicle = 0;
  TilePos origin{};
  std::vector<TilePos> ahead{};  // The next is first.
  std::vector<Passenger> aboard{};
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
  std::set<TilePos> halts;                            // The stops and the depots.
  mutable std::optional<std::vector<BusLine>> lines;  // Drawn up again when next needed.
};

// For the bus or the train.
auto& carrier_for(auto& transit, Way way) {
  return way == Way::Train ? transit.trains : transit.buses;
}

void for_each_ticket(auto& carrier, auto&& visit) {
  for (auto& rider : carrier.waiting) visit(rider.ticket);
  for (auto& run : carrier.runs)
    for (auto& passenger : run.aboard) visit(passenger.ticket);
}

Place stop_at(const Traffic& traffic, TilePos pos);
// For a bus or a train, which leaves its way after the last of these stops.
std::vector<Call> calls_at(const Traffic& traffic, std::span<const TilePos> stops);
// Those who wait here for a stop that lies ahead, while there are seats.
void take_aboard(Carrier& carrier, Run& run, TilePos here);

// The bus line that calls at this tile, if one does.
std::optional<int> line_at(const City& city, TilePos pos);
// Whether somebody has been at this stop so long that those who can would rather drive.
bool is_kept_waiting(const Carrier& carrier, TilePos stop, Tick now);
// False if too many are waiting.
bool add_rider(Carrier& carrier, const Rider& rider);

void run_transit(City& city);
void hear_of_carrier(City& city, Carrier& carrier, const TripEvent& event);

}  // namespace borough::metro
