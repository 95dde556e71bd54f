#pragma once

#include <cstdint>

namespace borough {

// Ids below 1,024 are the classic tile numbers. Names are in tile_ids.hpp, traits in catalogue.hpp.
enum class TileId : std::uint16_t {};

constexpr int number_of(TileId id) { return static_cast<int>(id); }
constexpr TileId operator+(TileId id, int by) { return static_cast<TileId>(number_of(id) + by); }
constexpr TileId operator-(TileId id, int by) { return id + -by; }
constexpr int operator-(TileId a, TileId b) { return number_of(a) - number_of(b); }

// Both ends are included.
struct TileRange {
  TileId first{}, last{};

  constexpr int count() const { return last - first + 1; }
  constexpr bool contains(TileId id) const {
    return static_cast<std::uint16_t>(id - first) <= static_cast<std::uint16_t>(last - first);
  }
};

// Flags are state, not a function of the id. They are the top six bits of a classic cell.
using TileFlags = std::uint8_t;
inline constexpr TileFlags kCentre = 1;  // The tile through which a building is simulated.
inline constexpr TileFlags kAnimated = 2;
inline constexpr TileFlags kBulldozable = 4;
inline constexpr TileFlags kBurns = 8;
inline constexpr TileFlags kConducts = 16;
inline constexpr TileFlags kPowered = 32;
inline constexpr TileFlags kAllTileFlags = 63;

struct Tile {
  TileId id{};
  TileFlags flags = 0;
  bool operator==(const Tile&) const = default;

  constexpr bool has(TileFlags all) const { return (flags & all) == all; }
  constexpr bool is_bare(TileId other) const { return id == other && flags == 0; }
  constexpr Tile with(TileFlags some, bool on = true) const {
    return {id, static_cast<TileFlags>(on ? flags | some : flags & ~some)};
  }
  constexpr Tile without(TileFlags some) const { return with(some, false); }
};

}  // namespace borough
