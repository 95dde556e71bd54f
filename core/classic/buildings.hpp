#pragma once

#include "core/classic/city.hpp"

// Buildings that are not zones (C24, C26).
namespace borough::classic {

// Every part, over whatever is there.
void write_building(Land& land, TilePos centre, TileId building);

// Enters a building in the census, and in the list of plants or a station map (C39).
void count_building(City& city, TilePos centre, const Site& site);
void visit_building(City& city, TilePos centre, const Site& site);

// C10.
void review_hospitals_and_churches(City& city);
// Rebuilds an empty zone as whichever is short, if either is.
void found_hospital_or_church(City& city, TilePos centre);

}  // namespace borough::classic
