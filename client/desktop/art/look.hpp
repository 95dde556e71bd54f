#pragma once

#include <cstdint>

#include "client/desktop/art/geometry.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/tile_map.hpp"

namespace borough::art {

// The comments say what a look's form and detail mean.
enum class Subject : std::uint8_t {
  Nothing,
  Forest,  // Form: how many trees.
  Park,
  Fountain,
  Mast,
  Rubble,
  Embers,
  Radiation,
  Ways,          // Form: the sides of road, and above them of rail. Detail: slanted sides.
  Wires,         // Form: sides, and above them those that end here. Detail: a WireGround.
  Street,        // A StreetPiece, in the form, the detail and the variant.
  RoadBridge,    // Form: the ends that come down to land. Detail: a BridgePart.
                 // Variant: 1 + its RoadClass, in rules with lanes.
  RailBridge,    // Form: the ends that come down to land.
  Plot,          // Form: a Building. Detail: the sides on its border, or none for its middle.
  Green,         // A lot without its house. Form: 1 in the middle of the zone.
  House,         // Form: value class.
  Wing,          // A tile of a damaged building. Form: a Building. Detail: level.
  TownPlot,      // Form: a Building.
  TownBuilding,  // Form: a Building. Detail: level.
  Ruin,          // A tile of a building that has lost its centre. Form: a Building.

  Residential,  // Form: value class. Detail: level. So too the next two.
  Commercial,
  Industrial,
  Hospital,
  Church,
  FireStation,
  PoliceStation,
  Seaport,
  CoalPlant,
  NuclearPlant,
  Stadium,  // Form: 1 when full.
  Airport,
  Landmark,

  Car,
  Vehicle,  // Form: a VehicleKind. Detail: the frame of a walker.
  Engine,
  Carriage,
  Ship,
  Plane,
  Helicopter,  // Form: frame. So too the next two.
  Monster,
  Flame,
  Bulldozer,
  ZoneBadge,  // Form: a Building.
};

enum class WireGround : std::uint8_t { Land, Water, Road, Rail, Street };
enum class BridgePart : std::uint8_t { Span, Arch, Pylon, RaisedLeaf };

inline constexpr int kFrames = 8;
inline constexpr int kCarVariants = 12;

// Which model stands somewhere, and how it is turned.
struct Look {
  // In place of turns: it faces the viewer in every rotation, as lettering must.
  static constexpr std::uint8_t kUpright = 4;

  Subject subject{};
  std::uint8_t form = 0, detail = 0, variant = 0;
  std::uint8_t turns = 0;  // Quarter turns clockwise.
  bool operator==(const Look&) const = default;

  static constexpr Look of(Subject subject, int form = 0, int detail = 0, int variant = 0,
                           int turns = 0) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    return {subject, byte(form), byte(detail), byte(variant), byte(turns)};
  }
  constexpr std::uint32_t model_key() const {
    return static_cast<std::uint32_t>(subject) << 24 | form << 16 | detail << 8 | variant;
  }
  constexpr std::uint64_t key() const { return std::uint64_t{model_key()} << 8 | turns; }
};

constexpr bool is_zone(Building building) {
  return building >= Building::Residential && building <= Building::Industrial;
}
inline bool is_afloat(const TileTraits& tile) {
  return tile.kind == TileKind::Water || tile.over_water;
}

Subject subject_of(Building building);

// A whole building is the look of its centre tile, and its other tiles have none.
Look look_of(const TileMap& map, TilePos pos);

// How many tiles away a look can change when a tile with this id comes or goes.
int influence_of(TileId id);

// Where the model of a tile's look stands.
constexpr Vec2 origin_of(Look look, TilePos pos) {
  float shift = 0.5F;
  if (look.subject >= Subject::Seaport) shift = look.subject >= Subject::Airport ? 2 : 1;
  return {static_cast<float>(pos.x) + shift, static_cast<float>(pos.y) + shift};
}

}  // namespace borough::art
