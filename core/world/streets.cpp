#include "core/world/streets.hpp"

#include <algorithm>
#include <bit>

namespace borough {
namespace {

// A plain piece faces any neighbour, since old files hold pieces that were never reshaped.
Sides sides_offered(Network network, TileId id) {
  constexpr Sides kAll = kEastWest | kNorthSouth;
  if (network == Network::Rail) return tiles::kPlainRails.contains(id) ? kAll : traits(id).rail;
  return tiles::kPlainRoads.contains(without_traffic(id)) ? kAll : traits(id).road;
}

Sides sides_joined(Network network, const TileMap& map, TilePos pos) {
  const Sides offered = sides_offered(network, map.at_or_dirt(pos).id);
  Sides joined = 0;
  for (const Side side : kSides)
    if (has(offered, side) &&
        has(sides_offered(network, map.at_or_dirt(pos + toward(side)).id), opposite(side)))
      joined |= bit_of(side);
  return joined;
}

// Two roads side by side would be a junction at every tile. They join only where they end and
// where another road meets them.
Sides without_rung(Network network, const TileMap& map, TilePos pos, Sides joined) {
  if (std::popcount(joined) != 3) return joined;
  const Side across =
      *std::ranges::find_if(kSides, [&](Side side) { return !has(joined, opposite(side)); });
  const auto joins_across = [&](int quarters) {
    return has(sides_joined(network, map, pos + toward(turned(across, quarters))), across);
  };
  const Sides facing = sides_joined(network, map, pos + toward(across));
  const bool is_rung =
      std::popcount(facing) == 3 && !has(facing, across) && joins_across(1) && joins_across(3);
  return is_rung ? joined & ~bit_of(across) : joined;
}

int rank_of(RoadClass road) { return spec_of(road).rank; }

Sides wide_arms(const StreetShape& shape) {
  Sides wide = 0;
  for (const Side side : kSides)
    if (has(shape.ways, side) && spec_of(shape.arm(side)).lanes > 1) wide |= bit_of(side);
  return wide;
}

Sides main_road_of(const StreetShape& shape) {
  if (std::popcount(wide_arms(shape)) == 2) return wide_arms(shape);
  const auto weight = [&](Side side) {
    return has(shape.ways, side) ? 1 + 2 * spec_of(shape.arm(side)).lanes : 0;
  };
  const bool north_south =
      weight(Side::North) + weight(Side::South) > weight(Side::East) + weight(Side::West);
  return shape.ways & (north_south ? kNorthSouth : kEastWest);
}

Control usual_control(const StreetShape& shape) {
  const int wide = std::popcount(wide_arms(shape));
  if (wide == 0) return Control::AllWayStop;
  return wide > 2 ? Control::Lights : Control::SideStreetStop;
}

}  // namespace

StreetShape shape_at(Network network, const TileMap& map, const StreetLayer& streets, TilePos pos) {
  StreetShape shape{.ways = without_rung(network, map, pos, sides_joined(network, map, pos))};
  if (shape.ways == 0) return shape;

  const Street street = street_at(streets, pos);
  RoadClass narrowest = RoadClass::Track;
  shape.widest = RoadClass::Dirt;
  for (const Side side : kSides) {
    if (!has(shape.ways, side)) continue;
    const RoadClass arm =
        network == Network::Rail
            ? RoadClass::Track
            : std::ranges::min(street.road, street_at(streets, pos + toward(side)).road, {},
                               rank_of);
    shape.arms[static_cast<std::size_t>(side)] = arm;
    shape.widest = std::ranges::max(shape.widest, arm, {}, rank_of);
    narrowest = std::ranges::min(narrowest, arm, {}, rank_of);
  }

  if (network == Network::Road && traits(map.at(pos).id).rail != 0) {
    shape.control = Control::LevelCrossing;
  } else if (network == Network::Road && std::popcount(shape.ways) > 2) {
    shape.control = street.control == Control::None ? usual_control(shape) : street.control;
    if (shape.control == Control::SideStreetStop) shape.main_road = main_road_of(shape);
  }
  shape.is_node =
      std::popcount(shape.ways) != 2 || narrowest != shape.widest || shape.control != Control::None;
  return shape;
}

}  // namespace borough
