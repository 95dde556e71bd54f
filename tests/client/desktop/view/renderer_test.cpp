#include "client/desktop/view/renderer.hpp"

#include <QImage>
#include <QPainter>
#include <array>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/client/desktop/view/screen.hpp"

namespace borough::view {
namespace {

using std::chrono_literals::operator""ms;
using test::put;

Mover mover_at(MoverKind kind, TilePos tile) {
  return {1, kind, tile.x * kMoverUnitsPerTile + 8, tile.y * kMoverUnitsPerTile + 8, 2};
}

constexpr TileId kEmptyStreet = tiles::kPlainRoads.first;
constexpr TileId kBusyStreet = tiles::kHeavyTraffic + 2;

void edit_at_random(TileMap& map) {
  const auto any = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
  const TilePos pos{any(map.size().width), any(map.size().height)};
  const TileId id = without_traffic(tiles::kDirt + any(tiles::kCount));
  switch (any(5)) {
    case 0: put(map, {pos.x / 3 * 3 + 1, pos.y / 3 * 3 + 1}, test::top_residential()); break;
    case 1: put(map, pos, traits(id).centre); break;
    case 2: put(map, pos, tiles::kWater); break;
    default: put(map, pos, id);
  }
}

RC_GTEST_PROP(AnyEdits, LeaveTheSamePictureAsAFreshStart, ()) {
  TileMap map({15, 15});
  whole({3, 3}).for_each(
      [&](TilePos lot) { put(map, {1 + lot.x * 3, 1 + lot.y * 3}, test::top_residential()); });
  Screen kept(map, *rc::gen::element(9.0, 17.3));
  const auto minute = *rc::gen::element<std::optional<int>>(std::nullopt, 22 * 60);
  kept.renderer.set_time_of_day(minute);
  kept.camera.set_viewport({200, 130}, 1);
  kept.camera.rotate(*rc::gen::element(0, 1, 2, 3));
  for (int round = 0; round < 3; ++round) {
    kept.picture();
    edit_at_random(map);
    edit_at_random(map);
    kept.renderer.set_map(map);
  }
  Screen fresh_start(map);
  fresh_start.renderer.set_time_of_day(minute);
  fresh_start.camera = kept.camera;
  RC_ASSERT(kept.picture() == fresh_start.picture());
}

TEST(Renderer, RedrawsNothingWhenOnlyTrafficChanges) {
  Screen screen(street(kEmptyStreet));
  screen.picture();
  screen.renderer.set_map(street(kBusyStreet));
  EXPECT_TRUE(screen.renderer.is_sharp());
  screen.renderer.set_map(street(tiles::kForest));
  EXPECT_FALSE(screen.renderer.is_sharp());
}

TEST(Renderer, DrivesCarsOnBusyRoadsOnly) {
  Screen empty(street(kEmptyStreet));
  EXPECT_EQ(empty.picture(), empty.picture(200ms));
  Screen busy(street(kBusyStreet));
  const QImage before = busy.picture();
  EXPECT_NE(before, empty.picture());
  EXPECT_NE(before, busy.picture(200ms));
}

TEST(Renderer, StandsStillAndAsksForNoFramesWhilePaused) {
  Screen screen(street(kBusyStreet));
  const QImage before = screen.picture();
  EXPECT_TRUE(screen.renderer.wants_frame());
  screen.renderer.set_paused(true);
  EXPECT_EQ(screen.picture(200ms), before);
  EXPECT_FALSE(screen.renderer.wants_frame());
}

TEST(Renderer, CoversTheWindowAtOnceAfterAnyMoveOfTheCamera) {
  Screen screen(tower_at({8, 8}), 32, 1.5);
  for (const double factor : {1.1, 1.1, 3.0, 0.8, 0.05, 9.0}) {
    screen.camera.zoom_about({10, 200}, factor);
    const QImage image = screen.glance();
    EXPECT_TRUE(image.createMaskFromColor(QColor(Qt::magenta).rgb()) ==
                image.createMaskFromColor(QColor(Qt::cyan).rgb()));
  }
  Screen direct(tower_at({8, 8}));
  direct.camera = screen.camera;
  EXPECT_EQ(screen.picture(), direct.picture());
}

TEST(Renderer, DrawsTilesWhereTheCameraSaysInEveryRotation) {
  TileMap map({16, 16});
  TileRect{{9, 5}, {11, 7}}.for_each([&](TilePos pos) { put(map, pos, tiles::kWater); });
  Screen screen(map, 24, 2);
  for (int turn = 0; turn < 4; ++turn, screen.camera.rotate(1)) {
    EXPECT_GT(screen.colour_at({10.5, 6.5}).blue(), 180);
    EXPECT_LT(screen.colour_at({6.5, 10.5}).blue(), 120);
  }
}

TEST(Renderer, HidesATrainBehindATowerButNotBeforeIt) {
  Screen screen(tower_at({8, 8}));
  const QImage alone = screen.picture();
  screen.renderer.set_movers(std::array{mover_at(MoverKind::Train, {6, 6})}, {});
  EXPECT_EQ(screen.picture(), alone);
  screen.renderer.set_movers({}, {});
  screen.renderer.set_movers(std::array{mover_at(MoverKind::Train, {10, 10})}, {});
  EXPECT_NE(screen.picture(), alone);
}

TEST(Renderer, DrawsEveryKindOfMover) {
  Screen screen(TileMap({16, 16}));
  const QImage bare = screen.picture();
  for (int kind = 0; kind <= static_cast<int>(MoverKind::Explosion); ++kind) {
    screen.renderer.set_movers(std::array{mover_at(static_cast<MoverKind>(kind), {8, 8})}, {});
    EXPECT_NE(screen.picture(), bare) << kind;
  }
}

TEST(Renderer, GlidesAMoverBetweenReports) {
  Screen screen(TileMap({16, 16}));
  const QImage bare = screen.picture();
  screen.renderer.set_movers(std::array{mover_at(MoverKind::Ship, {6, 8})}, 0ms);
  screen.renderer.set_movers(std::array{mover_at(MoverKind::Ship, {10, 8})}, 100ms);
  const auto bow_at = [&](Renderer::Time now) {
    return difference(screen.picture(now), bare).right();
  };
  const int start = bow_at(100ms);
  const int midway = bow_at(180ms);
  const int end = bow_at(1000ms);
  EXPECT_EQ(end - start, 64);
  EXPECT_NEAR(midway, start + 32, 8);
}

TEST(Renderer, ShowsTheGroundThroughATowerInFrontOfTheCursor) {
  Screen screen(tower_at({9, 9}));
  const QImage solid = screen.picture();
  screen.renderer.set_cursor(TilePos{7, 7});
  const QColor through = screen.colour_at({7.5, 7.5});
  EXPECT_GT(through.green(), through.blue() + 20);
  screen.renderer.set_cursor(TilePos{9, 9});
  EXPECT_EQ(screen.picture(), solid);
}

TEST(Renderer, FindsTheNearestBuildingAtAPointInEveryRotationAndDensity) {
  for (int turns = 0; turns < 4; ++turns) {
    Screen screen(tower_at({8, 8}), 24, 1 + turns % 2);
    screen.camera.rotate(turns);
    const auto building_at = [&](QPointF ground, double height) {
      return screen.renderer.building_at(screen.camera, screen.camera.to_screen(ground, height));
    };
    EXPECT_EQ(building_at({8.5, 8.5}, 4), (TilePos{8, 8}));
    EXPECT_EQ(building_at({8.5, 8.5}, 14), std::nullopt);
  }

  TileMap map = tower_at({6, 6});
  put(map, {9, 9}, zone_centre(Zone::Commercial, 5, 2));
  const Screen screen(map);
  EXPECT_EQ(screen.renderer.building_at(screen.camera, screen.camera.to_screen({6.5, 6.5}, 1)),
            (TilePos{9, 9}));
}

TEST(Renderer, LeavesATowerAloneWhenItMarksWhatIsBehindIt) {
  Screen screen(tower_at({9, 9}));
  const QColor wall = screen.colour_at({7, 7});
  const QColor ground = screen.colour_at({5, 10});
  screen.renderer.set_highlights({{{{6, 6}, {7, 7}}, 0xff0000}});
  screen.renderer.set_grid(TilePos{6, 8});
  EXPECT_EQ(screen.colour_at({7, 7}), wall);
  EXPECT_GT(screen.colour_at({5, 10}).blue(), ground.blue());

  screen.renderer.set_highlights({{footprint({9, 9}, 3), 0xff0000}});
  EXPECT_GT(screen.colour_at({7, 7}).red(), wall.red());
}

TEST(Renderer, KeepsTheGridOffTheSideOfTheMap) {
  Screen screen(TileMap({16, 16}));
  screen.camera.look_at(TilePos{15, 15});
  const QImage plain = screen.picture();
  screen.renderer.set_grid(TilePos{15, 15});
  const QRect lines = difference(plain, screen.picture());
  EXPECT_FALSE(lines.isEmpty());
  EXPECT_LE(lines.bottom(), screen.camera.to_screen({16, 16}).y() + 1);
}

TEST(Renderer, BlinksASignOverABuildingWithoutPower) {
  TileMap map({16, 16});
  put(map, {8, 8}, tiles::kChurch);
  const QImage powered = Screen(map).picture();
  map.set({8, 8}, map.at({8, 8}).without(kPowered));
  Screen screen(map);
  int signed_frames = 0;
  for (int frame = 0; frame < 10; ++frame)
    signed_frames += screen.picture(frame * 125ms) != powered ? 1 : 0;
  EXPECT_GT(signed_frames, 3);
  EXPECT_LT(signed_frames, 9);
}

TEST(Renderer, ShowsARefusedGhostInRed) {
  Screen screen(TileMap({16, 16}));
  const QImage bare = screen.picture();
  screen.renderer.set_ghost({.covered = {{8, 8}, {8, 9}}, .refused = true});
  EXPECT_GT(screen.colour_at({8.5, 9.5}).red(), screen.colour_at({8.5, 9.5}).green() + 40);
  screen.renderer.set_ghost({.edits = {{{8, 8}, {}, fresh(kEmptyStreet)}}, .covered = {{8, 8}}});
  EXPECT_LT(screen.colour_at({8.5, 8.65}).green(), 140);
  screen.renderer.set_ghost({});
  EXPECT_EQ(screen.picture(), bare);
}

TEST(Renderer, FollowsAnOverlayAsItChangesAndGoes) {
  const OverlaySpec spec{.block_side = 2};
  Grid<std::uint8_t> values({8, 8});
  Screen screen(tower_at({5, 5}));
  const QImage plain = screen.picture();
  screen.renderer.set_overlay(spec, values);
  const int unmarked = qGray(screen.colour_at({11, 11}).rgb());
  values[{5, 5}] = 255;
  screen.renderer.set_overlay(spec, values);
  EXPECT_LT(qGray(screen.colour_at({11, 11}).rgb()), unmarked - 100);
  screen.renderer.clear_overlay();
  EXPECT_EQ(screen.picture(), plain);
}

TEST(Renderer, PaintsBeforeAnyMapAndAfterASmallerOne) {
  Screen screen{TileMap()};
  const QImage nothing = screen.picture();
  screen.renderer.set_map(tower_at({14, 14}));
  screen.renderer.set_cursor(TilePos{12, 12});
  screen.renderer.set_ghost({.edits = {{{15, 15}, {}, fresh(kEmptyStreet)}}});
  screen.picture();
  screen.renderer.set_map(TileMap({2, 2}));
  EXPECT_NE(screen.picture(), nothing);
}

}  // namespace
}  // namespace borough::view
