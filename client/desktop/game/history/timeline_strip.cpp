#include "client/desktop/game/history/timeline_strip.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr int kSliderSteps = 200;
constexpr double kPinRadius = 9, kPinRow = 22, kDateRow = 18;

}  // namespace

Icon icon_of(client::MarkKind kind) {
  constexpr std::array kIcons{Icon::Flag, Icon::People, Icon::Undo, Icon::Disaster,
                              Icon::Evaluation};
  return kIcons.at(std::to_underlying(kind));
}

QColor colour_of(client::MarkKind kind) {
  constexpr std::array kColours{theme::kAccent, theme::kMuted, theme::kInfo, theme::kBad,
                                theme::kGood};
  return kColours.at(std::to_underlying(kind));
}

QString tiles_text(std::int64_t count) {
  return count == 1 ? QObject::tr("1 tile") : QObject::tr("%1 tiles").arg(count_text(count));
}

std::int64_t time_of(const client::Timeline& timeline, client::Moment moment) {
  constexpr int kMomentsPerSecond = 20;
  const auto next = std::ranges::upper_bound(timeline.stops, moment, {}, &client::Stop::moment);
  if (next == timeline.stops.begin()) return 0;
  const client::Stop& last = *(next - 1);
  const std::int64_t run_on = last.at + (moment - last.moment) / kMomentsPerSecond;
  return next == timeline.stops.end() ? run_on : std::min(run_on, next->at);
}

TimelineStrip::TimelineStrip() {
  setAccessibleName(tr("Timeline"));
  setOrientation(Qt::Horizontal);
  setRange(0, kSliderSteps);
  setPageStep(kSliderSteps / 10);
  setFixedHeight(92);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::PointingHandCursor);
  connect(this, &QAbstractSlider::valueChanged, this, [this](int step) {
    moment_ = moment_at(static_cast<double>(step) / maximum());
    emit chosen(moment_, true);
  });
}

void TimelineStrip::show_timeline(client::Timeline timeline) {
  timeline_ = std::move(timeline);
  const QSignalBlocker silence(this);
  setMaximum(static_cast<int>(
      std::clamp<client::Moment>(timeline_.last - timeline_.first, 1, kSliderSteps)));
  show_moment(moment_);
}

void TimelineStrip::show_moment(client::Moment moment) {
  const QSignalBlocker silence(this);
  moment_ = moment;
  setValue(qRound(share_of(moment) * maximum()));
  update();
}

QRectF TimelineStrip::chart() const {
  return QRectF(rect()).adjusted(kPinRadius + 2, kPinRow, -kPinRadius - 2, -kDateRow);
}

double TimelineStrip::share_of(client::Moment moment) const {
  if (timeline_.last == timeline_.first) return 1;
  return std::clamp(static_cast<double>(moment - timeline_.first) /
                        static_cast<double>(timeline_.last - timeline_.first),
                    0.0, 1.0);
}

double TimelineStrip::x_of(client::Moment moment) const {
  return chart().left() + share_of(moment) * chart().width();
}

client::Moment TimelineStrip::moment_at(double share) const {
  return timeline_.first + std::llround(std::clamp(share, 0.0, 1.0) *
                                        static_cast<double>(timeline_.last - timeline_.first));
}

const client::Mark* TimelineStrip::mark_near(QPointF point) const {
  const client::Mark* topmost = nullptr;
  for (const client::Mark& mark : timeline_.marks)
    if (point.y() < kPinRow && std::abs(x_of(mark.moment) - point.x()) <= kPinRadius)
      topmost = &mark;
  return topmost;
}

void TimelineStrip::choose(QPointF point, bool settled) {
  const client::Mark* mark = mark_near(point);
  show_moment(mark ? mark->moment : moment_at((point.x() - chart().left()) / chart().width()));
  setSliderDown(!settled);
  emit chosen(moment_, settled);
}

void TimelineStrip::mousePressEvent(QMouseEvent* event) { choose(event->position(), false); }
void TimelineStrip::mouseMoveEvent(QMouseEvent* event) { choose(event->position(), false); }
void TimelineStrip::mouseReleaseEvent(QMouseEvent* event) { choose(event->position(), true); }

bool TimelineStrip::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QAbstractSlider::event(event);
  const auto& help = *static_cast<QHelpEvent*>(event);
  const client::Mark* mark = mark_near(help.pos());
  QToolTip::showText(help.globalPos(), mark ? plain_tooltip(to_qt(describe(*mark))) : QString());
  return true;
}

void TimelineStrip::paint_population(QPainter& painter) const {
  const QRectF box = chart();
  const auto most = std::max<std::int64_t>(
      std::ranges::max(timeline_.stops, {}, &client::Stop::population).population, 1);
  QPolygonF line;
  std::int64_t before = 0;
  // Only the stops are known, and a slope from empty land would show people who had not yet come.
  for (const client::Stop& stop : timeline_.stops) {
    const double x = x_of(stop.moment);
    const double share = static_cast<double>(stop.population) / static_cast<double>(most);
    if (std::exchange(before, stop.population) == 0 && !line.isEmpty())
      line << QPointF(x, line.back().y());
    line << QPointF(x, box.bottom() - 4 - (box.height() - 10) * share);
  }
  line << QPointF(box.right(), line.back().y());
  const QPolygonF area = QPolygonF(line) << box.bottomRight() << box.bottomLeft();

  // What is still to come at this moment is grey.
  const double now = x_of(moment_);
  for (const auto& [part, colour] :
       {std::pair{QRectF(box.topLeft(), QPointF(now, box.bottom())), theme::kAccent},
        std::pair{QRectF(QPointF(now, box.top()), box.bottomRight()), theme::kMuted}}) {
    QLinearGradient fade(box.topLeft(), box.bottomLeft());
    fade.setColorAt(0, theme::with_alpha(colour, 120));
    fade.setColorAt(1, theme::with_alpha(colour, 25));
    painter.setClipRect(part);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fade);
    painter.drawPolygon(area);
    painter.setPen(QPen(colour, 1.5));
    painter.drawPolyline(line);
  }
  painter.setClipping(false);
}

// A rollback makes the calendar jump, so dates are written at stops and not at even steps.
void TimelineStrip::paint_dates(QPainter& painter) const {
  constexpr double kSpaceBetween = 36;
  painter.setFont(theme::font(11));
  const QRectF row(chart().left(), chart().bottom() + 2, chart().width(), kDateRow - 2);
  painter.setPen(theme::kMuted);
  QRectF end;
  painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, tr("Now"), &end);
  double free_from = 0;
  QString previous;
  for (const client::Stop& stop : timeline_.stops) {
    const QString date = month_text(stop.month);
    const double x = x_of(stop.moment);
    const double right = x + painter.fontMetrics().horizontalAdvance(date) + kSpaceBetween;
    if (x < free_from || right > end.left() || date == previous) continue;
    painter.fillRect(QRectF(x, chart().top(), 1, chart().height()),
                     theme::with_alpha(theme::kText, 28));
    painter.drawText(QRectF(x, row.top(), right - x, row.height()), Qt::AlignVCenter, date);
    free_from = right;
    previous = date;
  }
}

void TimelineStrip::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF box = chart();
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kWindow);
  painter.drawRoundedRect(box.adjusted(-4, 0, 4, 0), 6, 6);
  if (timeline_.stops.empty()) return;
  paint_population(painter);
  paint_dates(painter);

  for (const client::Mark& mark : timeline_.marks) {
    const QPointF pin(x_of(mark.moment), kPinRadius + 1);
    painter.setPen(QPen(theme::with_alpha(colour_of(mark.kind), 130), 1));
    painter.drawLine(pin, QPointF(pin.x(), box.bottom()));
    painter.setPen(QPen(theme::kSurface, 1.5));
    painter.setBrush(colour_of(mark.kind));
    painter.drawEllipse(pin, kPinRadius, kPinRadius);
    icon(icon_of(mark.kind), theme::kWindow)
        .paint(&painter, QRect(pin.toPoint() - QPoint(6, 6), QSize(12, 12)));
  }

  const double x = x_of(moment_);
  painter.setPen(QPen(theme::kText, 2));
  painter.drawLine(QPointF(x, box.top()), QPointF(x, box.bottom()));
  painter.setPen(QPen(theme::kSurface, 2));
  painter.setBrush(hasFocus() ? theme::kAccent : theme::kText);
  painter.drawRoundedRect(QRectF(x - 6, box.center().y() - 13, 12, 26), 6, 6);
}

}  // namespace borough::desktop
