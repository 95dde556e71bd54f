#include "core/classic/hazards.hpp"

#include <algorithm>

#include "core/classic/movers/explosions.hpp"

namespace borough::classic {
namespace {

constexpr int kSpreadOdds = 8;
constexpr int kFloodRecedeOdds = 16;
constexpr int kRadiationDecayOdds = 4096;
constexpr int kGrowthLostWhenStruck = 20;

// C60.
void strike(City& city, TilePos centre) {
  city.maps.growth.at(centre) -= kGrowthLostWhenStruck;
  const int side = std::max<int>(traits(city.land.at(centre).id).side, 3);
  footprint(centre, side).for_each([&](TilePos pos) {
    const Tile part = city.land.near(pos);
    if (traits(part.id).developed) city.land.set(pos, part.with(kBulldozable));
  });
}

void strike_and_perhaps_explode(City& city, TilePos pos, TileId explodes_above) {
  const Tile tile = city.land.at(pos);
  if (!tile.has(kCentre)) return;
  strike(city, pos);
  if (tile.id > explodes_above) explode(city, pos);
}

int burn_out_odds(int coverage) {
  if (coverage > 100) return 2;
  if (coverage > 20) return 3;
  return coverage > 0 ? 4 : 11;
}

void visit_fire(City& city, TilePos pos) {
  ++city.counting.fires;
  if (!city.random.one_in(4)) return;
  for (const Side side : kSides) {
    const TilePos next = pos + toward(side);
    if (!city.land.near(next).has(kBurns) || !city.random.one_in(kSpreadOdds)) continue;
    strike_and_perhaps_explode(city, next, tiles::kFirstIndustrial);
    city.land.set(next, spreading_fire(city.random));
  }
  const bool is_uncovered = city.agents != nullptr && city.agents->leaves_to_engines(pos);
  if (city.random.one_in(burn_out_odds(is_uncovered ? 0 : city.maps.fire.at(pos))))
    city.land.set(pos, new_rubble(city.random));
}

void visit_flood(City& city, TilePos pos) {
  constexpr TileRange kWashedAway{tiles::kParks.last, tiles::kRubble.last};
  if (city.flood_timer == 0) {
    if (city.random.one_in(kFloodRecedeOdds)) city.land.set(pos, fresh(tiles::kDirt));
    return;
  }
  for (const Side side : kSides) {
    const TilePos next = pos + toward(side);
    if (!city.land.contains(next)) continue;
    const Tile tile = city.land.at(next);
    const bool floods =
        tile.has(kBurns) || tile.is_bare(tiles::kDirt) || kWashedAway.contains(tile.id);
    if (!floods || !city.random.one_in(kSpreadOdds)) continue;
    if (tile.has(kCentre)) strike(city, next);
    city.land.set(next, fresh(tiles::kFlood.first + city.random.below(3)));
  }
}

bool lies_in_water(TileId id) {
  constexpr std::array kPieces{tiles::kOpenSpanEastWest,     tiles::kOpenSpanNorthSouth,
                               tiles::kSunkenWireNorthSouth, tiles::kSunkenWireEastWest,
                               tiles::kSunkenRailEastWest,   tiles::kSunkenRailNorthSouth};
  return std::ranges::find(kPieces, id) != kPieces.end();
}

}  // namespace

Tile new_rubble(Random& random) {
  return fresh(tiles::kRubble.first + random.below(tiles::kRubble.count()));
}
Tile spreading_fire(Random& random) { return fresh(tiles::kFire.first + random.below(4)); }
Tile fresh_fire(Random& random) {
  return fresh(tiles::kFire.first + random.below(tiles::kFire.count()));
}

void visit_hazard(City& city, TilePos pos) {
  const TileId id = city.land.at(pos).id;
  if (tiles::kFire.contains(id)) {
    visit_fire(city, pos);
  } else if (tiles::kFlood.contains(id)) {
    visit_flood(city, pos);
  } else if (city.random.one_in(kRadiationDecayOdds)) {
    city.land.set(pos, fresh(tiles::kDirt));
  }
}

void wreck(City& city, TilePos pos) {
  constexpr TileRange kSinks{tiles::kRoads.first, tiles::kRoads.last - 1};
  const Tile tile = city.land.near(pos);
  if (tile.id < tiles::kWoods.first) return;
  if (!tile.has(kBurns)) {
    if (kSinks.contains(tile.id)) city.land.set(pos, fresh(tiles::kWater));
    return;
  }
  strike_and_perhaps_explode(city, pos, tiles::kFirstResidential);
  city.land.set(pos, fresh(lies_in_water(tile.id) ? tiles::kWater : tiles::kDebris.first));
}

}  // namespace borough::classic
