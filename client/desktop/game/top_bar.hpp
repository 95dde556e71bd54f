#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/desktop/game/shortcuts.hpp"
#include "client/desktop/panels/clock.hpp"
#include "client/desktop/panels/demand_bars.hpp"

namespace borough::desktop {

// The city's name, date, speed, main figures and demand.
class TopBar : public QFrame {
  Q_OBJECT

 public:
  TopBar(const RulesDescription& rules, const QString& city_name, bool may_change,
         Shortcuts& shortcuts);

  void show_figures(const Figures& figures);
  void append(QWidget* widget) { row_->addWidget(widget); }

 signals:
  void speed_chosen(std::int64_t speed);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Readout {
    std::string figure{};
    QLabel* value = nullptr;
    QWidget* box = nullptr;
    bool essential = false;
  };

  void add_speeds(const RulesDescription& rules, bool may_change);
  void add_turns(const ActionSpec& next_month, bool may_change, Shortcuts& shortcuts);
  void add_readouts(const RulesDescription& rules);
  bool fits();

  QHBoxLayout* row_ = make_row({});
  QLabel* date_ = make_label({}, "muted");
  QLabel* demand_caption_ = make_label(tr("Demand"), "caption");
  DemandBars* demand_;
  Clock* clock_ = nullptr;
  QPushButton* auto_ = nullptr;
  std::vector<QToolButton*> speeds_;
  std::vector<Readout> readouts_;
};

}  // namespace borough::desktop
