#include "client/desktop/panels/graph_panel.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

#include "client/desktop/panels/series_colour.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {
namespace {

constexpr int kChartHeight = 64;
constexpr int kCaptionHeight = 20;
constexpr double kPlotInset = 5;

}  // namespace

Charts::Charts() {
  setMouseTracking(true);
  setAccessibleName(tr("Graphs"));
}

void Charts::show_history(std::vector<Series> history, std::int64_t month) {
  history_ = std::move(history);
  month_ = month;
  setFixedHeight(static_cast<int>(history_.size()) * kChartHeight + kCaptionHeight);
  describe();
}

void Charts::set_yearly(bool yearly) {
  yearly_ = yearly;
  describe();
}

void Charts::describe() {
  QStringList lines;
  for (const Series& series : history_) {
    const auto& entries = entries_of(series);
    if (entries.empty()) continue;
    lines << tr("%1: from %2 to %3")
                 .arg(to_qt(series.label), count_text(entries.back()), count_text(entries.front()));
  }
  setAccessibleDescription(lines.join('\n'));
  update();
}

const std::vector<std::int32_t>& Charts::entries_of(const Series& series) const {
  return yearly_ ? series.yearly : series.monthly;
}

int Charts::longest() const {
  std::size_t most = 2;
  for (const Series& series : history_) most = std::max(most, entries_of(series).size());
  return static_cast<int>(most);
}

double Charts::x_of(int age) const {
  return std::lerp(width() - kPlotInset, kPlotInset, age / (longest() - 1.0));
}

QString Charts::date_of(int age) const {
  return yearly_ ? QString::number(month_ / 12 - age) : month_text(month_ - age);
}

void Charts::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QRectF box(0, 0, width(), kChartHeight);
  for (std::size_t i = 0; i < history_.size(); ++i, box.translate(0, kChartHeight))
    paint_chart(painter, i, box);
  box.setHeight(kCaptionHeight);
  if (!history_.empty()) paint_axis(painter, box);
}

void Charts::paint_chart(QPainter& painter, std::size_t index, const QRectF& box) const {
  const auto& entries = entries_of(history_[index]);
  if (entries.empty()) return;
  const QColor colour = series_colour(index);
  const int count = static_cast<int>(entries.size());
  const int age = std::min(pointed_age_.value_or(0), count - 1);
  const auto [least, most] = std::ranges::minmax(entries);

  const QRectF caption(box.topLeft(), QSizeF(box.width(), kCaptionHeight));
  painter.setFont(theme::font(12, QFont::DemiBold));
  painter.setPen(colour);
  painter.drawText(caption, Qt::AlignVCenter, to_qt(history_[index].label));
  painter.setPen(theme::kText);
  painter.drawText(caption, Qt::AlignVCenter | Qt::AlignRight, count_text(entries[age]));

  const QRectF well = box.adjusted(0, kCaptionHeight, 0, -3);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kWindow);
  painter.drawRoundedRect(well, 6, 6);

  const double floor = std::min(least, 0);
  const double ceiling = std::max(most, 1);
  const auto y_of = [&](double value) {
    return std::lerp(well.bottom() - kPlotInset, well.top() + kPlotInset,
                     (value - floor) / (ceiling - floor));
  };
  QPolygonF line;
  for (int i = 0; i < count; ++i) line << QPointF(x_of(i), y_of(entries[i]));
  painter.setBrush(theme::with_alpha(colour, 45));
  painter.drawPolygon(QPolygonF(line)
                      << QPointF(line.back().x(), y_of(0)) << QPointF(x_of(0), y_of(0)));
  painter.setPen(QPen(colour, 1.5));
  painter.drawPolyline(line);
  painter.setBrush(colour);
  painter.drawEllipse(line[age], 2.2, 2.2);

  painter.setFont(theme::font(10));
  painter.setPen(theme::kMuted);
  painter.drawText(caption.adjusted(0, 1, -64, 0), Qt::AlignVCenter | Qt::AlignRight,
                   tr("peak %1").arg(count_text(most)));
  if (pointed_age_)
    painter.drawLine(QPointF(x_of(age), well.top()), QPointF(x_of(age), well.bottom()));
}

void Charts::paint_axis(QPainter& painter, const QRectF& box) const {
  painter.setFont(theme::font(11));
  painter.setPen(theme::kMuted);
  painter.drawText(box, Qt::AlignVCenter, date_of(longest() - 1));
  painter.drawText(box, Qt::AlignVCenter | Qt::AlignRight, date_of(0));
  if (pointed_age_) painter.setPen(theme::kAccent);
  painter.drawText(box, Qt::AlignCenter, date_of(pointed_age_.value_or(longest() / 2)));
}

void Charts::mouseMoveEvent(QMouseEvent* event) {
  const double from_right = (x_of(0) - event->position().x()) / (width() - 2 * kPlotInset);
  pointed_age_ = qRound(std::clamp(from_right, 0.0, 1.0) * (longest() - 1));
  update();
}

void Charts::leaveEvent(QEvent* /*event*/) {
  pointed_age_.reset();
  update();
}

GraphPanel::GraphPanel() {
  QPushButton* decade = make_button(tr("10 years"), [this] { charts_->set_yearly(false); });
  QPushButton* century = make_button(tr("120 years"), [this] { charts_->set_yearly(true); });
  for (QPushButton* button : {decade, century}) {
    button->setCheckable(true);
    button->setAutoExclusive(true);
  }
  decade->setChecked(true);
  QVBoxLayout* column = make_column({charts_, nullptr});
  column->insertLayout(0, make_row({decade, century}));
  setLayout(column);
}

}  // namespace borough::desktop
