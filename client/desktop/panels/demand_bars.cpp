#include "client/desktop/panels/demand_bars.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "client/desktop/panels/series_colour.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {
namespace {

constexpr int kDemandTrackWidth = 90;

QFont demand_font() { return theme::font(10, QFont::Bold); }

}  // namespace

DemandBars::DemandBars(const RulesDescription& rules) : demands_(figures_in(rules, "demand")) {
  setAccessibleName(tr("Demand"));
  set_named(false);
}

void DemandBars::set_named(bool named) {
  named_ = named;
  int widest = 0;
  for (const FigureSpec& demand : demands_)
    widest = std::max(widest, QFontMetrics(demand_font()).horizontalAdvance(name_of(demand)));
  setFixedSize(has_bars() ? widest + 6 + kDemandTrackWidth : 0, 39);
}

QString DemandBars::name_of(const FigureSpec& demand) const {
  return named_ ? to_qt(demand.label) : to_qt(demand.label).left(1);
}

void DemandBars::show_figures(const Figures& figures) {
  std::vector<int> percents;
  QStringList lines;
  for (const FigureSpec& demand : demands_) {
    const double share = share_of_range(demand, figures.value(demand.name));
    percents.push_back(static_cast<int>(std::lround(200 * share - 100)));
    const QString line = percents.back() < 0 ? tr("%1: too much (%2%)") : tr("%1: wanted (%2%)");
    lines << line.arg(to_qt(demand.label), QString::number(percents.back()));
  }
  if (percents == percents_) return;
  percents_ = percents;
  setAccessibleDescription(lines.join('\n'));
  setToolTip(plain_tooltip(accessibleDescription()));
  update();
}

void DemandBars::paintEvent(QPaintEvent* /*event*/) {
  const double left = width() - kDemandTrackWidth;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(demand_font());
  for (std::size_t i = 0; i < percents_.size(); ++i) {
    const double pitch = static_cast<double>(height()) / static_cast<double>(percents_.size());
    const double top = pitch * static_cast<double>(i);
    painter.setPen(series_colour(i));
    painter.drawText(QRectF(0, top, left, pitch), Qt::AlignVCenter, name_of(demands_[i]));

    const QRectF track(left, top + pitch / 2 - 4, width() - left, 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::kWindow);
    painter.drawRoundedRect(track, 3, 3);
    painter.setBrush(theme::with_alpha(series_colour(i), percents_[i] < 0 ? 130 : 255));
    const QRectF bar(track.center().x(), track.top(), track.width() * percents_[i] / 200,
                     track.height());
    painter.drawRoundedRect(bar.normalized(), 2, 2);
  }
  painter.fillRect(QRectF((left + width()) / 2 - 0.5, 0, 1, height()), theme::kMuted);
}

}  // namespace borough::desktop
