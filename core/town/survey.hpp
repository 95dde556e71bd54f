#pragma once

#include "core/town/town.hpp"

// What follows from the map and the tax rate.
namespace borough::town {

// T11. It sets the powered flags, and must follow every change to the map.
void share_out_power(TileMap& map);

bool has_road(const TileMap& map, TilePos pos);
bool has_park_in_reach(const TileMap& map, TilePos pos);
// T12.
int smoke_at(const TileMap& map, TilePos pos);
// T14.
int land_value_at(const TileMap& map, TilePos pos);

struct Survey {
  ByZone zones{}, levels{};
  int roads = 0, parks = 0, plants = 0;
  int dark_zones = 0;
  int homes_in_smoke = 0;
  int happiness = kBaseHappiness;

  // T9.
  int people() const { return kPeoplePerLevel * levels[index_of(Zone::Residential)]; }
  int shop_jobs() const { return kShopJobsPerLevel * levels[index_of(Zone::Commercial)]; }
  int workshop_jobs() const { return kWorkshopJobsPerLevel * levels[index_of(Zone::Industrial)]; }
  int jobs() const { return shop_jobs() + workshop_jobs(); }

  // T10, in people or jobs that are wanted.
  int demand(Zone zone) const;
  // T15.
  Money income(int tax) const;
  Money upkeep() const;
  // T19, as an index into kRanks.
  std::size_t rank() const;
};

Survey survey_of(const Town& town);

}  // namespace borough::town
