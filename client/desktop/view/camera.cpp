#include "client/desktop/view/camera.hpp"

#include <QTransform>
#include <algorithm>
#include <cmath>

namespace borough::view {
namespace {

Vec2 vec_of(QPointF point) {
  return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}
QPointF point_of(Vec2 vec) { return {vec.x, vec.y}; }

}  // namespace

void Camera::set_map_size(Size size) {
  if (size == map_size_) return;
  map_size_ = size;
  look_at(QPointF(size.width, size.height) / 2);
}

void Camera::set_viewport(QSize size, double pixel_ratio) {
  viewport_ = size.expandedTo({1, 1});
  pixel_ratio_ = pixel_ratio;
}

void Camera::look_at(QPointF ground) {
  centre_ = {std::clamp<double>(ground.x(), 0, map_size_.width),
             std::clamp<double>(ground.y(), 0, map_size_.height)};
}

void Camera::pan(QPointF pixels) {
  look_at(centre_ - point_of(projection().to_ground(vec_of(pixels * pixel_ratio_))));
}

void Camera::set_zoom(double zoom) { zoom_ = std::clamp(zoom, kMinZoom, kMaxZoom); }

void Camera::zoom_about(QPointF screen, double factor) {
  const QPointF from_middle = screen - QPointF(viewport_.width(), viewport_.height()) / 2;
  const double before = zoom_;
  set_zoom(zoom_ * factor);
  pan(from_middle * (1 - zoom_ / before));
}

double Camera::fitting_zoom() const {
  const double tiles_across = (map_size_.width + map_size_.height) / 2.0;
  return std::min(viewport_.width(), 2 * viewport_.height()) / tiles_across;
}

void Camera::rotate(int quarter_turns) { rotation_ = (rotation_ + quarter_turns) & 3; }

QPointF Camera::to_screen(QPointF ground, double height) const {
  const PixelRect shown = window();
  const Vec2 pixel = projection().to_plane(lifted(vec_of(ground), static_cast<float>(height)));
  return (point_of(pixel) - QPointF(shown.left, shown.top)) / pixel_ratio_;
}

QPointF Camera::to_ground(QPointF screen) const {
  const PixelRect shown = window();
  const QPointF pixel = screen * pixel_ratio_ + QPointF(shown.left, shown.top);
  return point_of(projection().to_ground(vec_of(pixel)));
}

TilePos Camera::tile_at(QPointF screen) const {
  const Vec2 ground = vec_of(to_ground(screen));
  return {floor_of(ground.x), floor_of(ground.y)};
}

TilePos Camera::nearest_tile(QPointF screen) const {
  const TilePos tile = tile_at(screen);
  return {std::clamp(tile.x, 0, map_size_.width - 1), std::clamp(tile.y, 0, map_size_.height - 1)};
}

QPolygonF Camera::outline(TileRect tiles) const {
  const QPointF first(tiles.first.x, tiles.first.y);
  const QPointF end(tiles.last.x + 1, tiles.last.y + 1);
  return QPolygonF({to_screen(first), to_screen({end.x(), first.y()}), to_screen(end),
                    to_screen({first.x(), end.y()})});
}

QPainterPath Camera::outline(const QRegion& tiles) const {
  QPainterPath ground;
  ground.addRegion(tiles);
  const QPointF origin = to_screen({0, 0});
  const QPointF east = to_screen({1, 0}) - origin;
  const QPointF south = to_screen({0, 1}) - origin;
  return QTransform(east.x(), east.y(), south.x(), south.y(), origin.x(), origin.y())
      .map(ground.simplified());
}

QPolygonF Camera::visible_ground() const {
  const double width = viewport_.width();
  const double height = viewport_.height();
  return QPolygonF({to_ground({0, 0}), to_ground({width, 0}), to_ground({width, height}),
                    to_ground({0, height})});
}

Projection Camera::projection() const {
  return {static_cast<float>(zoom_ * pixel_ratio_), rotation_};
}

// On whole pixels, so that panning copies what is already drawn.
PixelRect Camera::window() const {
  const QSize size = viewport_ * pixel_ratio_;
  const QPointF middle = point_of(projection().to_plane(lifted(vec_of(centre_), 0)));
  const QPoint corner = (middle - QPointF(size.width(), size.height()) / 2).toPoint();
  return {corner.x(), corner.y(), corner.x() + size.width(), corner.y() + size.height()};
}

}  // namespace borough::view
