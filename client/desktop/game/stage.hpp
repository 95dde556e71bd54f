#pragma once

#include <vector>

#include "client/desktop/game/panel_rail.hpp"
#include "client/desktop/game/side_panel.hpp"
#include "client/desktop/game/tool_dock.hpp"

namespace borough::desktop {

// The map, and the cards that float over its edges.
class Stage : public QWidget {
  Q_OBJECT

 public:
  struct Parts {
    QWidget* map = nullptr;
    std::vector<QWidget*> left{};    // Downward from the top left corner.
    std::vector<QWidget*> middle{};  // Downward from the middle of the top.
    PanelRail* rail = nullptr;
    SidePanel* panel = nullptr;
    ToolDock* dock = nullptr;
  };

  void set_parts(Parts parts);
  void arrange();

 protected:
  bool event(QEvent* event) override;

 private:
  Parts parts_;
};

}  // namespace borough::desktop
