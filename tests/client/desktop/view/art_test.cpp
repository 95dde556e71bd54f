#include <set>
#include <vector>

#include <gmock/gmock.h>

#include "client/desktop/art/gallery.hpp"
#include "client/desktop/view/overlay_colours.hpp"
#include "client/desktop/view/pictures.hpp"
#include "core/build/classic_tools.hpp"
#include "tests/client/desktop/view/maps.hpp"

namespace borough::view {
namespace {

using art::Subject;
using test::put;
using testing::ElementsAre;

std::vector<TilePos> places_of(Subject subject, const TileMap& map) {
  std::vector<TilePos> places;
  whole(map.size()).for_each([&](TilePos pos) {
    if (art::look_of(map, pos).subject == subject) places.push_back(pos);
  });
  return places;
}

TileMap top_homes(int columns, int rows) {
  TileMap map({14, 14});
  whole({columns, rows}).for_each([&](TilePos lot) {
    put(map, {1 + lot.x * 3, 1 + lot.y * 3}, test::top_residential());
  });
  return map;
}

TEST(Art, DrawsEveryTileIdAsSomethingOtherThanBareGround) {
  TileMap map({1, 1});
  const QImage bare = city_picture(map, 24);
  for (int number = number_of(tiles::kWater); number < tiles::kCount; ++number) {
    map.set({0, 0}, fresh(tiles::kDirt + number));
    EXPECT_NE(city_picture(map, 24, number % 4), bare) << number;
  }
}

TEST(Art, KeepsEveryModelWithinTheLimitsThatDrawingReliesOn) {
  art::Gallery gallery;
  const auto check = [&](const TileMap& map) {
    whole(map.size()).for_each([&](TilePos pos) {
      const art::Model& model = gallery.model_of(art::look_of(map, pos));
      EXPECT_LE(model.height, art::kMaxModelHeight) << number_of(map.at(pos).id);
      EXPECT_LE(model.lit_reach, art::kMaxModelReach) << number_of(map.at(pos).id);
    });
  };
  for (int number = 0; number < tiles::kCount; ++number) {
    TileMap map({6, 6});
    put(map, {1, 1}, tiles::kDirt + number);
    check(map);
  }
  check(top_homes(4, 4));
}

TEST(Art, VariesABuildingByItsPlace) {
  TileMap map({60, 3});
  std::set<std::uint32_t> models;
  for (int x = 1; x < 60; x += 3) {
    put(map, {x, 1}, tiles::kFirstCommercial);
    models.insert(art::look_of(map, {x, 1}).model_key());
  }
  EXPECT_GE(models.size(), 6U);
}

TEST(Art, TellsADamagedBuildingFromARuin) {
  TileMap map({3, 3});
  put(map, {1, 1}, tiles::kHospital);
  EXPECT_THAT(places_of(Subject::Hospital, map), ElementsAre(TilePos{1, 1}));
  map.set({0, 0}, {});
  EXPECT_EQ(places_of(Subject::Wing, map).size(), 8U);
  map.set({1, 1}, {});
  EXPECT_EQ(places_of(Subject::Ruin, map).size(), 7U);
}

TEST(Art, KeepsABuildingWholeWhenAPartIsSmoking) {
  TileMap map({4, 4});
  put(map, {1, 1}, tiles::kCoalPlant);
  map.set({2, 1}, fresh(first_frame_of(map.at({2, 1}).id)));
  EXPECT_THAT(places_of(Subject::CoalPlant, map), ElementsAre(TilePos{1, 1}));
}

TEST(Landmark, ReplacesFourTopHomesInASquare) {
  const TileMap map = top_homes(2, 2);
  EXPECT_THAT(places_of(Subject::Landmark, map), ElementsAre(TilePos{1, 1}));
  EXPECT_THAT(places_of(Subject::Residential, map), ElementsAre());
}

TEST(Landmark, FallsApartWhenOneHomeDeclines) {
  TileMap map = top_homes(2, 2);
  put(map, {4, 4}, zone_centre(Zone::Residential, 3, 3));
  EXPECT_THAT(places_of(Subject::Landmark, map), ElementsAre());
  EXPECT_EQ(places_of(Subject::Residential, map).size(), 4U);
}

TEST(Landmark, SharesNoHomeWithAnother) {
  EXPECT_EQ(places_of(Subject::Landmark, top_homes(3, 3)).size(), 1U);
  EXPECT_EQ(places_of(Subject::Residential, top_homes(3, 3)).size(), 5U);
  EXPECT_EQ(places_of(Subject::Landmark, top_homes(4, 4)).size(), 4U);
  EXPECT_THAT(places_of(Subject::Residential, top_homes(4, 4)), ElementsAre());
}

TEST(OverlayColours, GrowDarkerWithTheValue) {
  for (const OverlayScale scale :
       {OverlayScale::MoreIsWorse, OverlayScale::MoreIsBetter, OverlayScale::Signed}) {
    const auto grey = [scale](int value) {
      return qGray(overlay_colour({.scale = scale}, static_cast<std::uint8_t>(value)).rgb());
    };
    for (int value = 1; value + 8 <= 255; ++value) EXPECT_GT(grey(value), grey(value + 8)) << value;
    EXPECT_GT(grey(1) - grey(255), 150);
  }
}

TEST(OverlayColours, AreWarmWhereThereIsLittleOfAGoodThing) {
  for (std::uint8_t value = 1; value < 100; ++value) {
    const QColor colour = overlay_colour({.scale = OverlayScale::MoreIsBetter}, value);
    EXPECT_GT(colour.red(), colour.green() + 15) << int{value};
    EXPECT_GT(colour.red(), colour.blue() + 50) << int{value};
  }
}

TEST(OverlayColours, KeepCategoriesApartInGrey) {
  const OverlaySpec spec{.scale = OverlayScale::Categories, .legend = {"a", "b", "c"}};
  EXPECT_EQ(overlay_colour(spec, 0).alpha(), 0);
  EXPECT_GT(qGray(overlay_colour(spec, 1).rgb()), qGray(overlay_colour(spec, 2).rgb()) + 50);
  EXPECT_GT(qGray(overlay_colour(spec, 2).rgb()), qGray(overlay_colour(spec, 3).rgb()) + 50);
  EXPECT_EQ(overlay_colour(spec, 200), overlay_colour(spec, 3));
}

TEST(Pictures, GiveEachToolAnIconOfItsOwn) {
  std::vector<QImage> icons{tool_icon({.action = ToolAction::Building}, 32)};
  for (const ToolSpec& tool : classic_tools()) {
    const QImage icon = tool_icon(tool, 32);
    EXPECT_EQ(icon.size(), QSize(32, 32));
    EXPECT_THAT(icons, testing::Not(testing::Contains(icon))) << tool.name;
    icons.push_back(icon);
  }
}

TEST(Pictures, ShowAFlatMapWithNorthUp) {
  TileMap map({5, 3});
  map.set({4, 0}, fresh(tiles::kWater));
  const QImage flat = flat_map(map);
  ASSERT_EQ(flat.size(), QSize(5, 3));
  EXPECT_GT(qBlue(flat.pixel(4, 0)), qGreen(flat.pixel(4, 0)));
  EXPECT_LT(qBlue(flat.pixel(4, 2)), qGreen(flat.pixel(4, 2)));
}

TEST(Pictures, ShowAWholeCityAtTheWidthAskedFor) {
  for (const int width : {20, 200}) {
    const QImage picture = city_picture(top_homes(2, 2), width);
    EXPECT_EQ(picture.width(), width);
    EXPECT_EQ(qAlpha(picture.pixel(0, 0)), 0);
    EXPECT_EQ(qAlpha(picture.pixel(width / 2, picture.height() * 2 / 3)), 255);
  }
}

}  // namespace
}  // namespace borough::view
