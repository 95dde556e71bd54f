#include "core/metro/city.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/classic/cycle.hpp"
#include "core/metro/rounds.hpp"
#include "core/metro/traffic/sights.hpp"
#include "core/metro/workforce/troubles.hpp"

namespace borough::metro {
namespace {

// The step of a cycle after which the census of roads is complete.
constexpr int kLastScanPhase = 8;
constexpr int kTilesBarredAhead = 6;
// On the traffic map, for each tile: of a vehicle that passed in this cycle, and of one still
// there.
constexpr int kTrafficPerPass = 6, kTrafficPerVehicle = 8;
constexpr int kHeaviestTraffic = 240;

int extra_upkeep_of(Street street) {
  constexpr std::array kHaltUpkeep{0, 4, 200};
  return spec_of(street.road).upkeep - spec_of(RoadClass::Street).upkeep +
         kHaltUpkeep[static_cast<std::size_t>(street.halt)];
}

// M6.
void map_traffic(City& city) {
  LaneNetwork& network = city.roads.network;
  classic::FineLayer& map = city.base.maps.traffic;
  classic::Layer<int, classic::FineLayer::kBlockSide> measured(network.size());
  network.for_each_junction(whole(network.size()), [&](JunctionId junction) {
    for (const Side side : kSides) {
      Link& link = network.link(link_into(junction, side));
      if (link.reverse == kNoId) continue;
      const std::span<const TilePos> tiles = network.tiles(link_into(junction, side)).subspan(1);
      const int load = std::exchange(link.measures.passed, 0) * kTrafficPerPass +
                       link.cars * kTrafficPerVehicle / static_cast<int>(tiles.size());
      for (const TilePos pos : tiles) measured.at(pos) += std::min(load, kHeaviestTraffic);
    }
  });
  std::ranges::transform(map.cells(), measured.cells(), map.cells().begin(), [](int old, int now) {
    return static_cast<std::uint8_t>((3 * old + std::min(now, kHeaviestTraffic)) / 4);
  });
  // The trains' counts are not used, and must not grow for ever.
  LaneNetwork& tracks = city.rails.network;
  for (LinkId link = 0; link < tracks.link_capacity(); ++link)
    tracks.link(link).measures.passed = 0;
}

void bar_level_crossings(City& city) {
  const auto bar = [&](TilePos pos) {
    if (traits(city.base.land.near(pos).id).road != 0) bar_crossing(city.roads, pos);
  };
  for_each_car(city.rails, [&](LinkId link, int lane, const Car& train) {
    const Pose pose = pose_of(city.rails.network, link, lane, train);
    bar(pose.tile + toward(pose.from));
    for (const TilePos pos : tiles_ahead(city.rails, link, train, kTilesBarredAhead)) bar(pos);
  });
}

void hear_events(City& city) {
  for (const TripEvent& event : city.roads.events) {
    hear_of_responder(city, event);
    hear_of_carrier(city, city.transit.buses, event);
    hear_of_traveller(city, event);
  }
  for (const TripEvent& event : city.rails.events)
    hear_of_carrier(city, city.transit.trains, event);
  city.roads.events.clear();
  city.rails.events.clear();
}

}  // namespace

City::City(classic::City classic_city, StreetLayer layer)
    : base(std::move(classic_city)),
      streets(std::move(layer)),
      roads(Network::Road, base.land.map(), streets),
      rails(Network::Rail, base.land.map(), streets),
      workforce(streets.size()) {
  base.agents = this;
  base.land.log_changes_of_ways();
  whole(streets.size()).for_each([this](TilePos pos) {
    const Street street = Street::from(std::exchange(streets[{pos.x, pos.y}], 0));
    if (street != Street{}) set_street(*this, pos, street);
  });
}

void City::move_agents() {
  follow_changes(*this);
  run_workforce(*this);
  make_rounds(*this);
  run_dispatch(*this);
  run_transit(*this);
  bar_level_crossings(*this);
  run_tick(roads);
  run_tick(rails);
  hear_events(*this);
  if (roads.now % kTicksPerCycle == 0) map_traffic(*this);
  if (roads.now % kTicksBetweenCounts == kTickOfTheCount) jams.count(roads);
}

void City::tick() {
  move_agents();
  if (roads.now % kTicksPerStep != 0) return;
  const bool ends_scan = base.time.step % classic::kPhases == kLastScanPhase;
  classic::run_step(base);
  if (ends_scan) base.census.roads = std::max(base.census.roads + extra_upkeep / 2, 0);
}

classic::Outlook City::outlook(TilePos centre) const { return outlook_of(workforce, centre); }

classic::NextDoor City::next_door() const {
  return {region.jobs_next_door(), region.workers_next_door()};
}

void warn(City& city, std::string_view subject, std::string_view text, TilePos where) {
  std::erase_if(city.warnings, [&](const Notice& unread) { return unread.subject == subject; });
  city.warnings.push_back({NoticeKind::Warning, std::string(subject), std::string(text),
                           classic::month_at(city.base.time.clock), where});
}

void set_street(City& city, TilePos pos, Street street) {
  if (traits(city.base.land.at(pos).id).road == 0) street = {};
  const Street before = street_at(city.streets, pos);
  city.streets[{pos.x, pos.y}] = street.byte();
  city.extra_upkeep += extra_upkeep_of(street) - extra_upkeep_of(before);
  if (street.halt == BusHalt::None) {
    city.transit.halts.erase(pos);
  } else {
    city.transit.halts.insert(pos);
  }
}

void follow_changes(City& city, std::vector<TilePos> restyled) {
  for (const TilePos pos : city.base.land.take_changes_of_ways()) {
    set_street(city, pos, street_at(city.streets, pos));
    restyled.push_back(pos);
  }
  if (restyled.empty()) return;
  mend(city.roads, city.base.land.map(), city.streets, restyled);
  mend(city.rails, city.base.land.map(), city.streets, restyled);
  city.jams.note_roadworks(restyled, city.roads.now);
  city.transit.lines.reset();
  forget_the_ways(city.workforce);
  forget_the_gates(city.region);
}

}  // namespace borough::metro
