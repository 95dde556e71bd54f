#include "tests/core/metro/roads.hpp"

#include "core/metro/traffic/records.hpp"
#include "core/metro/traffic/sights.hpp"

namespace borough::metro {

Roads::Roads() : map({41, 41}), streets({41, 41}), traffic(Network::Road, map, streets) {}

Roads& Roads::lay(TilePos from, TilePos to, RoadClass road) {
  std::vector<TilePos> changed;
  TileRect::spanning(from, to).for_each([&](TilePos pos) {
    const bool keeps_class = map.at(pos).id != tiles::kDirt && from != to &&
                             spec_of(street_at(streets, pos).road).rank > spec_of(road).rank;
    map.set(pos, fresh(tiles::kPlainRoads.first));
    if (!keeps_class) streets[{pos.x, pos.y}] = Street{road}.byte();
    changed.push_back(pos);
  });
  mend(traffic, map, streets, changed);
  return *this;
}

Roads& Roads::cross(RoadClass east_west, RoadClass north_south) {
  return lay({0, 20}, {40, 20}, east_west).lay({20, 0}, {20, 40}, north_south);
}

void Roads::bulldoze(TilePos from, TilePos to) {
  std::vector<TilePos> changed;
  TileRect::spanning(from, to).for_each([&](TilePos pos) {
    map.set(pos, {});
    changed.push_back(pos);
  });
  mend(traffic, map, streets, changed);
}

void Roads::set_control(TilePos pos, Control control) {
  streets[{pos.x, pos.y}] = Street{street_at(streets, pos).road, control}.byte();
  mend(traffic, map, streets, {&pos, 1});
}

std::uint32_t Roads::send(TilePos from, TilePos to, VehicleKind kind) {
  const auto place = [this](TilePos pos) {
    return Place{pos, has(traffic.network.ways_at(pos), Side::East) ? Side::East : Side::North};
  };
  return send({.kind = kind, .home = place(from), .calls = {{place(to)}}});
}

std::uint32_t Roads::send(Trip trip) { return depart(traffic, std::move(trip)).value(); }

std::uint32_t Roads::park(TilePos where, std::uint8_t ticks, TilePos then) {
  const std::uint32_t id = send({.kind = VehicleKind::RefuseTruck,
                                 .home = {where + Offset{-1, 0}, Side::South},
                                 .calls = {{{where, Side::South}, ticks}, {{then, Side::South}}}});
  EXPECT_TRUE(run_until([&] { return see(id) && see(id)->car.parked; }));
  return id;
}

void Roads::run(int ticks) {
  for (; ticks > 0; --ticks) {
    run_tick(traffic);
    for (const TripEvent& event : traffic.events)
      if (event.kind == TripEvent::Kind::Ended) ended[event.vehicle] = traffic.now;
    traffic.events.clear();
    if (const auto fault = audit(traffic)) throw std::logic_error(std::string(*fault));
  }
}

bool Roads::run_until(const std::function<bool()>& done, int ticks) {
  for (; ticks > 0; --ticks) {
    if (done()) return true;
    run(1);
  }
  return false;
}

bool Roads::run_until_over(std::uint32_t id, const std::function<void(const Seen&)>& watch) {
  return run_until([&] {
    if (const auto seen = see(id); seen && watch) watch(*seen);
    return ended.contains(id);
  });
}

std::optional<Roads::Seen> Roads::see(std::uint32_t id) const {
  std::optional<Seen> seen;
  for_each_car(traffic, [&](LinkId link, int lane, const Car& car) {
    if (traffic.trips[car.trip].id == id)
      seen = {link, lane, car, pose_of(traffic.network, link, lane, car)};
  });
  return seen;
}

const Junction& Roads::junction(TilePos pos) const {
  return traffic.network.junction(traffic.network.junction_at(pos));
}

}  // namespace borough::metro
