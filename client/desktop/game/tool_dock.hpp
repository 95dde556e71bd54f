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
  // Shows that a tray of tools like it opens above it.
  void mark_as_family() { has_tray_ = true; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void relabel();
  QPixmap draw_face() const;

  std::optional<ToolSpec> tool_;
  const KeyMap& keys_;
  QString binding_;
  bool affordable_ = true, has_tray_ = false;
  QPixmap face_;  // Kept, because the dock is repainted with every frame of the city below it.
};

// Tools of one family, as the classes of road, share a place, and come out on a tray above it.
class ToolDock : public Card {
  Q_OBJECT

 public:
  ToolDock(const std::vector<ToolSpec>& tools, Builder& builder, const KeyMap& keys,
           QWidget* parent);

  void show_funds(Money funds);
  // Takes as many rows as it needs.
  void fit_within(int width);

 protected:
  void moveEvent(QMoveEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  struct Tray {
    DockButton* head = nullptr;
    Card* card = nullptr;
  };

  void add_tray(DockButton* head, const std::vector<ToolSpec>& family, const KeyMap& keys);
  void show_choice();

  Builder& builder_;
  std::vector<DockButton*> buttons_, on_trays_;
  std::vector<Tray> trays_;
};

}  // namespace borough::desktop
