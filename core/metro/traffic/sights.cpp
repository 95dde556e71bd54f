#include "core/metro/traffic/sights.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "core/world/lay_bys.hpp"

namespace borough::metro {
namespace {

int tile_along(const LaneNetwork& network, Spot spot) {
  return std::clamp(network.distance_to(spot) / kTileLength, 0,
                    static_cast<int>(network.tiles(spot.link).size()) - 1);
}

Aspect aspect_of(const Signal& signal) {
  return static_cast<Aspect>((signal.east_west ? 2 : 0) + (signal.amber ? 1 : 0));
}

}  // namespace

Pose pose_of(const LaneNetwork& network, LinkId link, int lane, const Car& car) {
  const std::span<const TilePos> tiles = network.tiles(link);
  const int along = tile_along(network, {link, car.pos});
  const int depth = network.distance_to({link, car.pos}) - along * kTileLength;
  Pose pose{.tile = tiles[along]};
  pose.step = std::clamp(depth * kStepsPerTile / kTileLength, 0, kStepsPerTile - 1);
  pose.lane = pose.to_lane = lane;
  if (along + 1 < std::ssize(tiles)) {
    pose.to = side_toward(pose.tile, tiles[along + 1]);
  } else {
    const Turn turn = car.turn == Turn::Halt ? Turn::Straight : car.turn;
    pose.to = exit_side(side_of(link), turn);
    if (const LinkId next = network.link_after(link, turn); next != kNoId)
      pose.to_lane = exit_lane(movement_of(side_of(link), lane, turn), network.link(next).lanes);
  }
  if (along > 0) {
    pose.from = side_toward(pose.tile, tiles[along - 1]);
  } else if (car.crossing != Movement::None) {
    pose.from = entry_of(car.crossing);
    pose.lane = lane_of(car.crossing);
  } else {
    pose.from = opposite(pose.to);
  }
  return pose;
}

void for_each_at_kerb(const Traffic& traffic,
                      const std::function<void(const Trip&, const Pose&)>& visit) {
  const LaneNetwork& network = traffic.network;
  std::map<std::pair<LinkId, int>, int> taken;
  for (const int slot : traffic.joining) {
    const Trip& trip = traffic.trips[slot];
    if (trip.kerb == trip.home) continue;
    Pose pose{trip.kerb.road, trip.joins_from, opposite(trip.joins_from)};
    if (const std::optional<Spot> berth = network.berth_at(trip.kerb.road, trip.joins_from)) {
      Car car;
      equip(car, trip);
      int& before = taken[{berth->link, berth->pos}];
      car.pos = std::max<int>(berth->pos - before, car.length);
      before += car.length + kStandingGap / 2;
      pose = pose_of(network, berth->link, 0, car);
    }
    pose.lane = pose.to_lane = kAtKerb;
    visit(trip, pose);
  }
}

void look_at(const Traffic& traffic, TileRect area, StreetLife& life) {
  const LaneNetwork& network = traffic.network;
  for (const LinkId link : network.links_in(area)) {
    for (int lane = 0; lane < network.link(link).lanes; ++lane) {
      for (const Car& car : network.lane(link, lane).cars) {
        const Pose pose = pose_of(network, link, lane, car);
        const Trip& trip = traffic.trips[car.trip];
        if (area.contains(pose.tile))
          life.vehicles.push_back({trip.id, trip.kind, car.siren, pose});
      }
    }
  }
  for_each_at_kerb(traffic, [&](const Trip& trip, const Pose& pose) {
    if (area.contains(pose.tile)) life.vehicles.push_back({trip.id, trip.kind, false, pose});
  });
  for (const Walker& walker : traffic.walkers) {
    if (!area.contains(walker.tile)) continue;
    const auto step = static_cast<std::uint8_t>(walker.ticks * kStepsPerTile / kWalkTicksPerTile);
    life.vehicles.push_back({walker.id,
                             VehicleKind::Walker,
                             false,
                             {walker.tile, walker.from, walker.path.back(), 0, 0, step}});
  }
  network.for_each_junction(area, [&](JunctionId id) {
    const Junction& junction = network.junction(id);
    if (junction.shape.control == Control::Lights)
      life.lights.push_back({junction.pos, aspect_of(junction.signal)});
  });
}

std::vector<TilePos> tiles_ahead(const Traffic& traffic, LinkId link, const Car& car,
                                 std::size_t at_most) {
  const LaneNetwork& network = traffic.network;
  const Trip& trip = traffic.trips[car.trip];
  std::span<const TilePos> stretch =
      network.tiles(link).subspan(tile_along(network, {link, car.pos}));
  std::vector<TilePos> path;
  for (auto next = trip.route.rbegin();; ++next) {
    for (const TilePos pos : stretch) {
      path.push_back(pos);
      const bool is_there =
          next == trip.route.rend() && !trip.calls.empty() && pos == trip.calls.back().place.road;
      if (is_there || path.size() == at_most) return path;
    }
    if (next == trip.route.rend() || end_of(*next) != network.index_of(network.tiles(link).back()))
      return path;
    link = network.link_out(end_of(link), side_of(*next));
    if (link == kNoId) return path;
    stretch = network.tiles(link).subspan(1);
  }
}

}  // namespace borough::metro
