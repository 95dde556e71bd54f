#pragma once

#include "client/desktop/ui/widgets.hpp"
#include "core/city/reports.hpp"

namespace borough::desktop {

// What one tile is, its figures, and what holds it back.
class InspectorPanel : public QWidget {
  Q_OBJECT

 public:
  InspectorPanel();
  void show_inspection(TilePos pos, const Inspection& inspection);

 private:
  QLabel* title_ = make_paragraph({}, "heading");
  QLabel* place_ = make_label({}, "caption");
  QLabel* verdict_ = make_paragraph({}, "note");
  QVBoxLayout* readings_ = make_column({}, 8);
  std::vector<Reading> shown_;
};

}  // namespace borough::desktop
