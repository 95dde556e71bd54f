#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/metro/traffic/network.hpp"
#include "core/metro/traffic/router.hpp"

// The traffic of docs/rules/metro.md, whose numbers (V1, M1, ...) the comments cite. It knows
// nothing of zones or of why anyone travels.
namespace borough::metro {

// Further departures are refused.
inline constexpr int kMaxVehicles = 250'000;
inline constexpr int kMaxWalkTiles = 10;
inline constexpr int kWalkTicksPerTile = 32;

// Bounds of the time that a tile takes.
inline constexpr int kQuickestPace = 3 * kTimeScale, kSlowestPace = 64 * kTimeScale;

struct Totals {
  std::int64_t departed = 0;
  std::int64_t arrived = 0;      // Every trip that is over.
  std::int64_t turned_back = 0;  // Those among them that lost their road (M4).
  std::int64_t diverted = 0;     // Routes changed on the way.
  std::int64_t walks = 0;

  std::int64_t travelling() const { return departed - arrived; }
};

struct TripEvent {
  enum class Kind : std::uint8_t { Called, Ended };
  Kind kind{};
  std::uint32_t vehicle = 0;  // Or a walker, whose only event is its end.
  Place place{};
  bool turned_back = false;
};

struct Walker {
  std::uint32_t id = 0;
  TilePos tile{};
  Side from{};
  std::vector<Side> path{};  // The side by which it leaves each tile; this tile's is last.
  std::uint8_t ticks = 0;    // In this tile.
  bool crossing = false;
};

// The state of one network's traffic. The rules are free functions, each in the file of its
// subject.
struct Traffic {
  Traffic() = default;
  Traffic(Network kind, const TileMap& map, const StreetLayer& streets);

  LaneNetwork network;
  Tick now = 0;
  std::uint32_t last_id = 0;
  int pace = kQuickestPace * 256;  // The recent mean time over a tile, in 256ths.
  Totals totals;
  std::vector<Trip> trips;   // Slots, whose order means nothing.
  std::vector<int> joining;  // The slots of those that wait at a kerb, oldest first.
  std::vector<Walker> walkers;
  std::vector<std::uint64_t> awake;  // A bit for each tile whose junction needs a visit.

  // Not saved.
  struct Handover {
    Car car;
    LinkId link;
    int lane;
  };
  std::vector<TripEvent> events;  // For the owner to read and clear.
  std::int64_t updates = 0;       // Vehicles on the road, summed over ticks.
  std::vector<int> spare_trips;
  std::vector<Handover> handovers;
  std::vector<JunctionId> marked;  // Those with something set for this tick only.
  Router router;
};

// Takes a trip's kind, wealth, home and calls, in the order in which to make them. Gives its id,
// or nothing if the first call cannot be reached.
std::optional<std::uint32_t> depart(Traffic& traffic, Trip trip);
// In sixteenths of a tick.
std::optional<int> travel_time(Traffic& traffic, Place from, Place to);
// Gives the walker's id, or nothing if it is the same tile or more than kMaxWalkTiles along the
// road.
std::optional<std::uint32_t> walk(Traffic& traffic, TilePos from, TilePos to);
// For the next tick, nobody enters this level crossing.
void bar_crossing(Traffic& traffic, TilePos pos);

void run_tick(Traffic& traffic);

// After these tiles or their streets have changed (M4).
void mend(Traffic& traffic, const TileMap& map, const StreetLayer& streets,
          std::span<const TilePos> changed);

void for_each_awake(const Traffic& traffic, auto&& visit) {
  for (std::size_t word = 0; word < traffic.awake.size(); ++word)
    for (std::uint64_t bits = traffic.awake[word]; bits != 0; bits &= bits - 1)
      visit(static_cast<int>(word * 64) + std::countr_zero(bits));
}

// Each link that has a vehicle, in scan order of junctions.
void for_each_busy_link(const Traffic& traffic, auto&& visit) {
  for_each_awake(traffic, [&](int tile) {
    const JunctionId junction = traffic.network.junction_at(tile);
    if (junction == kNoId) return;
    for (const Side side : kSides)
      if (traffic.network.link(link_into(junction, side)).cars > 0)
        visit(link_into(junction, side));
  });
}

// Calls visit(link, lane, car) for every vehicle on the road, in the same order.
void for_each_car(const Traffic& traffic, auto&& visit) {
  for_each_busy_link(traffic, [&](LinkId link) {
    for (int lane = 0; lane < traffic.network.link(link).lanes; ++lane)
      for (const Car& car : traffic.network.lane(link, lane).cars) visit(link, lane, car);
  });
}

}  // namespace borough::metro
