#include "core/classic/zones.hpp"

#include <algorithm>

#include "core/classic/buildings.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {
namespace {

constexpr int kUnpoweredScore = -500;
constexpr int kScoreMargin = 350;
constexpr int kGrowthPerLevel = 32;
constexpr int kGrowthPerHouse = 4;

int desirability(const Maps& maps, TilePos pos) {
  return maps.land_value.at(pos) - maps.pollution.at(pos);
}

int value_class_at(const Maps& maps, TilePos pos) {
  constexpr std::array kThresholds{30, 80, 150};
  return static_cast<int>(std::ranges::upper_bound(kThresholds, desirability(maps, pos)) -
                          kThresholds.begin());
}

int level_at(const Land& land, TilePos centre) { return traits(land.at(centre).id).level; }

void change_level(City& city, TilePos centre, Zone zone, int by) {
  const int value_class =
      zone == Zone::Industrial ? city.random.below(2) : value_class_at(city.maps, centre);
  rebuild(city.land, centre, zone_centre(zone, level_at(city.land, centre) + by, value_class));
  city.maps.growth.at(centre) += by * kGrowthPerLevel;
}

// 0 for a lot that is not free.
int rate_lot(const Land& land, TilePos lot) {
  if (!land.contains(lot)) return 0;
  const TileId id = land.at(lot).id;
  if (id != tiles::kDirt && traits(id).centre != tiles::kEmptyResidential) return 0;
  return 1 + static_cast<int>(std::ranges::count_if(kSides, [&](Side side) {
           const Tile neighbour = land.near(lot + toward(side));
           return neighbour.id < tiles::kRoads.last && !neighbour.is_bare(tiles::kDirt);
         }));
}

void build_house(City& city, TilePos centre) {
  constexpr std::array<Offset, kHousesPerZone> kLots{
      {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
  city.maps.growth.at(centre) += kGrowthPerHouse;
  TilePos best_lot;
  int best_rating = 0;
  for (const Offset lot : kLots) {
    const int rating = rate_lot(city.land, centre + lot);
    if (rating > best_rating || (rating == best_rating && rating > 0 && city.random.one_in(8))) {
      best_lot = centre + lot;
      best_rating = rating;
    }
  }
  if (best_rating == 0) return;
  const int design = 3 * value_class_at(city.maps, centre) + city.random.below(3);
  city.land.set(best_lot, fresh(tiles::kHouses.first + design));
}

void lose_house(City& city, TilePos centre) {
  city.maps.growth.at(centre) -= kGrowthPerHouse;
  bool lost = false;
  footprint(centre, 3).for_each([&](TilePos lot) {
    if (lost || !tiles::kHouses.contains(city.land.near(lot).id)) return;
    const TileId empty = part_of(tiles::kEmptyResidential, {lot.x - centre.x, lot.y - centre.y});
    city.land.set(lot, fresh(empty).with(kBulldozable));
    lost = true;
  });
}

void break_into_houses(City& city, TilePos centre) {
  city.maps.growth.at(centre) -= kGrowthPerLevel;
  city.land.set(centre, fresh(tiles::kEmptyResidential).with(kBulldozable));
  const TileId first_design = tiles::kHouses.first + value_class_at(city.maps, centre);
  footprint(centre, 3).for_each([&](TilePos lot) {
    if (city.land.near(lot).id != tiles::kEmptyResidential)
      city.land.set(lot, fresh(first_design + city.random.below(3)));
  });
}

void grow_homes(City& city, TilePos centre, int population) {
  if (population == 0 && city.random.one_in(4)) {
    found_hospital_or_church(city, centre);
    return;
  }
  if (city.maps.pollution.at(centre) > kMaxPollutionForHomes) return;
  const int level = level_at(city.land, centre);
  if (level == 0 && population < kHousesPerZone) {
    build_house(city, centre);
  } else if (level == 0 ? city.maps.density.at(centre) > kDensityForApartments
                        : level < top_level(Zone::Residential)) {
    change_level(city, centre, Zone::Residential, +1);
  }
}

void grow(City& city, TilePos centre, Zone zone, int population) {
  if (zone == Zone::Residential) {
    grow_homes(city, centre, population);
    return;
  }
  if (zone == Zone::Commercial &&
      population > city.maps.land_value.at(centre) / kLandValuePerCommercialLevel)
    return;
  if (population < top_level(zone)) change_level(city, centre, zone, +1);
}

}  // namespace

int zone_score(const City& city, TilePos centre, Zone zone) {
  const ByZone<int> local_terms{std::clamp(desirability(city.maps, centre) * 32, 0, 6000) - 3000,
                                city.maps.commerce.at(centre), 0};
  return city.demand.valves[zone] + local_terms[zone];
}

void weigh_prospects(City& city, TilePos centre, const Site& site, ZoneDice dice) {
  const Outlook outlook = city.agents ? city.agents->outlook(centre) : Outlook::Fair;
  const int score = site.powered && outlook != Outlook::Failing
                        ? zone_score(city, centre, site.zone)
                        : kUnpoweredScore;
  const auto is_held_back = [&] {
    if (city.agents) return outlook == Outlook::Stalled;
    return site.zone == Zone::Commercial && dice.travels(site) &&
           !city.land.routes().arrives(dice.trip(site));
  };
  if (score > -kScoreMargin && dice.favours_growth(score) && !is_held_back()) {
    grow(city, centre, site.zone, site.population);
  } else if (score < kScoreMargin && dice.favours_decline(score)) {
    decline(city, centre, site);
  }
}

void decline(City& city, TilePos centre, const Site& site) {
  if (site.population == 0) return;
  if (site.is_empty_lot) {
    lose_house(city, centre);
  } else if (site.zone == Zone::Residential && level_at(city.land, centre) == 1) {
    break_into_houses(city, centre);
  } else {
    change_level(city, centre, site.zone, -1);
  }
}

void rebuild(Land& land, TilePos centre, TileId building) {
  bool blocked = false;
  footprint(centre, 3).for_each([&](TilePos pos) { blocked |= is_hazard(land.near(pos).id); });
  if (blocked) return;
  write_building(land, centre, building);
  land.set(centre, land.at(centre).with(kBulldozable));
}

}  // namespace borough::classic
