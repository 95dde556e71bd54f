#include "core/world/terrain.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"

namespace borough {
namespace {

constexpr int kAreaThatCountsAreFor = 12000;
constexpr int kIslandBorder = 5;

// How far in from the brush's square each row starts.
constexpr std::array kLargeBrushInsets{3, 2, 1, 0, 0, 0, 1, 2, 3};
constexpr std::array kSmallBrushInsets{2, 1, 0, 0, 1, 2};

std::span<const int> insets_of(Brush brush) {
  if (brush == Brush::Large) return kLargeBrushInsets;
  return kSmallBrushInsets;
}

int width_of(Brush brush) { return static_cast<int>(insets_of(brush).size()); }

void paint_tile(TileMap& map, TilePos pos, TileId water) {
  if (!map.contains(pos)) return;
  const TileId old = map.at(pos).id;
  if (old == tiles::kChannel || (old == tiles::kWater && water != tiles::kChannel)) return;
  map.set(pos, fresh(water));
}

bool is_wooded(TileId id) { return tiles::kWoods.contains(id); }

Sides sides_where(const TileMap& map, TilePos pos, bool (*holds)(TileId)) {
  Sides sides = 0;
  for (const Side side : kSides)
    if (holds(map.at_or_dirt(pos + toward(side)).id)) sides |= bit_of(side);
  return sides;
}

// Shore and forest edges both come in eight shapes, which face these ways in turn.
constexpr std::array<Sides, 8> kEdgeShapes{
    kEastWest | kSouth, kSouth | kWest, kNorthSouth | kWest, kNorth | kWest,
    kEastWest | kNorth, kNorth | kEast, kNorthSouth | kEast, kEast | kSouth};

std::optional<int> edge_shape(Sides sides) {
  const auto* shape = std::ranges::find(kEdgeShapes, sides);
  if (shape == kEdgeShapes.end()) return std::nullopt;
  return static_cast<int>(shape - kEdgeShapes.begin());
}

TileId shore_for(Sides wet, int variant) {
  if (wet == 0) wet = kNorth;
  if (wet == kNorth || wet == kSouth) wet |= kEastWest;
  if (wet == kEast || wet == kWest) wet |= kNorthSouth;
  const auto shape = edge_shape(wet);
  return shape ? tiles::kShores.first + (2 * *shape + variant) : tiles::kWater;
}

TileId forest_for(Sides wooded, TilePos pos) {
  if (wooded == (kEastWest | kNorthSouth)) return tiles::kForest;
  const auto shape = edge_shape(wooded);
  const int variant = (pos.x + pos.y) % 2 == 0 ? static_cast<int>(kEdgeShapes.size()) : 0;
  return shape ? tiles::kWoods.first + (*shape + variant) : tiles::kDirt;
}

class TerrainMaker {
 public:
  TerrainMaker(Size size, std::uint64_t seed) : size_(size), map_(size), random_(seed) {}

  TileMap make() && {
    if (random_.chance(10, 101)) {
      surround_with_sea();
    } else {
      // A river that coils about can drown most of a small map.
      do run_rivers();
      while (std::ranges::count(map_.ids(), tiles::kDirt) < size_.area() / 2);
      for (int lakes = scaled(random_.between(0, 10)); lakes > 0; --lakes) fill_lake();
    }
    shape_shores(map_, random_);
    for (int walks = scaled(random_.between(50, 150)); walks > 0; --walks)
      plant_along_walk(map_, random_.tile_in(whole(size_)), random_);
    shape_forests(map_);
    return std::move(map_);
  }

 private:
  int scaled(int count) const { return count * size_.area() / kAreaThatCountsAreFor; }

  void surround_with_sea() {
    const TileRect land = inset_by(kIslandBorder);
    whole(size_).for_each([&](TilePos pos) {
      if (!land.contains(pos)) map_.set(pos, fresh(tiles::kWater));
    });
    const int small = width_of(Brush::Small);
    const int large = width_of(Brush::Large);
    for (int x = 0; x <= size_.width - small; x += 2) {
      paint_water(map_, {x, bay_depth(size_.height)}, Brush::Large);
      paint_water(map_, {x, size_.height - large - bay_depth(size_.height)}, Brush::Large);
      paint_water(map_, {x, 0}, Brush::Small);
      paint_water(map_, {x, size_.height - small}, Brush::Small);
    }
    for (int y = 0; y <= size_.height - small; y += 2) {
      paint_water(map_, {bay_depth(size_.width), y}, Brush::Large);
      paint_water(map_, {size_.width - large - bay_depth(size_.width), y}, Brush::Large);
      paint_water(map_, {0, y}, Brush::Small);
      paint_water(map_, {size_.width - small, y}, Brush::Small);
    }
  }

  // On a map under 100 tiles across, bays of the full depth would leave next to no island.
  int bay_depth(int across) {
    const int deepest = std::clamp((across - 28) / 4, 0, 18);
    const int first = random_.between(0, deepest);
    return std::min(first, random_.between(0, deepest));
  }

  void run_rivers() {
    map_ = TileMap(size_);
    const TilePos source = random_.tile_in(
        {{size_.width / 3, size_.height / 3}, {size_.width * 2 / 3, size_.height * 2 / 3}});
    const int heading = random_.below(4);
    run_river(source, heading, Brush::Large);
    run_river(source, heading + 4, Brush::Large);
    run_river(source, random_.below(4), Brush::Small);
  }

  void run_river(TilePos corner, int main_heading, Brush brush) {
    const Offset to_middle{width_of(brush) / 2, width_of(brush) / 2};
    for (int heading = main_heading; size_.contains(corner + to_middle);) {
      paint_water(map_, corner, brush);
      if (random_.chance(10, 101)) {
        heading = main_heading;
      } else {
        if (random_.chance(110, 201)) heading = (heading + 1) % 8;
        if (random_.chance(110, 201)) heading = (heading + 7) % 8;
      }
      corner = corner + kHeadings[heading];
    }
  }

  void fill_lake() {
    const TilePos middle = random_.tile_in(inset_by(10));
    const TileRect spread{middle + Offset{-6, -6}, middle + Offset{6, 6}};
    for (int dabs = random_.between(2, 14); dabs > 0; --dabs) {
      const TilePos corner = random_.tile_in(spread);
      paint_water(map_, corner, random_.one_in(5) ? Brush::Large : Brush::Small);
    }
  }

  TileRect inset_by(int margin) const {
    return {{margin, margin}, {size_.width - 1 - margin, size_.height - 1 - margin}};
  }

  Size size_;
  TileMap map_;
  Random random_;
};

}  // namespace

void paint_water(TileMap& map, TilePos corner, Brush brush) {
  const std::span<const int> insets = insets_of(brush);
  const int last = width_of(brush) - 1;
  for (int dy = 0; dy <= last; ++dy) {
    for (int dx = insets[dy]; dx <= last - insets[dy]; ++dx) {
      const bool on_rim = dy == 0 || dy == last || dx == insets[dy] || dx == last - insets[dy];
      paint_tile(map, corner + Offset{dx, dy}, on_rim ? tiles::kUnfinishedShore : tiles::kWater);
    }
  }
  if (brush == Brush::Large) paint_tile(map, corner + Offset{last / 2, last / 2}, tiles::kChannel);
}

void shape_shores(TileMap& map, Random& random) {
  whole(map.size()).for_each([&](TilePos pos) {
    if (map.at(pos).id != tiles::kUnfinishedShore) return;
    const Sides wet =
        sides_where(map, pos, [](TileId id) { return id != tiles::kDirt && !is_wooded(id); });
    map.set(pos, fresh(shore_for(wet, random.below(2))));
  });
}

void plant_along_walk(TileMap& map, TilePos pos, Random& random) {
  for (int steps = random.between(50, 200); steps > 0; --steps) {
    pos = pos + kHeadings[random.below(8)];
    if (!map.contains(pos)) return;
    if (map.at(pos).id == tiles::kDirt) map.set(pos, fresh(tiles::kForest));
  }
}

void shape_forests(TileMap& map) {
  for (int pass = 0; pass < 2; ++pass) {
    whole(map.size()).for_each([&](TilePos pos) {
      if (is_wooded(map.at(pos).id))
        map.set(pos, fresh(forest_for(sides_where(map, pos, is_wooded), pos)));
    });
  }
}

TileId shore_picture(const TileMap& map, TilePos pos) {
  const Sides wet = sides_where(map, pos, [](TileId id) {
    const TileTraits& tile = traits(id);
    return tile.kind == TileKind::Water || tile.kind == TileKind::Shore || tile.over_water;
  });
  const TileId shaped = shore_for(wet, pick_at(pos, 2));
  return tiles::kShores.contains(shaped) ? shaped : tiles::kShores.first;
}

TileId forest_picture(const TileMap& map, TilePos pos) {
  const TileId shaped = forest_for(sides_where(map, pos, is_wooded), pos);
  return is_wooded(shaped) ? shaped : tiles::kForest;
}

TileMap terrain_of(const TileMap& map) {
  TileMap terrain(map.size());
  whole(map.size()).for_each([&](TilePos pos) {
    const TileId id = map.at(pos).id;
    const TileTraits& tile = traits(id);
    if (tile.over_water) terrain.set(pos, fresh(tiles::kWater));
    if (tile.kind == TileKind::Water || tile.kind == TileKind::Shore || is_wooded(id))
      terrain.set(pos, fresh(id));
  });
  return terrain;
}

TileMap generate_terrain(Size size, std::uint64_t seed) { return TerrainMaker(size, seed).make(); }

}  // namespace borough
