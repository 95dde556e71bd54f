#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <string_view>

#include "core/world/coordinates.hpp"
#include "core/world/tile.hpp"
#include "core/world/tile_ids.hpp"

namespace borough {

enum class TileKind : std::uint8_t {
  Unused,
  Dirt,
  Water,
  Shore,
  Forest,
  Park,
  Fountain,
  Rubble,
  Debris,
  Flood,
  Radiation,
  Fire,
  Road,  // Also under a wire, and as a bridge.
  OpenSpan,
  RaisedLeaf,
  Wire,
  Rail,  // Also where it crosses a road or a wire.
  Mast,
  House,
  Building,
};

enum class Building : std::uint8_t {
  None,
  Residential,
  Commercial,
  Industrial,
  Hospital,
  Church,
  Seaport,
  Airport,
  CoalPlant,
  FireStation,
  PoliceStation,
  Stadium,
  FullStadium,
  NuclearPlant,
};

enum class Zone : std::uint8_t { Residential, Commercial, Industrial };
inline constexpr std::array kZones{Zone::Residential, Zone::Commercial, Zone::Industrial};
constexpr std::uint8_t bit_of(Zone zone) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(zone));
}

enum class Network : std::uint8_t { Road, Rail, Wire };
enum class TrafficGrade : std::uint8_t { None, Light, Heavy };

// All that follows from a tile's id alone.
struct TileTraits {
  TileKind kind = TileKind::Unused;
  TileFlags flags = 0;  // Those it gets when it is written.

  // Parts of buildings, and the smoke or other frames that stand in for one.
  Building building = Building::None;
  std::uint8_t side = 1;
  std::int8_t dx = 0, dy = 0;   // From the building's centre.
  std::uint8_t level = 0;       // Of a zone: 0 when empty.
  std::uint8_t population = 0;  // Of a zone, without its single houses.
  std::uint8_t value_class = 0;

  // The sides that each network's piece on this tile reaches, as drawn.
  Sides road = 0, rail = 0, wire = 0;
  bool over_water = false;
  TrafficGrade traffic = TrafficGrade::None;

  std::uint8_t pollution = 0;
  std::uint8_t ends_trips = 0;  // A bit for each Zone whose trips arrive beside it.
  bool drivable = false;
  bool terrain = false;
  bool developed = false;

  TileId centre{};  // Of the building.
  TileId part{};    // The still part that a frame stands in for; otherwise the id itself.
  TileId view{};    // The first id of its animation.
  // What it becomes in a frame if animated. Loops that no rule can see stand still.
  TileId next_frame{};

  constexpr Offset from_centre() const { return {dx, dy}; }
};

extern const std::array<TileTraits, tiles::kCount> kCatalogue;

constexpr bool is_known(TileId id) { return number_of(id) < tiles::kCount; }

inline const TileTraits& traits(TileId id) {
  assert(is_known(id));
  return kCatalogue[number_of(id)];
}

// A tile with the flags that it gets when it is written.
inline Tile fresh(TileId id) { return {id, traits(id).flags}; }

// What players see, and all that is streamed: no animation, and power only at centres.
constexpr TileFlags visible_flags(TileFlags flags) {
  return flags & ~((flags & kCentre) != 0 ? kAnimated : kAnimated | kPowered);
}
inline Tile view_of(Tile tile) { return {traits(tile.id).view, visible_flags(tile.flags)}; }

// A building's centre is one tile in from its north-west corner, unless it has only one tile.
constexpr TileRect footprint(TilePos centre, int side) {
  if (side == 1) return {centre, centre};
  return {centre + Offset{-1, -1}, centre + Offset{side - 2, side - 2}};
}
inline TileId part_of(TileId centre, Offset offset) {
  return centre + (traits(centre).side * offset.dy + offset.dx);
}

// The centre of a zone's building. Level 0 is the empty zone.
TileId zone_centre(Zone zone, int level, int value_class);
constexpr int top_level(Zone zone) { return zone == Zone::Commercial ? 5 : 4; }

// The first of the smoke, radar, match or reactor frames of a part that has them, else the part.
TileId first_frame_of(TileId part);

// The plain piece that joins these sides.
TileId piece_joining(Network network, Sides joined);

constexpr TileId without_traffic(TileId id) {
  return tiles::kRoads.contains(id) ? tiles::kRoads.first + number_of(id) % tiles::kRoadPieces : id;
}

// In English, as "Coal plant".
std::string_view name_of(TileId id);

}  // namespace borough
