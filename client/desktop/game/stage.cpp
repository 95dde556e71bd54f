#include "client/desktop/game/stage.hpp"

#include <QEvent>
#include <algorithm>
#include <utility>

namespace borough::desktop {
namespace {

constexpr int kLeftColumnWidth = 222;

// Returns where the next card of the column goes.
int place_card(QWidget& card, int left, int top, int width) {
  if (card.isHidden()) return top;
  const int height =
      card.hasHeightForWidth() ? card.heightForWidth(width) : card.sizeHint().height();
  card.setGeometry(left, top, width, height);
  return top + card.height() + theme::kGap;
}

}  // namespace

void Stage::set_parts(Parts parts) {
  parts_ = std::move(parts);
  parts_.map->setParent(this);
  parts_.map->lower();
  for (QWidget* card : parts_.left) card->setParent(this);
  connect(parts_.panel, &SidePanel::resize_wanted, this, &Stage::arrange);
}

bool Stage::event(QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::Resize || type == QEvent::Show || type == QEvent::LayoutRequest) arrange();
  return QWidget::event(event);
}

void Stage::arrange() {
  using theme::kGap;
  parts_.map->setGeometry(rect());

  ToolDock& dock = *parts_.dock;
  dock.fit_within(width() - 2 * kGap);
  dock.move((width() - dock.width()) / 2, height() - dock.height() - kGap);

  PanelRail& rail = *parts_.rail;
  rail.fit_within((dock.isHidden() ? height() : dock.y()) - 2 * kGap);
  rail.move(width() - rail.width() - kGap, kGap);
  const int right = rail.isHidden() ? width() : rail.x();

  SidePanel& panel = *parts_.panel;
  const int panel_left = right - panel.width() - kGap / 2;
  const int floor = dock.isHidden() || dock.geometry().right() < panel_left ? height() : dock.y();
  if (!panel.isHidden())
    panel.setGeometry(panel_left, kGap, panel.width(),
                      std::min(panel.wanted_height(), floor - 2 * kGap));

  int top = kGap;
  for (QWidget* card : parts_.left) top = place_card(*card, kGap, top, kLeftColumnWidth);
  top = kGap;
  for (QWidget* card : parts_.middle) {
    const int wide = card->minimumWidth();
    const int rightmost = (panel.isHidden() ? right : panel_left) - kGap - wide;
    top = place_card(*card, std::min((width() - wide) / 2, rightmost), top, wide);
  }
}

}  // namespace borough::desktop
