#pragma once

#include <optional>
#include <vector>

#include "client/desktop/game/builder.hpp"
#include "client/desktop/ui/key_map.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// A tool's picture, name, price and key. Without a tool it stands for inspecting.
class DockButton : public QAbstractButton {
  Q_OBJECT

 public:
  DockButton(std::optional<ToolSpec> tool, const KeyMap& keys);

  const std::optional<ToolSpec>& tool() const { return tool_; }
  void show_funds(Money funds);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void relabel();
  QPixmap draw_face() const;

  std::optional<ToolSpec> tool_;
  const KeyMap& keys_;
  QString binding_;
  bool affordable_ = true;
  QPixmap face_;  // Kept, because the dock is repainted with every frame of the city below it.
};

class ToolDock : public Card {
  Q_OBJECT

 public:
  ToolDock(const std::vector<ToolSpec>& tools, Builder& builder, const KeyMap& keys,
           QWidget* parent);

  void show_funds(Money funds);
  // Takes as many rows as it needs.
  void fit_within(int width);

 private:
  std::vector<DockButton*> buttons_;
};

}  // namespace borough::desktop
