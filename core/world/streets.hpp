#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/world/catalogue.hpp"
#include "core/world/grid.hpp"
#include "core/world/tile_map.hpp"

// What rules with lanes know of a road beyond its tile. Traffic and the art both read it from
// here, so that what is drawn is what is driven.
namespace borough {

// Stored and streamed: only append. Track is what railways are to traffic, and is never stored.
enum class RoadClass : std::uint8_t { Street, Dirt, Wide, Avenue, Boulevard, Track };

// In centimetres, as are all lengths along a road.
inline constexpr int kTileLength = 2400;
inline constexpr int kMaxLanes = 3;

struct RoadSpec {
  std::string_view label;
  int rank;   // Where two classes meet, the lower holds between them.
  int lanes;  // Each way.
  bool median;
  int km_per_hour;
  int upkeep;  // In halves of a classic road's.
  int reach;   // From the middle of a junction to its stop lines.
};

inline constexpr std::array<RoadSpec, 6> kRoadSpecs{{
    {"Street", 1, 1, false, 40, 2, 600},
    {"Dirt road", 0, 1, false, 25, 1, 600},
    {"Wide street", 2, 2, false, 50, 4, 800},
    {"Avenue", 3, 2, true, 55, 5, 900},
    {"Boulevard", 4, 3, true, 60, 7, 1100},
    {"Railway", 5, 1, false, 70, 4, 600},
}};
constexpr const RoadSpec& spec_of(RoadClass road) {
  return kRoadSpecs[static_cast<std::size_t>(road)];
}

enum class Control : std::uint8_t { None, AllWayStop, Lights, SideStreetStop, LevelCrossing };

enum class BusHalt : std::uint8_t { None, Stop, Depot };

// A tile's byte in the layer of streets. Zero is a plain street, as a classic road is.
struct Street {
  RoadClass road{};
  Control control{};  // A builder's choice, or None to let the roads decide.
  BusHalt halt{};
  bool operator==(const Street&) const = default;

  // What no version has written reads as nothing special.
  static constexpr Street from(std::uint8_t byte) {
    return {byte % 8 <= 4 ? static_cast<RoadClass>(byte % 8) : RoadClass::Street,
            static_cast<Control>(byte / 8 % 4),
            byte / 32 <= 2 ? static_cast<BusHalt>(byte / 32) : BusHalt::None};
  }
  constexpr std::uint8_t byte() const {
    return static_cast<std::uint8_t>(static_cast<int>(road) + 8 * static_cast<int>(control) +
                                     32 * static_cast<int>(halt));
  }
};

using StreetLayer = Grid<std::uint8_t>;

inline Street street_at(const StreetLayer& streets, TilePos pos) {
  return Street::from(streets[{pos.x, pos.y}]);
}

constexpr Side turned(Side side, int quarters) {
  return static_cast<Side>((static_cast<int>(side) + quarters) & 3);
}
constexpr bool has(Sides sides, Side side) { return (sides & bit_of(side)) != 0; }

// How traffic passes through one tile.
struct StreetShape {
  Sides ways = 0;
  std::array<RoadClass, 4> arms{};  // By side, for those among the ways.
  RoadClass widest{};
  bool is_node = false;  // A junction, an end, a level crossing or a change of class.
  Control control{};
  Sides main_road = 0;  // At a side-street stop.
  bool operator==(const StreetShape&) const = default;

  RoadClass arm(Side side) const { return arms[static_cast<std::size_t>(side)]; }
};

// A shape depends on no tile further away than this.
inline constexpr int kShapeReach = 2;

// For roads or rails (V10, M7).
StreetShape shape_at(Network network, const TileMap& map, const StreetLayer& streets, TilePos pos);

}  // namespace borough
