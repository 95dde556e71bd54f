#pragma once

#include <QWidget>
#include <optional>

#include "client/desktop/game/pilot.hpp"
#include "client/session/replica.hpp"

namespace borough::desktop {

// From ground points to a diamond that fills a box, turned as the camera would turn it.
QTransform diamond_in(const QRectF& box, QSizeF map, int rotation);
// A picture from view::flat_map() as such a diamond.
QPixmap diamond_picture(const QImage& flat, QSize size, double pixel_ratio, int rotation);

// The whole map, with the part in view outlined. A click or a drag goes there.
class Minimap : public QWidget {
  Q_OBJECT

 public:
  Minimap(const client::Replica& city, Pilot& pilot);
  void set_overlay(std::optional<OverlaySpec> overlay);
  void refresh();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  QTransform to_widget() const;

  const client::Replica& city_;
  Pilot& pilot_;
  std::optional<OverlaySpec> overlay_;
  QPixmap picture_;  // Null when out of date.
  int rotation_ = 0;
};

}  // namespace borough::desktop
