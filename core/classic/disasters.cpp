#include "core/classic/disasters.hpp"

#include <algorithm>

#include "core/classic/hazards.hpp"
#include "core/classic/movers/aircraft.hpp"
#include "core/classic/movers/explosions.hpp"
#include "core/classic/movers/rampages.hpp"

namespace borough::classic {
namespace {

constexpr ByLevel<int> kDisasterOdds{481, 241, 61};
constexpr int kPollutionForMonster = 60;
constexpr int kSearchTries = 300;
constexpr int kFloodCycles = 30;

TilePos random_tile(City& city) { return city.random.tile_in(whole(city.land.size())); }

TilePos random_inland_tile(City& city) {
  const auto [width, height] = city.land.size();
  return city.random.tile_in({{10, 5}, {width - 10, height - 5}});
}

// C55.
bool start_fire(City& city, int tries, TileRange kindling, TileFlags needed) {
  for (int attempt = 0; attempt < tries; ++attempt) {
    const TilePos pos = random_tile(city);
    const Tile tile = city.land.at(pos);
    if (!kindling.contains(tile.id) || !tile.has(needed) || tile.has(kCentre)) continue;
    city.land.set(pos, fresh_fire(city.random));
    report(city, Subject::Fire, pos);
    return true;
  }
  return false;
}

// C57.
bool start_flood(City& city) {
  for (int attempt = 0; attempt < kSearchTries; ++attempt) {
    const TilePos shore = random_tile(city);
    if (!tiles::kShores.contains(city.land.at(shore).id)) continue;
    for (const Side side : kSides) {
      const TilePos pos = shore + toward(side);
      if (!city.land.contains(pos)) continue;
      const Tile tile = city.land.at(pos);
      if (!tile.is_bare(tiles::kDirt) && !tile.has(kBurns | kBulldozable)) continue;
      city.land.set(pos, fresh(tiles::kFlood.first));
      city.flood_timer = kFloodCycles;
      report(city, Subject::Flood, pos);
      return true;
    }
  }
  return false;
}

// C58.
void quake(City& city) {
  report(city, Subject::Earthquake, city.maps.centre);
  const int tries = city.random.between(300, 1000);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const TilePos pos = random_tile(city);
    const Tile tile = city.land.at(pos);
    if (!tiles::kBuildings.contains(tile.id) || tile.has(kCentre)) continue;
    city.land.set(pos, attempt % 4 == 0 ? fresh_fire(city.random) : new_rubble(city.random));
  }
}

bool summon_monster(City& city) {
  bool found_water = city.movers.monster.has_value();
  for (int attempt = 0; attempt < kSearchTries && !found_water; ++attempt)
    found_water = city.land.at(random_inland_tile(city)).id == tiles::kWater;
  if (found_water) wake_monster(city);
  return found_water;
}

bool melt_down_first_plant(City& city) {
  const TileMap& map = city.land.map();
  const auto plant = std::ranges::find(map.ids(), tiles::kNuclearPlant);
  if (plant == map.ids().end()) return false;
  melt_down(city, map.pos_of(static_cast<int>(plant - map.ids().begin())));
  return true;
}

void roll_for_disaster(City& city) {
  using enum Disaster;
  constexpr std::array kNinths{Fire,    Fire,       Flood,   Flood,  PlaneCrash,
                               Tornado, Earthquake, Monster, Monster};
  if (!city.random.one_in(kDisasterOdds[city.settings.level])) return;
  const Disaster disaster = kNinths[city.random.below(kNinths.size())];
  if (disaster == Fire) {
    start_fire(city, 1, tiles::range(250, 825), 0);
  } else if (disaster != Monster || city.maps.averages.pollution > kPollutionForMonster) {
    unleash(city, disaster);
  }
}

}  // namespace

void run_disasters(City& city) {
  if (city.flood_timer > 0) --city.flood_timer;
  run_timed_disaster(city);
  if (city.settings.accidents_happen()) roll_for_disaster(city);
}

bool unleash(City& city, Disaster disaster) {
  switch (disaster) {
    case Disaster::Fire: return start_fire(city, 40, tiles::range(22, 825), kBurns);
    case Disaster::Flood: return start_flood(city);
    case Disaster::Monster: return summon_monster(city);
    case Disaster::Meltdown: return melt_down_first_plant(city);
    case Disaster::PlaneCrash: crash_plane(city, random_inland_tile(city)); break;
    case Disaster::Tornado: raise_tornado(city); break;
    case Disaster::Earthquake: quake(city); break;
    case Disaster::FireBomb: explode(city, random_tile(city)); break;
  }
  return true;
}

void melt_down(City& city, TilePos plant) {
  report(city, Subject::Meltdown, plant);
  for (const Offset corner : {Offset{-1, -1}, Offset{-1, 2}, Offset{2, -1}, Offset{2, 2}})
    explode(city, plant + corner);
  footprint(plant, 4).for_each(
      [&](TilePos pos) { city.land.set(pos, spreading_fire(city.random)); });
  for (int attempt = 0; attempt < 200; ++attempt) {
    const TilePos pos = city.random.tile_in({plant - Offset{20, 15}, plant + Offset{20, 15}});
    const Tile tile = city.land.near(pos);
    if (!tile.has(kCentre) && (tile.has(kBurns) || tile.is_bare(tiles::kDirt)))
      city.land.set(pos, fresh(tiles::kRadiation.first));
  }
}

}  // namespace borough::classic
