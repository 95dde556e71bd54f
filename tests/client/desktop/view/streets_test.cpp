#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <gtest/gtest.h>

#include "client/desktop/art/gallery.hpp"
#include "client/desktop/art/lanes.hpp"
#include "client/desktop/art/palette.hpp"
#include "core/world/lay_bys.hpp"
#include "tests/client/desktop/view/screen.hpp"

namespace borough::view {
namespace {

constexpr int kNoon = 12 * 60, kEvening = 22 * 60, kSmallHours = 3 * 60;

int count_pixels(const QImage& image, auto&& test) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x) count += test(image.pixelColor(x, y)) ? 1 : 0;
  return count;
}

// Moonlight is blue, and leaves nothing this red.
int lit_pixels(const QImage& image) {
  return count_pixels(image, [](const QColor& colour) { return colour.red() > 100; });
}

QImage picture_at(Screen& screen, std::optional<int> minute) {
  screen.renderer.set_time_of_day(minute);
  return screen.picture();
}

StreetLayer all_of_class(RoadClass road) {
  StreetLayer streets({16, 16});
  std::ranges::fill(streets.cells(), Street{road}.byte());
  return streets;
}

StreetLife eastbound_at(int x, VehicleKind kind = VehicleKind::Car, std::uint8_t lane = 0) {
  return {{{1, kind, false, {{x, 8}, Side::West, Side::East, lane, lane, 16}}}};
}

TEST(Night, LightsWindowsUntilPeopleGoToBedButNoneWithoutPower) {
  TileMap map = tower_at({9, 9});
  Screen screen(map);
  const QImage always_day = screen.picture();
  EXPECT_EQ(picture_at(screen, kNoon), always_day);
  const int evening = lit_pixels(picture_at(screen, kEvening));
  const int small_hours = lit_pixels(picture_at(screen, kSmallHours));
  EXPECT_GT(small_hours, 50);
  EXPECT_GT(evening, small_hours * 3 / 2);

  map.set({9, 9}, fresh(map.at({9, 9}).id));
  screen.renderer.set_map(map);
  screen.renderer.set_paused(true);
  // The sign for no power is all that is left.
  EXPECT_LT(lit_pixels(picture_at(screen, kEvening)), evening / 3);
}

TEST(Night, FallsWithoutRedrawingAnythingOrAnySuddenChange) {
  Screen screen(tower_at({9, 9}));
  screen.camera.set_viewport({40, 30}, 1);
  screen.camera.look_at(TilePos{2, 13});
  int before = qGray(picture_at(screen, kMinutesPerDay - 1).pixel(20, 15));
  for (int minute = 0; minute < kMinutesPerDay; ++minute) {
    screen.renderer.set_time_of_day(minute);
    const int now = qGray(screen.glance().pixel(20, 15));
    ASSERT_TRUE(screen.renderer.is_sharp());
    ASSERT_LE(std::abs(now - std::exchange(before, now)), 4) << minute;
  }
}

TEST(Night, HasStreetLampsAndHeadlightsThatShineAhead) {
  Screen screen(street(tiles::kPlainRoads.first), 96);
  screen.renderer.set_streets(all_of_class(RoadClass::Street));
  EXPECT_GT(lit_pixels(picture_at(screen, kEvening)), 500);

  screen.renderer.set_streets(all_of_class(RoadClass::Dirt));
  const QImage unlit = screen.picture();
  EXPECT_EQ(lit_pixels(unlit), 0);
  screen.renderer.set_street_life(eastbound_at(8), {});
  const QPoint ahead = screen.camera.to_screen({8.62, 8.58}).toPoint();
  const QPoint behind = screen.camera.to_screen({8.15, 8.58}).toPoint();
  EXPECT_GT(qGray(screen.picture().pixel(ahead)), qGray(unlit.pixel(ahead)) + 30);
  EXPECT_EQ(screen.picture().pixel(behind), unlit.pixel(behind));
}

TEST(Night, GivesWayToAChosenOverlayButNotToTheCongestionOfRoads) {
  Screen screen(street(tiles::kPlainRoads.first));
  Grid<std::uint8_t> jam({16, 16});
  jam[{8, 8}] = 160;
  const OverlaySpec spec{.scale = OverlayScale::MoreIsWorse};
  screen.renderer.set_overlay(spec, jam);
  const QImage by_day = screen.picture();
  EXPECT_EQ(picture_at(screen, kEvening), by_day);

  screen.renderer.set_overlay(spec, jam, true);
  EXPECT_GT(screen.colour_at({8.5, 8.5}).red(), 150);
  EXPECT_LT(screen.colour_at({8.5, 11.5}).red(), 60);
}

TEST(Streets, ThatFlowKeepTheirColourAmongTheJams) {
  Screen screen(street(tiles::kPlainRoads.first));
  const QImage plain = screen.picture();
  Grid<std::uint8_t> congestion({16, 16});
  congestion[{8, 8}] = 8;
  screen.renderer.set_overlay({.scale = OverlayScale::MoreIsWorse}, congestion, true);
  EXPECT_EQ(screen.picture(), plain);
}

TEST(Streets, ABridgeIsAsWideAsItsClassOfRoad) {
  TileMap map({16, 16});
  whole(map.size()).for_each([&](TilePos pos) {
    test::put(map, pos, pos.y == 8 ? tiles::kBridgeEastWest : tiles::kWater);
  });
  art::Gallery gallery;
  for (const RoadClass road : {RoadClass::Street, RoadClass::Wide, RoadClass::Boulevard}) {
    float half_width = 0;
    for (const art::Face& face :
         gallery.model_of(art::look_of(map, all_of_class(road), {7, 8})).faces)
      if (face.material.colour == art::kAsphalt)
        half_width = std::max(half_width, std::abs(face.corners[0].y));
    EXPECT_NEAR(half_width, art::half_width_of(road), 0.02);
  }
}

TEST(Streets, EveryWayThroughAJunctionIsUnbrokenAndABayIsClearOfTheLanes) {
  constexpr RoadClass kRoad = RoadClass::Boulevard;
  const StreetShape shape{
      kEastWest | kNorthSouth, {kRoad, kRoad, kRoad, kRoad}, kRoad, true, Control::Lights};
  for (const Side to : kSides) {
    const Pose pose{{}, Side::North, to, 2, 2};
    const auto at = [&](int hundredths) {
      return art::spot_in_lane(shape, pose, VehicleKind::Car, static_cast<float>(hundredths) / 100)
          .point;
    };
    for (int step = 0; step < 100; ++step)
      EXPECT_LT(length(at(step + 1) - at(step)), 0.025F) << step;
    if (to != Side::East) continue;
    for (const int waiting : {13, 40}) EXPECT_NEAR(at(waiting).x, 0, 0.005);
  }
}

TEST(Streets, AVehicleAtTheKerbIsOffTheRoadAndOneThatArrivesFadesAway) {
  using std::chrono_literals::operator""ms;
  Screen screen(street(tiles::kPlainRoads.first), 96);
  screen.renderer.set_streets(all_of_class(RoadClass::Street));
  const QImage empty = screen.picture();
  screen.renderer.set_street_life(eastbound_at(8, VehicleKind::Truck, kAtKerb), {});
  EXPECT_NE(screen.picture(), empty);
  EXPECT_GT(screen.renderer.place_of_vehicle(1).value_or(QPointF()).y(),
            8.5 + art::half_width_of(RoadClass::Street));

  screen.renderer.set_street_life({}, 1000ms);
  EXPECT_NE(screen.picture(1100ms), empty);
  EXPECT_EQ(screen.picture(2000ms), empty);
}

TEST(Streets, AVehicleKeepsToItsWayHoweverFarItGoesBetweenReports) {
  using std::chrono::milliseconds;
  // East along row 8, and then south down column 8.
  TileMap map({16, 16});
  for (int along = 0; along <= 8; ++along) {
    test::put(map, {along, 8}, tiles::kPlainRoads.first);
    test::put(map, {8, 15 - along}, tiles::kPlainRoads.first);
  }
  for (const int tiles_from_turn : {1, 2, 3, 6}) {
    Screen screen(map);
    screen.camera.set_viewport({40, 30}, 1);
    screen.renderer.set_streets(all_of_class(RoadClass::Street));
    screen.renderer.set_street_life(eastbound_at(8 - tiles_from_turn), {});
    const Pose later{{8, 8 + tiles_from_turn}, Side::North, Side::South, 0, 0, 16};
    screen.renderer.set_street_life({{{1, VehicleKind::Car, false, later}}}, milliseconds(400));
    bool seen_before_turn = false;
    for (int time = 400; time <= 700; time += 20) {
      screen.picture(milliseconds(time));
      const QPointF place = screen.renderer.place_of_vehicle(1).value_or(QPointF());
      EXPECT_LT(std::min(std::abs(place.x() - 8.5), std::abs(place.y() - 8.5)), 0.3) << time;
      seen_before_turn = seen_before_turn || place.x() < 8;
    }
    EXPECT_EQ(seen_before_turn, tiles_from_turn < 6) << "it glides, unless it has gone far";
  }
}

TEST(Streets, BarriersAreDownUntilATrainHasPassed) {
  TileMap map = street(tiles::kPlainRoads.first);
  test::put(map, {8, 8}, tiles::kRailNorthSouthOverRoad);
  const auto red_with_train_at = [&](int y) {
    Screen screen(map, 160);
    screen.camera.look_at(TilePos{8, 8});
    screen.renderer.set_streets(all_of_class(RoadClass::Street));
    screen.renderer.set_street_life(
        {{{1, VehicleKind::Train, false, {{8, y}, Side::North, Side::South, 0, 0, 16}}}}, {});
    const StreetShape shape = shape_at(Network::Road, map, all_of_class(RoadClass::Street), {8, 8});
    // Just above the lane that comes from the west.
    const QPoint lane =
        screen.camera.to_screen({8.5 + art::post_for(shape, Side::West).x, 8.53}).toPoint();
    return count_pixels(screen.picture().copy(lane.x() - 1, lane.y() - 14, 3, 14),
                        [](const QColor& colour) { return colour.red() > colour.green() * 3 / 2; });
  };
  EXPECT_EQ(red_with_train_at(1), 0);
  EXPECT_GT(red_with_train_at(6), 0);
  EXPECT_GT(red_with_train_at(8), 0);
  EXPECT_EQ(red_with_train_at(11), 0);
}

}  // namespace
}  // namespace borough::view
