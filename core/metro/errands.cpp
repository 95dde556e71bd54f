#include "core/metro/errands.hpp"

#include <algorithm>
#include <array>

#include "core/classic/zones.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {
namespace {

using classic::Site;

// How far a zone looks for somewhere to go, try after try.
constexpr std::array kSearchReaches{6, 8, 12, 12, 16, 16, 20, 24, 24, 32, 32, 40, 48, 48, 64, 64};

constexpr int kUnloadingTicks = 6;
constexpr int kRefuseOdds = 128, kRefuseCalls = 4, kRefuseTicks = 8;
// A road is full when it has a vehicle for so much of each lane.
constexpr int kFullSpacing = 1300;
constexpr int kBearablePace = 8 * kTimeScale;

// A building in a random column, at or just south of a random row.
std::optional<std::pair<TilePos, Site>> sample_site(const classic::Land& land, TilePos near,
                                                    int reach, Random& dice) {
  const TileRect area =
      TileRect{near - Offset{reach, reach}, near + Offset{reach, reach}}.clipped_to(land.size());
  const TilePos pick = dice.tile_in(area);
  for (int x = std::max(pick.x - 1, 0); x <= std::min(pick.x + 1, land.size().width - 1); ++x) {
    const std::span<const Site> below = land.sites_from({x, pick.y});
    if (!below.empty() && below[0].row <= pick.y + reach / 2 &&
        below[0].kind <= Site::Kind::Building)
      return std::pair{TilePos{x, below[0].row}, below[0]};
  }
  return std::nullopt;
}

bool is_home(const Site& site) {
  return site.kind == Site::Kind::Zone && site.zone == Zone::Residential;
}

bool has_business_with(Zone from, const Site& site) {
  if (site.kind == Site::Kind::Building) return from == Zone::Residential;
  return site.zone != from;
}

std::optional<Errand::Way> way_to(const City& city, const LaneNetwork& network,
                                  std::optional<Place> from, TilePos goal) {
  const std::optional<Place> to = from ? access_to(city, network, goal) : std::nullopt;
  if (!to || network.region_of(from->road) != network.region_of(to->road)) return std::nullopt;
  return Errand::Way{*from, *to};
}

bool is_full(const LaneNetwork& network, Place place) {
  return std::ranges::any_of(network.berths(place), [&](Spot spot) {
    const Link& link = network.link(spot.link);
    return (link.cars - 1) * kFullSpacing >= link.length * link.lanes;
  });
}

void drive(City& city, TilePos centre, const Errand& errand, bool carries_goods) {
  const auto [from, to] = *errand.by_road;
  // Unchecked, slow roads would go on filling, since trips would start faster than they end.
  const int pace = std::max(city.roads.pace / 256, kBearablePace);
  if (is_full(city.roads.network, from) ||
      !city.base.random.chance(kBearablePace * kBearablePace, pace * pace)) {
    ++city.trips_put_off;
    return;
  }
  Trip trip{
      .wealth = traits(city.base.land.at(centre).id).value_class, .home = from, .calls = {{to}}};
  if (carries_goods) {
    trip.kind = VehicleKind::Truck;
    trip.calls = {{to, kUnloadingTicks}, {from}};
  } else if (trip.wealth == 0 && city.base.random.one_in(4)) {
    trip.kind = VehicleKind::Scooter;
  }
  depart(city.roads, std::move(trip));
}

// On foot if it is near, else by train or bus if one serves, else by car.
void set_out(City& city, TilePos centre, const Site& site) {
  const std::optional<Errand> errand = choose_errand(city, centre, site.zone, city.base.random);
  if (!errand) return;
  const bool carries_goods =
      site.zone == Zone::Industrial && errand->by_road &&
      traits(city.base.land.at(errand->goal).id).building == Building::Commercial;
  if (!carries_goods) {
    if (errand->by_road && errand->by_road->from.road == errand->by_road->to.road) {
      ++city.roads.totals.walks;
      return;
    }
    if (errand->by_road && walk(city.roads, errand->by_road->from.road, errand->by_road->to.road))
      return;
    if (errand->by_rail &&
        wait_for_train(city, errand->by_rail->from.road, errand->by_rail->to.road))
      return;
    if (!errand->by_road || wait_for_bus(city, centre, errand->goal)) return;
  }
  drive(city, centre, *errand, carries_goods);
}

// V14: from a factory, round a few homes and back.
void collect_refuse(City& city, TilePos centre) {
  const std::optional<Place> yard = access_to(city, city.roads.network, centre);
  if (!yard || is_full(city.roads.network, *yard)) return;
  Trip round{.kind = VehicleKind::RefuseTruck, .wealth = 0, .home = *yard};
  TilePos last = centre;
  for (const int reach : kSearchReaches) {
    const auto found = sample_site(
        city.base.land, last, round.calls.empty() ? reach : kSearchReaches[0], city.base.random);
    if (!found || !is_home(found->second) || found->first == last ||
        round.calls.size() == kRefuseCalls)
      continue;
    if (const auto way = way_to(city, city.roads.network, yard, found->first)) {
      round.calls.push_back({way->to, kRefuseTicks});
      last = found->first;
    }
  }
  if (round.calls.empty()) return;
  round.calls.push_back({*yard});
  depart(city.roads, std::move(round));
}

void give_turn(City& city, TilePos pos, const Site& site) {
  Random& random = city.base.random;
  if (site.kind == Site::Kind::Hazard && tiles::kFire.contains(city.base.land.at(pos).id))
    report(city, Emergency::Fire, pos);
  if (site.kind != Site::Kind::Zone || site.population == 0) return;
  if (classic::ZoneDice(random.bits()).travels(site)) set_out(city, pos, site);
  if (site.zone == Zone::Industrial && random.one_in(kRefuseOdds)) collect_refuse(city, pos);
  risk_emergencies(city, pos, is_home(site));
}

}  // namespace

std::optional<Place> access_to(const City& city, const LaneNetwork& network, TilePos centre) {
  const int side = std::max<int>(traits(city.base.land.at(centre).id).side, 3);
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

std::optional<Errand> choose_errand(const City& city, TilePos centre, Zone zone, Random& dice) {
  const std::optional<Place> road = access_to(city, city.roads.network, centre);
  const std::optional<Place> rail = access_to(city, city.rails.network, centre);
  if (!road && !rail) return std::nullopt;
  for (const int reach : kSearchReaches) {
    const auto found = sample_site(city.base.land, centre, reach, dice);
    if (!found || !has_business_with(zone, found->second)) continue;
    const Errand errand{found->first, way_to(city, city.roads.network, road, found->first),
                        way_to(city, city.rails.network, rail, found->first)};
    if (errand.by_road || errand.by_rail) return errand;
  }
  return std::nullopt;
}

void send_out_zones(City& city) {
  const classic::Land& land = city.base.land;
  for (auto x = static_cast<int>(city.roads.now % kTicksPerCycle); x < land.size().width;
       x += kTicksPerCycle)
    for (const Site& site : land.sites(x)) give_turn(city, {x, site.row}, site);
}

}  // namespace borough::metro
