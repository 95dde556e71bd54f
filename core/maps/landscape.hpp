#pragma once

#include <initializer_list>

#include "core/world/terrain.hpp"

// Water and woods where a plan wants them, with the generator's own brushes and shapes.
namespace borough::maps {

// An ellipse with a ragged edge.
struct Patch {
  TilePos middle;
  int reach_x, reach_y;
};

class Landscape {
 public:
  Landscape& river(Brush brush, std::initializer_list<TilePos> course);
  Landscape& lake(Patch patch);
  TileMap with_shores();

 private:
  TileMap map_{Size{120, 100}};
};

// On whatever is still bare: thickly around the patches, and here and there elsewhere.
void plant_woods(TileMap& map, std::initializer_list<Patch> woods);

}  // namespace borough::maps
