#pragma once

#include <vector>

#include "client/desktop/game/shortcuts.hpp"
#include "core/city/description.hpp"

namespace borough::desktop {

// The column of buttons at the right edge, beside the panel that they open.
class PanelRail : public Card {
  Q_OBJECT

 public:
  PanelRail(const RulesDescription& rules, Shortcuts& shortcuts, QWidget* parent);

  // The buttons give up their names if they must.
  void fit_within(int height);

 private:
  std::vector<QToolButton*> buttons_;
};

}  // namespace borough::desktop
