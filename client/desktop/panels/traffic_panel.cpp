#include "client/desktop/panels/traffic_panel.hpp"

#include <vector>

namespace borough::desktop {

TrafficPanel::TrafficPanel(const RulesDescription& rules)
    : figures_(new FigurePanel(rules, false)) {
  figures_->add_figures(tr("Vehicles and trips"), "traffic");
  connect(jams_, &ReadingList::place_chosen, this, &TrafficPanel::jam_chosen);
  setLayout(make_column({verdict_, totals_, jams_caption_, jams_, figures_, nullptr}, 12));
  show_report({});
}

void TrafficPanel::show_report(const Inspection& report) {
  std::vector<Reading> totals;
  std::vector<Reading> jams;
  for (const Reading& reading : report.readings) (reading.where ? jams : totals).push_back(reading);
  show_text(verdict_, as_sentence(report.verdict));
  totals_->show_readings(totals);
  jams_->show_readings(jams);
  jams_caption_->setVisible(!jams.empty());
  jams_->setVisible(!jams.empty());
}

}  // namespace borough::desktop
