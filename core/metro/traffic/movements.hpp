#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/world/streets.hpp"

namespace borough::metro {

// The first four are the quarter turns from the side of entry to the side of exit.
enum class Turn : std::uint8_t { Back, Left, Straight, Right, Halt };
inline constexpr std::array kTurns{Turn::Back, Turn::Left, Turn::Straight, Turn::Right};

constexpr Side exit_side(Side from, Turn turn) { return turned(from, static_cast<int>(turn)); }
constexpr Turn turn_between(Side from, Side to) {
  return static_cast<Turn>((static_cast<int>(to) - static_cast<int>(from)) & 3);
}
constexpr bool crosses_oncoming(Turn turn) { return turn <= Turn::Left; }

// One way through a junction: a side, a lane of it and a turn.
enum class Movement : std::uint8_t { None = 48 };
inline constexpr int kMovements = static_cast<int>(Movement::None);
using Movements = std::uint64_t;

constexpr Movement movement_of(Side from, int lane, Turn turn) {
  return static_cast<Movement>((static_cast<int>(from) * kMaxLanes + lane) * 4 +
                               static_cast<int>(turn));
}
constexpr int index_of(Movement movement) { return static_cast<int>(movement); }
constexpr Side entry_of(Movement movement) {
  return static_cast<Side>(index_of(movement) / (4 * kMaxLanes));
}
constexpr int lane_of(Movement movement) { return index_of(movement) / 4 % kMaxLanes; }
constexpr Turn turn_of(Movement movement) { return static_cast<Turn>(index_of(movement) % 4); }
constexpr Side exit_of(Movement movement) {
  return exit_side(entry_of(movement), turn_of(movement));
}
constexpr Movements only(Movement movement) {
  return Movements{1} << static_cast<unsigned>(movement);
}

constexpr Movements coming_from(Side side) {
  constexpr unsigned kEach = 4 * kMaxLanes;
  return ((Movements{1} << kEach) - 1) << (kEach * static_cast<unsigned>(side));
}

constexpr int exit_lane(Movement movement, int lanes_beyond) {
  if (turn_of(movement) == Turn::Right) return 0;
  return turn_of(movement) == Turn::Straight ? std::min(lane_of(movement), lanes_beyond - 1)
                                             : lanes_beyond - 1;
}

// Lanes are points on a circle round the junction, and two paths cross if their chords do.
constexpr bool paths_cross(Movement a, Movement b) {
  constexpr int kPoints = 8 * kMaxLanes;
  const auto start = [](Movement movement) {
    return 2 * kMaxLanes * static_cast<int>(entry_of(movement)) + lane_of(movement);
  };
  // A U-turn swings as wide as a left turn.
  const auto end = [](Movement movement) {
    const Side side = exit_side(entry_of(movement), std::max(turn_of(movement), Turn::Left));
    return 2 * kMaxLanes * (static_cast<int>(side) + 1) - 1 - exit_lane(movement, kMaxLanes);
  };
  const auto round_from_a = [&](int point) { return (point - start(a) + kPoints) % kPoints; };
  if (start(a) == start(b)) return false;
  if (exit_of(a) == exit_of(b)) return entry_of(a) != entry_of(b) || turn_of(a) != Turn::Straight;
  return end(a) == end(b) || (round_from_a(start(b)) < round_from_a(end(a))) !=
                                 (round_from_a(end(b)) < round_from_a(end(a)));
}

inline constexpr auto kCrossingPaths = [] {
  std::array<Movements, kMovements> masks{};
  for (int a = 0; a < kMovements; ++a)
    for (int b = 0; b < kMovements; ++b)
      if (paths_cross(static_cast<Movement>(a), static_cast<Movement>(b)))
        masks[a] |= only(static_cast<Movement>(b));
  return masks;
}();

// Those that cross a movement, or merge with it where the road beyond is narrower.
constexpr Movements conflicts_of(Movement movement, int lanes_beyond) {
  Movements conflicts = kCrossingPaths[index_of(movement)];
  if (turn_of(movement) == Turn::Straight && lane_of(movement) >= lanes_beyond - 1)
    for (int lane = lanes_beyond - 1; lane < kMaxLanes; ++lane)
      conflicts |= only(movement_of(entry_of(movement), lane, Turn::Straight));
  return conflicts & ~only(movement);
}

// By side: the movements that pass over its pedestrian crossing.
inline constexpr auto kOverCrosswalk = [] {
  std::array<Movements, 4> masks{};
  for (int index = 0; index < kMovements; ++index) {
    const auto movement = static_cast<Movement>(index);
    masks[static_cast<std::size_t>(entry_of(movement))] |= only(movement);
    masks[static_cast<std::size_t>(exit_of(movement))] |= only(movement);
  }
  return masks;
}();

}  // namespace borough::metro
