#include "core/world/small_terrain.hpp"

#include <algorithm>

#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"

namespace borough {
namespace {

// It keeps to one side, so that most of the land is in one piece.
void lay_river(TileMap& map, Random& random) {
  constexpr int kFurthestFromEdge = 3;
  const bool east_west = random.one_in(2);
  const bool far_side = random.one_in(2);
  int bank = random.between(0, kFurthestFromEdge);
  for (int along = 0; along < kSmallMapSize.width; ++along) {
    for (const int from_edge : {bank, bank + 1}) {
      const int across = far_side ? kSmallMapSize.height - 1 - from_edge : from_edge;
      map.set(east_west ? TilePos{along, across} : TilePos{across, along}, fresh(tiles::kWater));
    }
    if (along % 2 == 1) bank = std::clamp(bank + random.between(-1, 1), 0, kFurthestFromEdge);
  }
}

void cover_grass(TileMap& map, TilePos pos, TileId with) {
  if (map.contains(pos) && map.at(pos).id == tiles::kDirt) map.set(pos, fresh(with));
}

void fill_pond(TileMap& map, Random& random) {
  const TilePos corner =
      random.tile_in({{1, 1}, {kSmallMapSize.width - 3, kSmallMapSize.height - 3}});
  TileRect{corner, corner + Offset{1, 1}}.for_each(
      [&](TilePos pos) { cover_grass(map, pos, tiles::kWater); });
}

void plant_copse(TileMap& map, Random& random) {
  TilePos pos = random.tile_in(whole(kSmallMapSize));
  for (int steps = random.between(6, 12); steps > 0; --steps) {
    cover_grass(map, pos, tiles::kForest);
    pos = pos + toward(kSides[random.below(kSides.size())]);
  }
}

}  // namespace

TileMap small_terrain(std::uint32_t seed) {
  constexpr int kCopses = 7;
  Random random(seed);
  TileMap map(kSmallMapSize);
  lay_river(map, random);
  fill_pond(map, random);
  for (int copse = 0; copse < kCopses; ++copse) plant_copse(map, random);
  return map;
}

}  // namespace borough
