#pragma once

#include <QAbstractSlider>

#include "client/desktop/ui/icons.hpp"
#include "client/session/past.hpp"

namespace borough::desktop {

Icon icon_of(client::MarkKind kind);
QColor colour_of(client::MarkKind kind);
QString tiles_text(std::int64_t count);
// The time of day at a moment, as near as the stops tell.
std::int64_t time_of(const client::Timeline& timeline, client::Moment moment);

// A slider over all of a city's life, drawn as its population, with its years and its marks.
class TimelineStrip : public QAbstractSlider {
  Q_OBJECT

 public:
  TimelineStrip();

  const client::Timeline& timeline() const { return timeline_; }
  void show_timeline(client::Timeline timeline);
  client::Moment moment() const { return moment_; }
  // Moves the handle without a signal.
  void show_moment(client::Moment moment);

 signals:
  // It is not settled while the handle is held.
  void chosen(borough::client::Moment moment, bool settled);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  QRectF chart() const;
  double share_of(client::Moment moment) const;
  double x_of(client::Moment moment) const;
  client::Moment moment_at(double share) const;
  const client::Mark* mark_near(QPointF point) const;
  void choose(QPointF point, bool settled);
  void paint_population(QPainter& painter) const;
  void paint_dates(QPainter& painter) const;

  client::Timeline timeline_;
  client::Moment moment_ = 0;
};

}  // namespace borough::desktop
