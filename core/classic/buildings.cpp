#include "core/classic/buildings.hpp"

#include "core/classic/disasters.hpp"
#include "core/classic/movers/aircraft.hpp"
#include "core/classic/movers/ship.hpp"
#include "core/classic/zones.hpp"

namespace borough::classic {
namespace {

constexpr ByLevel<int> kMeltdownOdds{30'001, 20'001, 10'001};
constexpr int kResidentsPerHospital = 256;
constexpr int kClosureOdds = 21;
constexpr int kTicksBetweenMatches = 32;
constexpr int kTicksPerMatch = 8;

void for_each_part(TilePos centre, TileId building, auto&& visit) {
  footprint(centre, traits(building).side).for_each([&](TilePos pos) {
    visit(pos, part_of(building, {pos.x - centre.x, pos.y - centre.y}));
  });
}

void set_in_motion(Land& land, TilePos centre, TileId building, Offset part) {
  land.set(centre + part, fresh(first_frame_of(part_of(building, part))));
}

bool is_repair_due(Building building, std::int64_t clock) {
  if (clock % 8 != 0) return false;
  switch (building) {
    case Building::None:
    case Building::FullStadium: return false;
    case Building::Hospital:
    case Building::Church:
    case Building::Stadium:
    case Building::Seaport: return clock % 16 == 0;
    default: return true;
  }
}

void repair(Land& land, TilePos centre) {
  constexpr TileRange kRuins{tiles::kRubble.first, tiles::kFire.last};
  for_each_part(centre, land.at(centre).id, [&](TilePos pos, TileId part) {
    const Tile present = land.near(pos);
    if ((present.flags & (kCentre | kAnimated)) == 0 && !kRuins.contains(present.id))
      land.set(pos, fresh(part));
  });
}

void staff_station(City& city, TilePos centre, const Site& site, Service service,
                   CoarseLayer& stations) {
  const bool has_road = site.access != Routes::kNowhere;
  const int effect = city.budget.effects[service] / (site.powered ? 1 : 2) / (has_road ? 1 : 2);
  stations.at(has_road ? city.land.routes().pos_of(site.access) : centre) += effect;
}

void close_if_surplus(City& city, TilePos centre, Supply supply) {
  if (supply == Supply::Surplus && city.random.one_in(kClosureOdds))
    rebuild(city.land, centre, tiles::kEmptyResidential);
}

void run_stadium(City& city, TilePos centre, Building state) {
  const std::int64_t fixture = city.time.clock + centre.x + centre.y;
  if (state == Building::FullStadium) {
    if (fixture % kTicksPerMatch == 0) write_building(city.land, centre, tiles::kStadium);
  } else if (fixture % kTicksBetweenMatches == 0 && city.land.at(centre).has(kPowered)) {
    write_building(city.land, centre, tiles::kFullStadium);
    for (const Offset pitch : {Offset{1, 0}, Offset{1, 1}})
      set_in_motion(city.land, centre, tiles::kFullStadium, pitch);
  }
}

void run_airport(City& city, TilePos centre) {
  const TilePos radar = centre + traits(tiles::kRadarPart).from_centre();
  if (!city.land.at(centre).has(kPowered)) {
    city.land.set(radar, fresh(tiles::kRadarPart));
    return;
  }
  if (const Tile still = city.land.near(radar); still.id == tiles::kRadarPart)
    city.land.set(radar, still.with(kAnimated));
  if (city.random.one_in(6)) {
    launch_plane(city, centre);
  } else if (city.random.one_in(13)) {
    launch_helicopter(city, centre);
  }
}

}  // namespace

void write_building(Land& land, TilePos centre, TileId building) {
  for_each_part(centre, building, [&](TilePos pos, TileId part) { land.set(pos, fresh(part)); });
}

void count_building(City& city, TilePos centre, const Site& site) {
  const Building building = site.building;
  ++city.counting.buildings[building];
  if (building == Building::CoalPlant || building == Building::NuclearPlant) {
    city.plants.push_back(centre);
  } else if (building == Building::PoliceStation) {
    staff_station(city, centre, site, Service::Police, city.maps.police_stations);
  } else if (building == Building::FireStation) {
    staff_station(city, centre, site, Service::Fire, city.maps.fire_stations);
  }
}

void visit_building(City& city, TilePos centre, const Site& site) {
  const Building building = site.building;
  if (building == Building::NuclearPlant && city.settings.accidents_happen() &&
      city.random.one_in(kMeltdownOdds[city.settings.level])) {
    melt_down(city, centre);
    return;
  }
  if (is_repair_due(building, city.time.clock)) repair(city.land, centre);
  count_building(city, centre, site);
  switch (building) {
    case Building::Hospital:
      if (!city.agents) close_if_surplus(city, centre, city.hospitals);
      break;
    case Building::Church: close_if_surplus(city, centre, city.churches); break;
    case Building::Stadium:
    case Building::FullStadium: run_stadium(city, centre, building); break;
    case Building::Airport: run_airport(city, centre); break;
    case Building::Seaport:
      if (city.land.at(centre).has(kPowered)) launch_ship(city);
      break;
    case Building::CoalPlant:
      for (const Offset stack : {Offset{1, -1}, Offset{2, -1}, Offset{1, 0}, Offset{2, 0}})
        set_in_motion(city.land, centre, tiles::kCoalPlant, stack);
      break;
    default: break;
  }
}

void review_hospitals_and_churches(City& city) {
  const int wanted = city.census.residential() / kResidentsPerHospital;
  const auto supply_of = [&](Building building) {
    const int present = city.census.buildings[building];
    if (present == wanted) return Supply::Enough;
    return present < wanted ? Supply::Shortage : Supply::Surplus;
  };
  city.hospitals = supply_of(Building::Hospital);
  city.churches = supply_of(Building::Church);
}

void found_hospital_or_church(City& city, TilePos centre) {
  if (city.hospitals == Supply::Shortage) {
    rebuild(city.land, centre, tiles::kHospital);
    city.hospitals = Supply::Enough;
  } else if (city.churches == Supply::Shortage) {
    rebuild(city.land, centre, tiles::kChurch);
    city.churches = Supply::Enough;
  }
}

}  // namespace borough::classic
