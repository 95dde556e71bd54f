#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "core/city/reports.hpp"
#include "core/world/coordinates.hpp"

// Moving things (C61).
namespace borough::classic {

struct City;

// In sixteenths of a tile.
struct Point {
  int x = 0, y = 0;
  bool operator==(const Point&) const = default;

  constexpr Point operator+(Offset by) const { return {x + by.dx, y + by.dy}; }
};

constexpr Point middle_of(TilePos pos) {
  return {pos.x * kMoverUnitsPerTile + kMoverUnitsPerTile / 2,
          pos.y * kMoverUnitsPerTile + kMoverUnitsPerTile / 2};
}
// The shift rounds down, so that a point just off the map is not in its first tile.
constexpr TilePos tile_under(Point point) { return {point.x >> 4, point.y >> 4}; }
inline int distance(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

inline constexpr int kHeadingCount = kHeadings.size();
inline constexpr int kNoHeading = -1;
constexpr int turned(int heading, int eighths) {
  return (heading + eighths + kHeadingCount) % kHeadingCount;
}
int heading_toward(Point from, Point to);
// 45 degrees the shorter way round.
int turned_toward(int heading, int wanted);

struct Body {
  std::uint32_t id = 0;
  Point at{};
  int heading = 0;
};

struct Train : Body {
  int frames_left = 0;  // Until it next chooses its way.
  bool halted = true;
};

struct Ship : Body {
  int course = 0;
  int came_from = kNoHeading;
  int frames_left = 0;
};

struct Plane : Body {
  Point goal{};
};

struct Helicopter : Body {
  Point goal{}, home{};
  int patrol_frames = 0, quiet_frames = 0;
};

struct Tornado : Body {
  int fragile_frames = 0;
};

struct Monster : Body {
  Point goal{};
  int fragile_frames = 0;
  bool returning = false, standing = false;
};

struct Explosion : Body {
  int frames_left = 0;
};

struct Movers {
  std::optional<Train> train;
  std::optional<Ship> ship;
  std::optional<Plane> plane;
  std::optional<Helicopter> helicopter;
  std::optional<Tornado> tornado;
  std::optional<Monster> monster;
  std::vector<Explosion> explosions;
  std::uint32_t last_id = 0;

  Body new_body(Point at, int heading = 0) { return {++last_id, at, heading}; }
};

inline bool collide(const Body& a, const Body& b) { return distance(a.at, b.at) < 30; }

void move_all(City& city);
std::vector<Mover> list_movers(const Movers& movers);

}  // namespace borough::classic
