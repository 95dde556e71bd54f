#include <gtest/gtest.h>

#include "client/desktop/view/pictures.hpp"
#include "core/world/built_tiles.hpp"

namespace borough::view {
namespace {

constexpr QSize kCloseUpSize{320, 180};

// A road beside one building, in a corner of bare land.
TileMap hamlet_in(Size size) {
  TileMap map(size);
  footprint({20, 20}, 3).for_each([&](TilePos pos) {
    map.set(pos, fresh(tiles::kEmptyIndustrial + (pos.x - 20) + 3 * (pos.y - 20)));
  });
  for (int x = 19; x < 22; ++x) map.set({x, 22}, fresh(tiles::kRoads.first + 2));
  return map;
}

TEST(CloseUp, ShowsWhatIsBuiltAsLargeHoweverMuchLandSurroundsIt) {
  const auto picture = [](const TileMap& map) {
    return city_close_up(map, {}, built_tiles(map), kCloseUpSize, 0);
  };
  EXPECT_EQ(picture(hamlet_in({40, 40})).size(), kCloseUpSize);
  EXPECT_EQ(picture(hamlet_in({40, 40})), picture(hamlet_in({200, 200})));
  EXPECT_EQ(picture(TileMap({200, 200})).size(), kCloseUpSize);
}

TEST(CloseUp, AndTheWholePictureShowTheClassOfARoad) {
  const TileMap map = hamlet_in({32, 32});
  const StreetLayer streets(map.size());
  StreetLayer avenues(map.size());
  for (int x = 19; x < 22; ++x) avenues[{x, 22}] = Street{.road = RoadClass::Avenue}.byte();
  EXPECT_NE(city_close_up(map, streets, built_tiles(map), kCloseUpSize, 0),
            city_close_up(map, avenues, built_tiles(map), kCloseUpSize, 0));
  EXPECT_NE(city_picture(map, 400, 0, streets), city_picture(map, 400, 0, avenues));
}

}  // namespace
}  // namespace borough::view
