#pragma once

#include <QPainterPath>
#include <QPointF>
#include <QPolygonF>
#include <QRegion>
#include <QSize>

#include "client/desktop/view/projection.hpp"
#include "core/world/coordinates.hpp"

namespace borough::view {

// What part of the map a window shows. A *ground* point is in tiles, with the middle of tile
// (0, 0) at (0.5, 0.5); a *screen* point is in the window's logical pixels.
class Camera {
 public:
  // A zoom is the width of a tile in logical pixels. The picture is sharp at any.
  static constexpr double kMinZoom = 4, kDefaultZoom = 48, kMaxZoom = 256;

  bool operator==(const Camera&) const = default;

  // Looks at the middle of the map, if its size is new.
  void set_map_size(Size size);
  void set_viewport(QSize size, double pixel_ratio);
  Size map_size() const { return map_size_; }
  QSize viewport() const { return viewport_; }
  double pixel_ratio() const { return pixel_ratio_; }

  // The ground point in the middle of the window. It never leaves the map.
  QPointF centre() const { return centre_; }
  void look_at(QPointF ground);
  void look_at(TilePos tile) { look_at(QPointF(tile.x + 0.5, tile.y + 0.5)); }
  // Moves the picture by so many pixels, as a drag does.
  void pan(QPointF pixels);

  double zoom() const { return zoom_; }
  void set_zoom(double zoom);
  // Multiplies the zoom, and keeps the ground under a screen point where it is.
  void zoom_about(QPointF screen, double factor);
  // The zoom at which the whole map just fits.
  double fitting_zoom() const;

  // Quarter turns of the picture, clockwise: 0 to 3. At 0 the north-west corner is at the top.
  int rotation() const { return rotation_; }
  void rotate(int quarter_turns);

  QPointF to_screen(QPointF ground, double height = 0) const;
  QPointF to_ground(QPointF screen) const;
  // It may be off the map.
  TilePos tile_at(QPointF screen) const;
  TilePos nearest_tile(QPointF screen) const;
  QPolygonF outline(TileRect tiles) const;
  QPolygonF outline(TilePos tile) const { return outline(TileRect{tile, tile}); }
  QPainterPath outline(const QRegion& tiles) const;
  // The window's four corners, as ground points.
  QPolygonF visible_ground() const;

  // In device pixels: how the map is laid on a plane, and the part of it that the window shows.
  Projection projection() const;
  PixelRect window() const;

 private:
  Size map_size_{1, 1};
  QSize viewport_{1, 1};
  double pixel_ratio_ = 1;
  QPointF centre_{0.5, 0.5};
  double zoom_ = kDefaultZoom;
  int rotation_ = 0;
};

}  // namespace borough::view
