#include "client/desktop/game/panel_rail.hpp"

#include "client/desktop/game/pages.hpp"

namespace borough::desktop {
namespace {

constexpr QSize kNamedRailButton{68, 48}, kBareRailButton{36, 32};
constexpr int kRailPadding = 5;

}  // namespace

PanelRail::PanelRail(const RulesDescription& rules, Shortcuts& shortcuts, QWidget* parent)
    : Card(parent) {
  setAccessibleName(tr("Panels"));
  auto pages = pages_of(rules);
  if (rules.has_borders) pages.emplace_back(Icon::Region, "region");
  if (!rules.rulebook.empty()) pages.emplace_back(Icon::Rulebook, "rulebook");
  for (const auto& [picture, id] : pages) {
    QToolButton* button = buttons_.emplace_back(shortcuts.button(picture, id));
    button->setParent(this);
    set_look(button, "stacked");
  }
}

void PanelRail::fit_within(int height) {
  const int count = static_cast<int>(buttons_.size());
  const bool named = count * kNamedRailButton.height() + 2 * kRailPadding <= height;
  const QSize each = named ? kNamedRailButton : kBareRailButton;
  for (int i = 0; i < count; ++i) {
    buttons_[i]->setToolButtonStyle(named ? Qt::ToolButtonTextUnderIcon : Qt::ToolButtonIconOnly);
    buttons_[i]->setGeometry({QPoint(kRailPadding, kRailPadding + i * each.height()), each});
  }
  resize(each.width() + 2 * kRailPadding, count * each.height() + 2 * kRailPadding);
}

}  // namespace borough::desktop
