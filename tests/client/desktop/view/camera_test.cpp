#include "client/desktop/view/camera.hpp"

#include <QLineF>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace borough::view {
namespace {

Camera any_camera() {
  Camera camera;
  camera.set_map_size({512, 512});
  camera.set_viewport({*rc::gen::inRange(300, 4000), *rc::gen::inRange(300, 2200)},
                      *rc::gen::element(1.0, 1.25, 2.0));
  camera.set_zoom(*rc::gen::inRange(40, 2560) / 10.0);
  camera.rotate(*rc::gen::inRange(-4, 8));
  camera.look_at(TilePos{*rc::gen::inRange(150, 350), *rc::gen::inRange(150, 350)});
  return camera;
}

double distance(QPointF a, QPointF b) { return QLineF(a, b).length(); }

RC_GTEST_PROP(AnyCamera, FindsTheTileThatItDrewUnderAPoint, ()) {
  const Camera camera = any_camera();
  const TilePos tile{*rc::gen::inRange(0, 512), *rc::gen::inRange(0, 512)};
  const QPointF middle = camera.to_screen({tile.x + 0.5, tile.y + 0.5});
  RC_ASSERT(camera.tile_at(middle) == tile);
  RC_ASSERT(camera.outline(tile).containsPoint(middle, Qt::OddEvenFill));
}

RC_GTEST_PROP(AnyCamera, KeepsTheGroundUnderThePointerWhileZooming, ()) {
  Camera camera = any_camera();
  const QPointF pointer = camera.to_screen(camera.centre()) + QPointF(90, -60);
  const QPointF ground = camera.to_ground(pointer);
  camera.zoom_about(pointer, *rc::gen::element(0.5, 0.9, 1.2, 2.0));
  RC_ASSERT(distance(camera.to_screen(ground), pointer) < 2.5);
}

RC_GTEST_PROP(AnyCamera, MovesThePictureWithADrag, ()) {
  Camera camera = any_camera();
  const QPointF ground = camera.centre();
  const QPointF before = camera.to_screen(ground);
  camera.pan({70, -40});
  RC_ASSERT(distance(camera.to_screen(ground), before + QPointF(70, -40)) < 1.5);
}

TEST(Camera, TurnsTheTopCornerToTheRight) {
  Camera camera;
  camera.set_map_size({10, 10});
  camera.set_viewport({800, 600}, 1);
  EXPECT_EQ(camera.to_screen({0, 0}), QPointF(400, 180));
  camera.rotate(1);
  EXPECT_EQ(camera.to_screen({0, 0}), QPointF(640, 300));
}

TEST(Camera, StaysOnTheMapAndWithinItsZooms) {
  Camera camera;
  camera.set_map_size({120, 100});
  camera.pan({0, -1e6});
  EXPECT_EQ(camera.centre(), QPointF(120, 100));
  EXPECT_EQ(camera.nearest_tile({0, 5000}), (TilePos{119, 99}));
  camera.set_zoom(1e9);
  EXPECT_EQ(camera.zoom(), Camera::kMaxZoom);
  camera.set_zoom(0);
  EXPECT_EQ(camera.zoom(), Camera::kMinZoom);
}

}  // namespace
}  // namespace borough::view
