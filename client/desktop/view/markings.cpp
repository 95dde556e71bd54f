#include "client/desktop/view/markings.hpp"

#include <QPainter>
#include <QRegion>
#include <algorithm>
#include <cmath>

#include "client/desktop/view/canvas_image.hpp"
#include "client/desktop/view/studio.hpp"
#include "core/world/catalogue.hpp"

namespace borough::view {
namespace {

// A ghost's models are drawn no larger than this and then stretched, which keeps them instant.
constexpr float kWidestGhostTile = 128;
// A larger drag shows only its footprint.
constexpr std::size_t kMostGhostPieces = 1500;

QImage power_sign(int side) {
  QImage sign(side, side, QImage::Format_ARGB32_Premultiplied);
  sign.fill(Qt::transparent);
  QPainter painter(&sign);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(side / 24.0, side / 24.0);
  painter.setPen(QPen(QColor(0xff5a48), 2));
  painter.setBrush(QColor(0x22262e));
  painter.drawEllipse(QPointF(12, 12), 10.5, 10.5);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(0xffd83a));
  painter.drawPolygon(
      QPolygonF({{14, 4}, {7, 13.4}, {11.2, 13.4}, {10, 20}, {17, 10.4}, {12.8, 10.4}}));
  return sign;
}

}  // namespace

void paint_power_signs(QPainter& painter, const Camera& camera, std::span<const Vec3> points) {
  if (points.empty()) return;
  const double side = std::clamp(camera.zoom() * 0.55, 6.0, 44.0);
  QImage sign = power_sign(qRound(side * camera.pixel_ratio()));
  sign.setDevicePixelRatio(camera.pixel_ratio());
  for (const Vec3 point : points)
    painter.drawImage(camera.to_screen({point.x, point.y}, point.z) - QPointF(side, side) / 2,
                      sign);
}

void GhostPainter::set(Ghost ghost) {
  ghost_ = std::move(ghost);
  std::ranges::sort(ghost_.covered);
  fitted_ = false;
}

void GhostPainter::paint(QPainter& painter, const Camera& camera, const TileMap& map,
                         art::Gallery& gallery) {
  if (ghost_.covered.empty() && ghost_.edits.empty()) return;
  if (!fitted_) fit_to(map);
  painter.save();
  paint_footprint(painter, camera);
  paint_models(painter, camera, gallery);
  painter.restore();
}

void GhostPainter::fit_to(const TileMap& map) {
  fitted_ = true;
  pieces_.clear();
  std::erase_if(ghost_.edits, [&](const TileEdit& edit) { return !map.contains(edit.pos); });
  TileMap planned = map;
  for (const TileEdit& edit : ghost_.edits) planned.set(edit.pos, edit.after);
  clears_ = std::ranges::any_of(ghost_.edits, [](const TileEdit& edit) {
    const TileKind kind = traits(edit.after.id).kind;
    return kind == TileKind::Dirt || kind == TileKind::Water || kind == TileKind::Debris;
  });
  if (clears_ || ghost_.edits.size() > kMostGhostPieces) return;
  for (const TileEdit& edit : ghost_.edits) {
    const art::Look look = art::look_of(planned, edit.pos);
    if (look.subject != art::Subject::Nothing) pieces_.push_back({look, origin_of(look, edit.pos)});
  }
}

void GhostPainter::paint_footprint(QPainter& painter, const Camera& camera) const {
  // A region merges the runs down each column into a few rectangles.
  QRegion tiles;
  for (auto run = ghost_.covered.begin(); run != ghost_.covered.end();) {
    auto last = std::adjacent_find(run, ghost_.covered.end(), [](TilePos a, TilePos b) {
      return b.x != a.x || b.y > a.y + 1;
    });
    if (last == ghost_.covered.end()) --last;
    tiles += QRect(run->x, run->y, 1, last->y - run->y + 1);
    run = last + 1;
  }
  QColor colour(clears_ ? 0xffa62b : 0xffffff);
  if (ghost_.refused) colour = QColor(0xff2e2e);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, 2));
  colour.setAlpha(ghost_.refused || clears_ ? 125 : 80);
  painter.setBrush(colour);
  painter.drawPath(camera.outline(tiles));
}

void GhostPainter::paint_models(QPainter& painter, const Camera& camera, art::Gallery& gallery) {
  const Projection shown = camera.projection();
  const float stepped = std::exp2(std::ceil(std::log2(shown.tile_width) * 2) / 2);
  const Projection projection{std::min(stepped, kWidestGhostTile), shown.rotation};
  if (projection != std::exchange(sprite_projection_, projection)) sprites_.clear();
  std::ranges::sort(pieces_, {},
                    [&](const Piece& piece) { return shown.to_plane(lifted(piece.origin, 0)).y; });

  const double scale = camera.zoom() / projection.tile_width;
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.setOpacity(ghost_.refused ? 0.4 : 0.85);
  for (const auto& [look, origin] : pieces_) {
    auto [entry, is_new] = sprites_.try_emplace(look.key());
    Canvas& sprite = entry->second;
    if (is_new)
      sprite =
          draw_sprite(gallery.model_of(look), projection.tile_width, east_of(look, shown), false);
    const QPointF corner = QPointF(sprite.area.left, sprite.area.top) * scale;
    painter.drawImage(QRectF(camera.to_screen({origin.x, origin.y}) + corner,
                             QSizeF(sprite.area.width(), sprite.area.height()) * scale),
                      image_of(sprite));
  }
}

}  // namespace borough::view
