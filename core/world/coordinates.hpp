#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

namespace borough {

struct Offset {
  int dx = 0, dy = 0;
  bool operator==(const Offset&) const = default;
};

// x grows east and y south. The ordering is scan order: by column, each from the north.
struct TilePos {
  int x = 0, y = 0;
  auto operator<=>(const TilePos&) const = default;
};

// A square of tiles in a coarser grid, such as an overlay.
struct BlockPos {
  int x = 0, y = 0;
  auto operator<=>(const BlockPos&) const = default;
};

constexpr TilePos operator+(TilePos pos, Offset by) { return {pos.x + by.dx, pos.y + by.dy}; }
constexpr TilePos operator-(TilePos pos, Offset by) { return {pos.x - by.dx, pos.y - by.dy}; }
constexpr Offset operator*(Offset offset, int times) {
  return {offset.dx * times, offset.dy * times};
}

// For tiles on the map only: division would put -1 in block 0.
constexpr BlockPos block_of(TilePos tile, int block_side) {
  return {tile.x / block_side, tile.y / block_side};
}

struct Size {
  int width = 0, height = 0;
  bool operator==(const Size&) const = default;

  constexpr int area() const { return width * height; }
  constexpr bool contains(TilePos pos) const {
    return pos.x >= 0 && pos.x < width && pos.y >= 0 && pos.y < height;
  }
  constexpr Size in_blocks(int block_side) const {
    return {(width + block_side - 1) / block_side, (height + block_side - 1) / block_side};
  }
};

// No rule set has a map with a longer side.
inline constexpr int kMaxMapSide = 512;

// Both corners are inside.
struct TileRect {
  TilePos first{}, last{};
  bool operator==(const TileRect&) const = default;

  static constexpr TileRect spanning(TilePos a, TilePos b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }
  constexpr bool contains(TilePos pos) const {
    return pos.x >= first.x && pos.x <= last.x && pos.y >= first.y && pos.y <= last.y;
  }
  constexpr TileRect clipped_to(Size size) const {
    return {{std::max(first.x, 0), std::max(first.y, 0)},
            {std::min(last.x, size.width - 1), std::min(last.y, size.height - 1)}};
  }
  // Visits in scan order.
  constexpr void for_each(auto&& visit) const {
    for (int x = first.x; x <= last.x; ++x)
      for (int y = first.y; y <= last.y; ++y) visit(TilePos{x, y});
  }
};

constexpr TileRect whole(Size size) { return {{0, 0}, {size.width - 1, size.height - 1}}; }

enum class Side : std::uint8_t { North, East, South, West };
inline constexpr std::array kSides{Side::North, Side::East, Side::South, Side::West};

constexpr Side opposite(Side side) { return static_cast<Side>(static_cast<int>(side) ^ 2); }
constexpr Offset toward(Side side) {
  constexpr std::array<Offset, 4> kSteps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return kSteps[static_cast<int>(side)];
}

// A set of sides, a bit each.
using Sides = std::uint8_t;
constexpr Sides bit_of(Side side) { return static_cast<Sides>(1U << static_cast<unsigned>(side)); }
inline constexpr Sides kNorth = 1, kEast = 2, kSouth = 4, kWest = 8;
inline constexpr Sides kEastWest = kEast | kWest, kNorthSouth = kNorth | kSouth;

// One step on each of the eight headings, clockwise from north.
inline constexpr std::array<Offset, 8> kHeadings{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

}  // namespace borough
