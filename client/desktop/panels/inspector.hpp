#pragma once

#include "client/desktop/ui/widgets.hpp"
#include "core/city/description.hpp"
#include "core/city/reports.hpp"

namespace borough::desktop {

// What one tile or vehicle is, its figures, and what holds it back.
class InspectorPanel : public QWidget {
  Q_OBJECT

 public:
  InspectorPanel();
  void show_inspection(TilePos pos, const Inspection& inspection);
  // A button for each.
  void offer_tools(const std::vector<ToolSpec>& tools);

 signals:
  void tool_chosen(const borough::ToolSpec& tool);

 private:
  QLabel* title_ = make_paragraph({}, "heading");
  QLabel* place_ = make_label({}, "caption");
  QLabel* verdict_ = make_paragraph({}, "note");
  QVBoxLayout* readings_ = make_column({}, 8);
  QVBoxLayout* buttons_ = make_column({}, 6);
  std::vector<Reading> shown_;
  std::vector<ToolSpec> offered_;
};

}  // namespace borough::desktop
