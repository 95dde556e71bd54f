#include "client/desktop/game/map_card.hpp"

#include <QPainter>
#include <cstdint>
#include <utility>

#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/overlay_colours.hpp"

namespace borough::desktop {
namespace {

// An overlay's colours from one value to another, left to right.
class Swatch : public QWidget {
 public:
  Swatch(OverlaySpec overlay, int first, int last)
      : overlay_(std::move(overlay)), first_(first), last_(last) {
    setFixedHeight(12);
    if (first == last) setFixedWidth(22);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    constexpr int kStops = 32;
    QLinearGradient ramp(0, 0, width(), 0);
    for (int stop = 0; stop <= kStops; ++stop) {
      const auto value = static_cast<std::uint8_t>(first_ + (last_ - first_) * stop / kStops);
      const QColor colour = view::overlay_colour(overlay_, value);
      ramp.setColorAt(double{1} * stop / kStops, colour.alpha() == 0 ? theme::kText : colour);
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::kMuted);
    painter.setBrush(ramp);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
  }

 private:
  OverlaySpec overlay_;
  int first_, last_;
};

}  // namespace

MapCard::MapCard(const client::Replica& city, Pilot& pilot, Shortcuts& shortcuts)
    : overlays_(city.rules.overlays), minimap_(new Minimap(city, pilot)) {
  std::erase_if(overlays_,
                [](const OverlaySpec& overlay) { return overlay.scale == OverlayScale::Streets; });
  choice_->addItem(icon(Icon::Layers, theme::kMuted), tr("No overlay"));
  for (const OverlaySpec& overlay : overlays_)
    choice_->addItem(icon(Icon::Layers, theme::kAccent), to_qt(overlay.label));
  choice_->setFocusPolicy(Qt::TabFocus);
  connect(choice_, &QComboBox::currentIndexChanged, this, &MapCard::choose_overlay);

  QVBoxLayout* column = make_column({minimap_}, 6);
  column->addLayout(
      make_row({shortcuts.button(Icon::RotateLeft, "rotate_left"), nullptr,
                shortcuts.button(Icon::Minus, "zoom_out"), shortcuts.button(Icon::Plus, "zoom_in"),
                shortcuts.button(Icon::Tour, "tour"), nullptr,
                shortcuts.button(Icon::RotateRight, "rotate_right")},
               2));
  column->addWidget(choice_);
  column->addLayout(legend_);
  fill(this, column, 8);
}

void MapCard::next_overlay() {
  choice_->setCurrentIndex((choice_->currentIndex() + 1) % choice_->count());
}

void MapCard::choose_overlay(int entry) {
  std::optional<OverlaySpec> overlay;
  if (entry > 0) overlay = overlays_[entry - 1];
  explain(std::nullopt);
  minimap_->set_overlay(overlay);
  emit overlay_chosen(overlay);
}

void MapCard::explain(const std::optional<OverlaySpec>& shown) {
  if (std::exchange(explained_, shown) == shown) return;
  clear_layout(legend_);
  if (!shown) return;
  if (choice_->currentIndex() == 0) legend_->addWidget(make_label(to_qt(shown->label), "strong"));
  show_legend(*shown);
}

void MapCard::show_legend(const OverlaySpec& overlay) {
  legend_->addSpacing(2);
  if (overlay.scale == OverlayScale::Categories) {
    int value = 0;
    for (const std::string& name : overlay.legend) {
      ++value;
      legend_->addWidget(grouped(make_row(
          {new Swatch(overlay, value, value), make_label(to_qt(name), "caption"), nullptr})));
    }
    return;
  }
  legend_->addWidget(new Swatch(overlay, 0, 255));
  if (overlay.legend.empty()) return;
  legend_->addWidget(
      grouped(make_row({make_label(to_qt(overlay.legend.front()), "caption"), nullptr,
                        make_label(to_qt(overlay.legend.back()), "caption")})));
}

}  // namespace borough::desktop
