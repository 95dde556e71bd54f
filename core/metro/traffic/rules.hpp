#pragma once

#include <optional>

#include "core/metro/traffic/traffic.hpp"
#include "core/world/lay_bys.hpp"

// What the files of the traffic rules ask of each other.
namespace borough::metro {

// Ticks at the line after which others let a vehicle in (V9).
inline constexpr int kPatience = 40;
// Ticks for which a vehicle stands waiting for its lane, before it makes do with the one it has.
inline constexpr int kLanePatience = 12;

struct LaneRef {
  LinkId link;
  int lane;
};

inline void count_up(std::uint8_t& ticks) { ticks += ticks < 255 ? 1 : 0; }

inline void wake(Traffic& traffic, JunctionId junction) {
  const int tile = traffic.network.index_of(traffic.network.junction(junction).pos);
  traffic.awake[tile / 64] |= std::uint64_t{1} << (tile % 64);
}

inline void let_sleep(Traffic& traffic, int tile) {
  traffic.awake[tile / 64] &= ~(std::uint64_t{1} << (tile % 64));
}

// The lane that V3 or V5 asks for, if any.
inline std::optional<int> lane_needed(const Junction& ahead, const Link& link, const Car& car) {
  if (car.turn == Turn::Halt) return 0;
  if (car.turn == Turn::Straight || car.any_lane || car.siren ||
      std::popcount(ahead.shape.ways) < 3)
    return std::nullopt;
  return car.turn == Turn::Right ? 0 : link.lanes - 1;
}

inline bool uses_bay(const Junction& junction, Movement movement) {
  return turn_of(movement) == Turn::Left &&
         has_turning_bay(junction.shape, entry_of(movement), lane_of(movement));
}

// For a vehicle that is crossing this junction. A bay ends in the middle of it.
inline bool is_in_bay(const Junction& behind, const Car& car) {
  return uses_bay(behind, car.crossing) && car.pos <= -behind.reach();
}

// trips.cpp

int add_trip(Traffic& traffic, Trip trip);
// Sets a vehicle's next turn or halt, finding a new route if its own no longer fits.
void aim(Traffic& traffic, LinkId link, Car& car);
// Sends it this way at the next junction, after which it finds a new route.
void divert(Traffic& traffic, LinkId link, Car& car, Turn turn);
// For a vehicle that stands at its halt.
void attend_call(Traffic& traffic, LinkId link, Car& car);
void end_trip(Traffic& traffic, int slot);
// For a vehicle that has left its lane, and will join it again when there is room.
void wait_at_kerb(Traffic& traffic, int slot, TilePos tile, Side from);
void join_traffic(Traffic& traffic);

// lanes.cpp

// Whether so much more would fit in a lane, clear of the junction behind, once all had closed up.
bool has_room(const Link& link, const Lane& lane, int footprint);
// Where a vehicle would go in a lane's order, if it is safe there with so many ticks to spare.
std::optional<int> find_gap(const Link& link, const Lane& lane, const Car& car, int spare_ticks);
void insert_car(Traffic& traffic, LaneRef into, int index, const Car& car);
// Those that need another lane, and with `by_choice` also those that would do better in one.
void change_lanes(Traffic& traffic, LinkId link, bool by_choice);

// junctions.cpp

LaneRef lane_beyond(const LaneNetwork& network, LaneRef from, Turn turn);
// For the first vehicle of a lane that is not cleared, once it would have to brake for the line.
void ask_to_enter(Traffic& traffic, LaneRef at, Car& car);
void clear_to_enter(LaneNetwork& network, LaneRef at, Car& car);
bool may_leave_bay(const LaneNetwork& network, LinkId link, const Car& car);
void hold(Junction& junction, Movement movement, bool in_bay);
void release(Junction& junction, Movement movement, bool in_bay);
// Tells the lane that a crossing vehicle came from where its tail is.
void note_overhang(LaneNetwork& network, LinkId link, const Car& car);

// signals.cpp

bool signal_admits(const Signal& signal, Side side, const Car& car, int to_line);
// V13, for a vehicle whose siren sounds.
void urge_lights(Traffic& traffic, LinkId link, const Car& car);
void run_signal(LaneNetwork& network, JunctionId id);
// Whether it would stay as it is until someone came.
bool is_at_rest(const Signal& signal);

// walkers.cpp

void move_walkers(Traffic& traffic);

}  // namespace borough::metro
