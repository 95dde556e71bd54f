#include "core/world/terrain.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/world/catalogue.hpp"

namespace borough {
namespace {

int tiles_of_kind(const TileMap& map, TileKind kind) {
  return static_cast<int>(
      std::ranges::count(map.ids(), kind, [](TileId id) { return traits(id).kind; }));
}

bool is_island(const TileMap& map) {
  int dry = 0;
  const TileRect inland{{1, 1}, whole(map.size()).last - Offset{1, 1}};
  whole(map.size()).for_each([&](TilePos pos) {
    if (!inland.contains(pos) && traits(map.at(pos).id).kind != TileKind::Water) ++dry;
  });
  return dry == 0;
}

// How many tiles on the edge of the map a ship could sail to from this one.
int edge_tiles_along_channel(const TileMap& map, TilePos start) {
  std::set<TilePos> seen{start};
  int on_edge = 0;
  for (std::vector<TilePos> open{start}; !open.empty();) {
    const TilePos pos = open.back();
    open.pop_back();
    if (!map.contains(pos + Offset{1, 1}) || !map.contains(pos - Offset{1, 1})) ++on_edge;
    for (const Offset step : kHeadings)
      if (map.at_or_dirt(pos + step).id == tiles::kChannel && seen.insert(pos + step).second)
        open.push_back(pos + step);
  }
  return on_edge;
}

TEST(Terrain, FollowsFromItsSeed) {
  EXPECT_EQ(generate_terrain({120, 100}, 7), generate_terrain({120, 100}, 7));
  EXPECT_NE(generate_terrain({120, 100}, 7), generate_terrain({120, 100}, 8));
}

TEST(Terrain, IsAnIslandAboutOneTimeInTenAndOtherwiseHasAChannelFromTheEdge) {
  int islands = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const TileMap map = generate_terrain({60, 50}, seed);
    if (is_island(map)) {
      ++islands;
      continue;
    }
    int most_edge_tiles = 0;
    const TileRect inland{{1, 1}, {58, 48}};
    whole(map.size()).for_each([&](TilePos pos) {
      if (!inland.contains(pos) && map.at(pos).id == tiles::kChannel)
        most_edge_tiles = std::max(most_edge_tiles, edge_tiles_along_channel(map, pos));
    });
    EXPECT_GE(most_edge_tiles, 1) << seed;
  }
  EXPECT_NEAR(islands, 20, 10);
}

RC_GTEST_PROP(AnyTerrain, IsFinishedNatureWithRoomToBuild, (std::uint64_t seed)) {
  const Size size{*rc::gen::inRange(32, 70), *rc::gen::inRange(32, 70)};
  const TileMap map = generate_terrain(size, seed);
  bool finished = true;
  whole(size).for_each([&](TilePos pos) {
    const Tile tile = map.at(pos);
    finished = finished && tile == fresh(tile.id) && tile.id <= tiles::kForest &&
               tile.id != tiles::kUnfinishedShore;
  });
  RC_ASSERT(finished);
  RC_ASSERT(tiles_of_kind(map, TileKind::Water) > 0);
  RC_ASSERT(tiles_of_kind(map, TileKind::Dirt) + tiles_of_kind(map, TileKind::Forest) >
            size.area() / 8);
}

TEST(Terrain, IsAsWoodedOnTheLargestMapAsOnTheUsualOne) {
  for (const Size size : {Size{120, 100}, Size{512, 512}, Size{32, 512}}) {
    const int percent =
        tiles_of_kind(generate_terrain(size, 1), TileKind::Forest) * 100 / size.area();
    EXPECT_GT(percent, 4) << size.width;
    EXPECT_LT(percent, 50) << size.width;
  }
}

TEST(Water, NeverCoversChannelAndOnlyChannelCoversOpenWater) {
  TileMap map({32, 32});
  paint_water(map, {0, 0}, Brush::Large);
  EXPECT_EQ(map.at({4, 4}).id, tiles::kChannel);
  EXPECT_EQ(map.at({8, 4}).id, tiles::kUnfinishedShore);
  paint_water(map, {2, 0}, Brush::Large);
  EXPECT_EQ(map.at({2, 4}).id, tiles::kWater);
  EXPECT_EQ(map.at({4, 4}).id, tiles::kChannel);
  EXPECT_EQ(map.at({6, 4}).id, tiles::kChannel);
  EXPECT_EQ(map.at({8, 4}).id, tiles::kWater);
}

TEST(Shores, FaceTheirWetSides) {
  // By the set of wet sides: north 1, east 2, south 4, west 8.
  constexpr std::array kFirstOfPair{13, 13, 17, 15, 5, 2, 19, 17, 9, 11, 2, 13, 7, 9, 5, 2};
  Random random;
  for (std::size_t wet = 0; wet < kFirstOfPair.size(); ++wet) {
    TileMap map({3, 3});
    map.set({1, 1}, {tiles::kUnfinishedShore});
    for (const Side side : kSides)
      map.set(TilePos{1, 1} + toward(side),
              fresh((wet & bit_of(side)) != 0 ? tiles::kWater : tiles::kForest));
    shape_shores(map, random);
    const int number = number_of(map.at({1, 1}).id);
    EXPECT_TRUE(number == kFirstOfPair[wet] || (number > 4 && number == kFirstOfPair[wet] + 1))
        << wet;
  }
}

TEST(Forests, GetEdgesAndLoseTheirStragglers) {
  TileMap map({8, 8});
  TileRect{{0, 0}, {2, 2}}.for_each([&](TilePos pos) { map.set(pos, fresh(tiles::kForest)); });
  TileRect{{5, 0}, {5, 7}}.for_each([&](TilePos pos) { map.set(pos, fresh(tiles::kForest)); });
  shape_forests(map);
  std::vector<int> numbers;
  TileRect{{0, 0}, {2, 2}}.for_each(
      [&](TilePos pos) { numbers.push_back(number_of(map.at(pos).id)); });
  EXPECT_EQ(numbers, (std::vector{36, 27, 34, 21, 37, 25, 30, 23, 32}));
  EXPECT_EQ(tiles_of_kind(map, TileKind::Forest), 9);
}

}  // namespace
}  // namespace borough
