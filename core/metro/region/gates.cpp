#include <algorithm>
#include <cstdlib>

#include "core/metro/region/rules.hpp"
#include "core/world/edges.hpp"

namespace borough::metro {
namespace {

// Cars that come in at speed would be strung out along so much of the road.
constexpr int kTilesOfEntry = 3;

int along_edge(Side side, TilePos pos) { return has(kNorthSouth, side) ? pos.x : pos.y; }

// A road that only runs along the edge leads nowhere.
bool leads_out(const LaneNetwork& network, TilePos pos, Side side) {
  return !network.size().contains(pos + toward(side)) && has(network.ways_at(pos), opposite(side));
}

std::optional<Side> way_out(const LaneNetwork& network, TilePos pos) {
  for (const Side side : kSides)
    if (leads_out(network, pos, side)) return side;
  return std::nullopt;
}

}  // namespace

std::span<const TilePos> gates_at(const City& city, Side side) {
  std::optional<std::vector<TilePos>>& gates = city.region.at(side).gates;
  if (gates) return *gates;
  gates.emplace();
  edge_of(city.streets.size(), side).for_each([&](TilePos pos) {
    if (gates->size() < kMaxGates &&
        (leads_out(city.roads.network, pos, side) || leads_out(city.rails.network, pos, side)))
      gates->push_back(pos);
  });
  return *gates;
}

void forget_the_gates(Region& region) {
  for (Border& border : region.borders) border.gates.reset();
}

std::optional<Access> gate_access(const City& city, TilePos pos) {
  Access access;
  // A kerb along the road is across no median.
  if (const auto side = way_out(city.roads.network, pos)) access.road = Place{pos, *side};
  if (way_out(city.rails.network, pos)) access.track = pos;
  return access.door() ? std::optional(access) : std::nullopt;
}

Place way_in(const City& city, Place place, Ticket driver) {
  const LaneNetwork& network = city.roads.network;
  if (!leads_out(network, place.road, place.kerb)) return place;
  const Side inward = opposite(place.kerb);
  for (int tiles = 1 + stagger(driver, kTilesOfEntry);
       tiles > 0 && has(network.ways_at(place.road), inward); --tiles)
    place.road = place.road + toward(inward);
  return place;
}

BorderMessage crossing_at(const City& city, Side side, TilePos gate) {
  return {.kind = BorderMessage::Kind::Crosses,
          .along = static_cast<std::uint16_t>(along_edge(side, gate)),
          .by_rail = leads_out(city.rails.network, gate, side)};
}

std::optional<TilePos> gate_facing(const City& city, Side side, const BorderMessage& message) {
  const std::span<const TilePos> gates = gates_at(city, side);
  if (gates.empty()) return std::nullopt;
  return std::ranges::min(gates, {}, [&](TilePos gate) {
    return std::pair{leads_out(city.rails.network, gate, side) != message.by_rail,
                     std::abs(along_edge(side, gate) - message.along)};
  });
}

}  // namespace borough::metro
