// The parts of a city's screen that show what the side panel has found, and mend it.
#include <algorithm>

#include "client/desktop/game/city_screen.hpp"

namespace borough::desktop {
namespace {

// The server judges each build of a remedy alone, so the whole is judged here.
std::optional<QString> obstacle_to_spending(Money cost, Money funds,
                                            const client::Session& session) {
  if (cost > std::max<Money>(funds, 0))
    return CityScreen::tr("The city has %1, and this costs %2.")
        .arg(money_text(funds), money_text(cost));
  const client::Person* we = session.company().find(session.server().player);
  if (we == nullptr || we->role != client::Role::Builder) return std::nullopt;
  const Money allowance = session.company().policy.allowance.value_or(0);
  if (allowance > 0 && cost > allowance - we->spent)
    return CityScreen::tr("You have %1 of your allowance left, and this costs %2.")
        .arg(money_text(allowance - we->spent), money_text(cost));
  const Money vote_above = session.company().policy.vote_above.value_or(0);
  if (vote_above > 0 && cost > vote_above)
    return CityScreen::tr("A build above %1 needs a vote. Drag each road, or ask the owner.")
        .arg(money_text(vote_above));
  return std::nullopt;
}

}  // namespace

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
  if (const auto obstacle = obstacle_to_spending(remedy.cost, city_.figure("funds"), session_)) {
    show_refusal(*obstacle);
    return;
  }
  if (refuses_while_cut_off()) return;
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
