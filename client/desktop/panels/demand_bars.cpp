#include "client/desktop/panels/demand_bars.hpp"

#include <QPainter>
#include <cmath>

#include "client/desktop/panels/series_colour.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

DemandBars::DemandBars(const RulesDescription& rules) : demands_(figures_in(rules, "demand")) {
  setFixedSize(demands_.empty() ? 0 : 104, 39);
  setAccessibleName(tr("Demand"));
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
  constexpr double kLetterWidth = 14;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(theme::font(10, QFont::Bold));
  for (std::size_t i = 0; i < percents_.size(); ++i) {
    const double pitch = static_cast<double>(height()) / static_cast<double>(percents_.size());
    const double top = pitch * static_cast<double>(i);
    painter.setPen(series_colour(i));
    painter.drawText(QRectF(0, top, kLetterWidth, pitch), Qt::AlignVCenter,
                     to_qt(demands_[i].label).left(1));

    const QRectF track(kLetterWidth, top + pitch / 2 - 4, width() - kLetterWidth, 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::kWindow);
    painter.drawRoundedRect(track, 3, 3);
    painter.setBrush(theme::with_alpha(series_colour(i), percents_[i] < 0 ? 130 : 255));
    const QRectF bar(track.center().x(), track.top(), track.width() * percents_[i] / 200,
                     track.height());
    painter.drawRoundedRect(bar.normalized(), 2, 2);
  }
  painter.fillRect(QRectF((kLetterWidth + width()) / 2 - 0.5, 0, 1, height()), theme::kMuted);
}

}  // namespace borough::desktop
