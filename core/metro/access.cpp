#include "core/metro/access.hpp"

#include <algorithm>
#include <utility>

#include "core/metro/city.hpp"

namespace borough::metro {
namespace {

constexpr int kTilesToAStop = 5;
// A road is full when it has a vehicle for so much of each lane.
constexpr int kFullSpacing = 1300;

// On the largest network that passes, and clear of junctions if it can be.
std::optional<Place> beside(const LaneNetwork& network, TilePos centre, int side) {
  const auto [first, last] = footprint(centre, side);
  std::optional<Place> best;
  std::pair best_merit{0, true};
  for (int step = 1; step <= side; ++step) {
    const int along = step % side;
    for (const Place place : {Place{{first.x + along, last.y + 1}, Side::North},
                              Place{{last.x + 1, first.y + along}, Side::West},
                              Place{{first.x + along, first.y - 1}, Side::South},
                              Place{{first.x - 1, first.y + along}, Side::East}}) {
      const std::pair merit{network.extent_at(place.road),
                            network.junction_at(place.road) == kNoId};
      if (merit <= best_merit) continue;
      best = place;
      best_merit = merit;
    }
  }
  return best;
}

// The nearest of those that have most merit, if any has some.
std::optional<TilePos> best_stop(Size size, TilePos centre, auto&& merit_of) {
  constexpr Offset kReach{kTilesToAStop, kTilesToAStop};
  std::optional<TilePos> best;
  std::pair best_merit{0, 0};
  TileRect{centre - kReach, centre + kReach}.clipped_to(size).for_each([&](TilePos pos) {
    if (tiles_between(pos, centre) > kTilesToAStop) return;
    const std::pair<int, int> merit{merit_of(pos), -tiles_between(pos, centre)};
    if (merit <= best_merit) return;
    best = pos;
    best_merit = merit;
  });
  return best;
}

}  // namespace

std::optional<Place> road_access(const City& city, TilePos centre) {
  return beside(city.roads.network, centre,
                std::max<int>(traits(city.base.land.at(centre).id).side, kZoneSide));
}

Access find_access(const City& city, TilePos centre, int side) {
  const LaneNetwork& rails = city.rails.network;
  Access access{.road = beside(city.roads.network, centre, side)};
  access.track = best_stop(rails.size(), centre, [&](TilePos pos) { return rails.extent_at(pos); });
  // The far side of a large building is further from its centre than any stop may be.
  if (const auto platform = access.track ? std::nullopt : beside(rails, centre, side))
    access.track = platform->road;
  access.stop =
      best_stop(rails.size(), centre, [&](TilePos pos) { return line_at(city, pos) ? 1 : 0; });
  if (access.stop) access.line = *line_at(city, *access.stop);
  return access;
}

bool joined_by_road(const City& city, const Access& from, const Access& to) {
  return from.road && to.road && city.roads.network.joins(from.road->road, to.road->road);
}

bool joined_by_rail(const City& city, const Access& from, const Access& to) {
  return from.track && to.track && city.rails.network.joins(*from.track, *to.track);
}

bool is_full(const LaneNetwork& network, Place place) {
  return std::ranges::any_of(network.berths(place), [&](Spot spot) {
    const Link& link = network.link(spot.link);
    return (link.cars - 1) * kFullSpacing >= link.length * link.lanes;
  });
}

}  // namespace borough::metro
