#include "core/metro/access.hpp"

#include <algorithm>

#include "core/metro/city.hpp"

namespace borough::metro {
namespace {

constexpr int kTilesToAStop = 5;
// A road is full when it has a vehicle for so much of each lane.
constexpr int kFullSpacing = 1300;

std::optional<Place> beside(const LaneNetwork& network, TilePos centre, int side) {
  const auto [first, last] = footprint(centre, side);
  std::optional<Place> at_junction;
  for (int step = 1; step <= side; ++step) {
    const int along = step % side;
    for (const Place place : {Place{{first.x + along, last.y + 1}, Side::North},
                              Place{{last.x + 1, first.y + along}, Side::West},
                              Place{{first.x + along, first.y - 1}, Side::South},
                              Place{{first.x - 1, first.y + along}, Side::East}}) {
      if (network.ways_at(place.road) == 0) continue;
      if (network.junction_at(place.road) == kNoId) return place;
      at_junction = place;
    }
  }
  return at_junction;
}

std::optional<TilePos> nearest_stop(Size size, TilePos centre, auto&& is_stop) {
  constexpr Offset kReach{kTilesToAStop, kTilesToAStop};
  std::optional<TilePos> nearest;
  int least = kTilesToAStop + 1;
  TileRect{centre - kReach, centre + kReach}.clipped_to(size).for_each([&](TilePos pos) {
    if (tiles_between(pos, centre) >= least || !is_stop(pos)) return;
    least = tiles_between(pos, centre);
    nearest = pos;
  });
  return nearest;
}

}  // namespace

std::optional<Place> road_access(const City& city, TilePos centre) {
  return beside(city.roads.network, centre,
                std::max<int>(traits(city.base.land.at(centre).id).side, kZoneSide));
}

Access find_access(const City& city, TilePos centre, int side) {
  const LaneNetwork& rails = city.rails.network;
  Access access{.road = beside(city.roads.network, centre, side)};
  if (const std::optional<Place> platform = beside(rails, centre, side)) {
    access.track = platform->road;
  } else {
    access.track =
        nearest_stop(rails.size(), centre, [&](TilePos pos) { return rails.ways_at(pos) != 0; });
  }
  access.stop = nearest_stop(rails.size(), centre,
                             [&](TilePos pos) { return line_at(city, pos).has_value(); });
  if (access.stop) access.line = *line_at(city, *access.stop);
  return access;
}

bool is_full(const LaneNetwork& network, Place place) {
  return std::ranges::any_of(network.berths(place), [&](Spot spot) {
    const Link& link = network.link(spot.link);
    return (link.cars - 1) * kFullSpacing >= link.length * link.lanes;
  });
}

}  // namespace borough::metro
