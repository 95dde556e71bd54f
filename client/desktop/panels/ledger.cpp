#include "client/desktop/panels/ledger.hpp"

#include <QPaintEvent>
#include <QPainter>
#include <algorithm>
#include <array>

#include "client/desktop/ui/text.hpp"
#include "client/desktop/ui/theme.hpp"

namespace borough::desktop {
namespace {

constexpr int kHeadHeight = 22, kMonthHeight = 42, kFigureLine = 22;
constexpr std::size_t kMostMonthsShown = 2400;

// The month at the left, and each amount to the right of its column.
void draw_cells(QPainter& painter, QRect line, const std::array<QString, 4>& cells,
                const QColor& last) {
  constexpr std::array kFromRight{122, 68, 0};
  painter.drawText(line, Qt::AlignVCenter, cells[0]);
  for (std::size_t column = 0; column < kFromRight.size(); ++column) {
    if (column + 1 == kFromRight.size()) painter.setPen(last);
    painter.drawText(line.adjusted(0, 0, -kFromRight[column], 0), Qt::AlignVCenter | Qt::AlignRight,
                     cells[column + 1]);
  }
}

}  // namespace

LedgerPanel::LedgerPanel() {
  setAccessibleName(tr("Months"));
  setFixedHeight(kHeadHeight + kMonthHeight);
}

void LedgerPanel::show_ledger(const std::vector<LedgerLine>& lines) {
  if (lines == lines_) return;
  lines_ = lines;
  lines_.resize(std::min(lines_.size(), kMostMonthsShown));
  setFixedHeight(kHeadHeight + kMonthHeight * std::max(static_cast<int>(lines_.size()), 1));
  const LedgerLine newest = lines_.empty() ? LedgerLine{} : lines_.front();
  setAccessibleDescription(lines_.empty()
                               ? QString()
                               : tr("%1: income %2, upkeep %3, balance %4. %5")
                                     .arg(month_text(newest.month), money_text(newest.income),
                                          money_text(newest.upkeep), money_text(newest.balance),
                                          to_qt(newest.changes)));
  update();
}

void LedgerPanel::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  painter.setFont(theme::font(11));
  painter.setPen(theme::kMuted);
  draw_cells(painter, {0, 0, width(), kHeadHeight},
             {tr("Month"), tr("Income"), tr("Upkeep"), tr("Balance")}, theme::kMuted);
  if (lines_.empty())
    painter.drawText(QRect(0, kHeadHeight, width(), kMonthHeight), Qt::AlignCenter,
                     tr("No month has ended yet."));

  const int last =
      std::min(event->rect().bottom() / kMonthHeight, static_cast<int>(lines_.size()) - 1);
  for (int row = std::max(event->rect().top() - kHeadHeight, 0) / kMonthHeight; row <= last;
       ++row) {
    const LedgerLine& line = lines_[row];
    const int top = kHeadHeight + row * kMonthHeight;
    painter.fillRect(0, top, width(), 1, theme::kRaised);
    painter.setFont(theme::font(12, QFont::Medium));
    painter.setPen(theme::kText);
    draw_cells(painter, {0, top + 2, width(), kFigureLine},
               {month_text(line.month), money_text(line.income), money_text(line.upkeep),
                money_text(line.balance)},
               line.balance < 0 ? theme::kBad : theme::kGood);
    painter.setFont(theme::font(11));
    painter.setPen(theme::kMuted);
    const QString changes =
        line.changes.empty() ? tr("Nothing grew or shrank") : to_qt(line.changes);
    painter.drawText(QRect(0, top + kFigureLine, width(), kMonthHeight - kFigureLine), Qt::AlignTop,
                     painter.fontMetrics().elidedText(changes, Qt::ElideRight, width()));
  }
}

}  // namespace borough::desktop
