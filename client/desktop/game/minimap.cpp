#include "client/desktop/game/minimap.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "client/desktop/ui/theme.hpp"
#include "client/desktop/view/pictures.hpp"

namespace borough::desktop {

QTransform diamond_in(const QRectF& box, QSizeF map, int rotation) {
  const double across = std::min(box.width(), 2 * box.height()) / (map.width() + map.height());
  return QTransform::fromTranslate(-map.width() / 2, -map.height() / 2) *
         QTransform().rotate(90 * rotation) *
         QTransform(across, across / 2, -across, across / 2, box.center().x(), box.center().y());
}

QPixmap diamond_picture(const QImage& flat, QSize size, double pixel_ratio, int rotation) {
  // Drawn large and then reduced, so that no road falls between two pixels.
  constexpr int kOversampling = 3;
  QImage large(size * pixel_ratio * kOversampling, QImage::Format_ARGB32_Premultiplied);
  large.fill(Qt::transparent);
  QPainter painter(&large);
  painter.setTransform(diamond_in(large.rect(), flat.size(), rotation));
  painter.drawImage(0, 0, flat);
  painter.end();
  QPixmap picture = QPixmap::fromImage(
      large.scaled(size * pixel_ratio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
  picture.setDevicePixelRatio(pixel_ratio);
  return picture;
}

Minimap::Minimap(const client::Replica& city, Pilot& pilot) : city_(city), pilot_(pilot) {
  setAccessibleName(tr("Minimap"));
  setFixedHeight(104);
  setCursor(Qt::PointingHandCursor);
  connect(&pilot, &Pilot::moved, this, qOverload<>(&QWidget::update));
}

void Minimap::set_overlay(std::optional<OverlaySpec> overlay) {
  overlay_ = std::move(overlay);
  refresh();
}

void Minimap::refresh() {
  picture_ = {};
  update();
}

QTransform Minimap::to_widget() const {
  const Size map = city_.tiles.size();
  return diamond_in(rect(), QSizeF(map.width, map.height), pilot_.camera().rotation());
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  if (picture_.isNull() || rotation_ != pilot_.camera().rotation()) {
    rotation_ = pilot_.camera().rotation();
    const auto* values = overlay_ ? city_.overlay(overlay_->name) : nullptr;
    const QImage flat =
        values ? view::flat_map(city_.tiles, *overlay_, *values) : view::flat_map(city_.tiles);
    picture_ = diamond_picture(flat, size(), devicePixelRatioF(), rotation_);
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF in_view = to_widget().map(pilot_.camera().visible_ground()).boundingRect() &
                         QRectF(rect()).adjusted(1, 1, -1, -1);
  for (const QPen& pen :
       {QPen(theme::with_alpha(theme::kWindow, 140), 3.5), QPen(theme::kText, 1.5)}) {
    painter.setPen(pen);
    painter.drawRoundedRect(in_view, 2, 2);
  }
}

void Minimap::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  pilot_.look_at(to_widget().inverted().map(event->position()));
}

}  // namespace borough::desktop
