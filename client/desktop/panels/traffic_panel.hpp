#pragma once

#include "client/desktop/panels/figure_panel.hpp"
#include "client/desktop/panels/reading_list.hpp"

namespace borough::desktop {

// How the roads are doing, and their worst jams.
class TrafficPanel : public QWidget {
  Q_OBJECT

 public:
  explicit TrafficPanel(const RulesDescription& rules);
  void show_report(const Inspection& report);
  void show_figures(const Figures& figures) { figures_->show_figures(figures); }

 signals:
  void jam_chosen(borough::TilePos head);

 private:
  QLabel* verdict_ = make_paragraph({}, "note");
  ReadingList* totals_ = new ReadingList;
  QLabel* jams_caption_ = make_label(tr("WORST JAMS"), "caption");
  ReadingList* jams_ = new ReadingList;
  FigurePanel* figures_;
};

}  // namespace borough::desktop
