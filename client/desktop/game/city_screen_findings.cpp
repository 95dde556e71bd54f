// The parts of a city's screen that show what the side panel has found, and mend it.
#include <algorithm>

#include "client/desktop/game/city_screen.hpp"

namespace borough::desktop {

void CityScreen::connect_findings() {
  connect(map_, &MapView::painted, this,
          [this](QPainter* painter) { paint_findings(*painter, camera(), panel_->findings()); });
  connect(panel_, &SidePanel::findings_changed, map_, qOverload<>(&QWidget::update));
  connect(panel_, &SidePanel::page_changed, this, &CityScreen::subscribe);
  connect(panel_, &SidePanel::remedy_chosen, this, &CityScreen::carry_out);
  connect(panel_, &SidePanel::place_chosen, this, [this](TilePos place) {
    constexpr double kZoomToSeeAQueue = 56;
    if (!city_.tiles.contains(place)) return;
    builder_.set_tool(std::nullopt);
    panel_->inspect(place);
    pilot_.glide_to(place);
    if (camera().zoom() < kZoomToSeeAQueue) pilot_.zoom_by(kZoomToSeeAQueue / camera().zoom());
  });
}

void CityScreen::carry_out(const Remedy& remedy) {
  // Half of a remedy may be worse than none.
  if (const Money funds = city_.figure("funds"); remedy.cost > std::max<Money>(funds, 0)) {
    show_refusal(
        tr("The city has %1, and this costs %2.").arg(money_text(funds), money_text(remedy.cost)));
    return;
  }
  touched_ = true;
  preferences_.play(Sound::Lay);
  for (const BuildCommand& build : remedy.builds) send(build);
  panel_->refetch();
}

void CityScreen::introduce_rules(const QString& about_the_original) {
  toast_->tell(Icon::Traffic, theme::kGood,
               tr("This is the %1 copy. %2").arg(to_qt(rules_.label), about_the_original));
  if (index_by_name(rules_.overlays, kCongestionOverlay)) panel_->open("traffic");
}

}  // namespace borough::desktop
