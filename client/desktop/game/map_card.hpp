#pragma once

#include <optional>
#include <vector>

#include "client/desktop/game/minimap.hpp"
#include "client/desktop/game/shortcuts.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// The minimap, the camera's buttons, and the choice of overlay with its legend.
class MapCard : public Card {
  Q_OBJECT

 public:
  MapCard(const client::Replica& city, Pilot& pilot, Shortcuts& shortcuts);

  Minimap& minimap() { return *minimap_; }
  void next_overlay();
  // The legend of what the map shows, which the player need not have chosen.
  void explain(const std::optional<OverlaySpec>& shown);

 signals:
  void overlay_chosen(const std::optional<borough::OverlaySpec>& overlay);

 private:
  void choose_overlay(int entry);
  void show_legend(const OverlaySpec& overlay);

  std::vector<OverlaySpec> overlays_;
  std::optional<OverlaySpec> explained_;
  Minimap* minimap_;
  QComboBox* choice_ = make_choice(tr("Overlay"), {});
  QVBoxLayout* legend_ = make_column({}, 4);
};

}  // namespace borough::desktop
