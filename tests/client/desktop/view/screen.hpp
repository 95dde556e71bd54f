#pragma once

#include <QImage>
#include <QPainter>

#include "client/desktop/view/renderer.hpp"
#include "tests/client/desktop/view/maps.hpp"

namespace borough::view {

struct Screen {
  explicit Screen(const TileMap& map, double zoom = 32, double pixel_ratio = 1) {
    camera.set_map_size(map.size());
    camera.set_viewport({320, 240}, pixel_ratio);
    camera.set_zoom(zoom);
    renderer.set_map(map);
  }

  QImage glance(Renderer::Time now = {}) {
    QImage image(camera.viewport() * camera.pixel_ratio(), QImage::Format_RGB32);
    image.setDevicePixelRatio(camera.pixel_ratio());
    image.fill(Qt::magenta);
    QPainter painter(&image);
    renderer.paint(painter, camera, now);
    return image;
  }
  QImage picture(Renderer::Time now = {}) {
    renderer.finish(camera);
    return glance(now);
  }
  QColor colour_at(QPointF ground) {
    return picture().pixelColor((camera.to_screen(ground) * camera.pixel_ratio()).toPoint());
  }

  Camera camera;
  Renderer renderer;
};

inline QRect difference(const QImage& a, const QImage& b) {
  QRect area;
  for (int y = 0; y < a.height(); ++y)
    for (int x = 0; x < a.width(); ++x)
      if (a.pixel(x, y) != b.pixel(x, y)) area |= QRect(x, y, 1, 1);
  return area;
}

// A street from west to east along y = 8.
inline TileMap street(TileId road) {
  TileMap map({16, 16});
  for (int x = 0; x < 16; ++x) test::put(map, {x, 8}, road);
  return map;
}

inline TileMap tower_at(TilePos centre) {
  TileMap map({16, 16});
  test::put(map, centre, zone_centre(Zone::Commercial, 5, 2));
  return map;
}

}  // namespace borough::view
