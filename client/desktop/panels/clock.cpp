#include "client/desktop/panels/clock.hpp"

#include <QPainter>
#include <QPainterPath>
#include <QTime>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "client/desktop/ui/theme.hpp"
#include "core/city/description.hpp"

namespace borough::desktop {
namespace {

constexpr int kSunrise = 5 * 60 + 20, kSunset = 19 * 60 + 10;

int minute_within_day(std::int64_t minute) {
  return static_cast<int>(std::clamp<std::int64_t>(minute, 0, kMinutesPerDay - 1));
}

}  // namespace

QString time_of_day_text(std::int64_t minute) {
  return QTime(0, 0).addSecs(60 * minute_within_day(minute)).toString("HH:mm");
}

Clock::Clock() {
  setAccessibleName(tr("Time of day"));
  setToolTip(accessibleName());
  setFixedSize(62, 44);
}

void Clock::show_time(std::int64_t minute) {
  if (std::exchange(minute_, minute_within_day(minute)) == minute_within_day(minute)) return;
  setAccessibleDescription(time_of_day_text(minute));
  update();
}

void Clock::paintEvent(QPaintEvent* /*event*/) {
  const bool is_day = minute_ >= kSunrise && minute_ < kSunset;
  const int since = (minute_ - (is_day ? kSunrise : kSunset) + kMinutesPerDay) % kMinutesPerDay;
  const int lasts = is_day ? kSunset - kSunrise : kMinutesPerDay - kSunset + kSunrise;
  const double angle = std::numbers::pi * since / lasts;
  const QRectF dome(5, 6, width() - 10, 2 * (height() - 16));

  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme::kLine, 1.5));
  painter.drawArc(dome, 0, 180 * 16);
  painter.setPen(theme::kText);
  painter.setFont(theme::font(13, QFont::DemiBold));
  painter.drawText(rect().adjusted(0, 0, 0, -5), Qt::AlignHCenter | Qt::AlignBottom,
                   accessibleDescription());

  const QPointF at = dome.center() - QPointF(std::cos(angle) * dome.width() / 2,
                                             std::sin(angle) * dome.height() / 2);
  QPainterPath body;
  body.addEllipse(at, 4.5, 4.5);
  QPainterPath shade;
  if (!is_day) shade.addEllipse(at + QPointF(2.6, -1.6), 3.8, 3.8);
  painter.fillPath(body.subtracted(shade), is_day ? theme::kAccent : theme::kText);
}

}  // namespace borough::desktop
