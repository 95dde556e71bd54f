#include <algorithm>

#include "core/metro/traffic/rules.hpp"
#include "core/metro/traffic/sights.hpp"

namespace borough::metro {
namespace {

// A vehicle whose link is being laid afresh, and where it was on the ground.
struct Lifted {
  Car car;
  Pose pose;
  int depth;
};

// Those that were let into a junction have to ask again, since what lies beyond may be gone.
void withdraw_clearances(LaneNetwork& network, LinkId link) {
  for (int lane = 0; lane < network.link(link).lanes; ++lane) {
    for (Car& car : network.lane(link, lane).cars) {
      if (!car.cleared) break;
      const LaneRef beyond = lane_beyond(network, {link, lane}, car.turn);
      network.lane(beyond.link, beyond.lane).promised -= car.footprint();
      Junction& ahead = network.junction(end_of(link));
      const Movement movement = movement_of(side_of(link), lane, car.turn);
      release(ahead, movement, uses_bay(ahead, movement));
      car.cleared = false;
    }
  }
}

void lift(LaneNetwork& network, LinkId link, std::vector<Lifted>& lifted) {
  const JunctionId behind = network.start_of(link);
  for (int lane = 0; lane < network.link(link).lanes; ++lane) {
    for (Car car : network.lane(link, lane).cars) {
      const Pose pose = pose_of(network, link, lane, car);
      if (car.crossing != Movement::None) {
        release(network.junction(behind), car.crossing, is_in_bay(network.junction(behind), car));
        if (car.rear() + 2 * network.junction(behind).reach() < 0)
          network.lane(link_into(behind, entry_of(car.crossing)), lane_of(car.crossing)).overhang =
              0;
        car.crossing = Movement::None;
      }
      lifted.push_back({car, pose, network.distance_to({link, car.pos}) % kTileLength});
    }
  }
}

// The tails that still hang over the end of a new link.
void restore_overhangs(LaneNetwork& network, JunctionId id) {
  for (const Side side : kSides) {
    const LinkId out = network.link_out(id, side);
    if (out == kNoId) continue;
    for (const Lane& lane : network.lanes(out))
      for (const Car& car : lane.cars)
        if (car.crossing != Movement::None) note_overhang(network, out, car);
  }
}

std::optional<Spot> same_spot(const LaneNetwork& network, const Lifted& lifted) {
  const Pose& pose = lifted.pose;
  if (network.junction_at(pose.tile) != kNoId && lifted.depth > kTileLength / 2)
    return network.spot_at(pose.tile + toward(pose.to), opposite(pose.to),
                           lifted.depth - kTileLength);
  return network.spot_at(pose.tile, pose.from, lifted.depth);
}

// Where it was, if it still fits there. Otherwise it pulls in to the kerb and joins again, or goes
// home if its road is gone.
void put_back(Traffic& traffic, const Lifted& lifted) {
  LaneNetwork& network = traffic.network;
  Car car = lifted.car;
  Trip& trip = traffic.trips[car.trip];
  trip.entered = -1;
  // It has made its call, and is not to make it again.
  if (car.parked) {
    trip.calls.pop_back();
    trip.outbound = car.parked = false;
    equip(car, trip);
  }
  if (const std::optional<Spot> spot = same_spot(network, lifted)) {
    const Link& link = network.link(spot->link);
    const int lane = std::min<int>(lifted.pose.lane, link.lanes - 1);
    car.pos = spot->pos;
    const std::optional<int> gap = car.rear() >= 0 && car.pos <= link.length
                                       ? find_gap(link, network.lane(spot->link, lane), car, 0)
                                       : std::nullopt;
    if (gap) {
      aim(traffic, spot->link, car);
      insert_car(traffic, {spot->link, lane}, *gap, car);
      return;
    }
  }
  wait_at_kerb(traffic, car.trip, lifted.pose.tile, lifted.pose.from);
}

}  // namespace

void mend(Traffic& traffic, const TileMap& map, const StreetLayer& streets,
          std::span<const TilePos> changed) {
  LaneNetwork& network = traffic.network;
  const LaneNetwork::Change change = network.survey(map, streets, changed);
  std::vector<TilePos> ends;
  for (const LinkId link : change.links) {
    if (!ends.empty() && ends.back() == network.tiles(link).back()) continue;
    ends.push_back(network.tiles(link).back());
    for (const Side side : kSides) withdraw_clearances(network, link_into(end_of(link), side));
  }
  std::vector<Lifted> lifted;
  for (const LinkId link : change.links) lift(network, link, lifted);

  network.mend(change);
  for (const auto& [pos, shape] : change.shapes) let_sleep(traffic, network.index_of(pos));
  for (const TilePos end : ends) {
    const JunctionId id = network.junction_at(end);
    if (id == kNoId) {
      let_sleep(traffic, network.index_of(end));
    } else {
      restore_overhangs(network, id);
    }
  }
  for (const Lifted& vehicle : lifted) put_back(traffic, vehicle);
}

}  // namespace borough::metro
