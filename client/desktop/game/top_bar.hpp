#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/desktop/game/shortcuts.hpp"
#include "client/desktop/panels/clock.hpp"
#include "client/desktop/panels/demand_bars.hpp"

namespace borough::desktop {

// The city's name, date, speed and main figures, and the buttons that open panels.
class TopBar : public QFrame {
  Q_OBJECT

 public:
  TopBar(const RulesDescription& rules, const QString& city_name, bool may_change,
         Shortcuts& shortcuts);

  void show_figures(const Figures& figures);
  void append(QWidget* widget) { row_->addWidget(widget); }

 signals:
  void speed_chosen(std::int64_t speed);
  // The figures that it has no room for, as one line. It may be empty.
  void overflowed(const QString& figures);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  // The bar shows the most that fits.
  enum class Detail : std::uint8_t { Least, WordsAlone, WordsBelow, WordsBeside };

  struct Readout {
    std::string figure{};
    QLabel* value = nullptr;
    QWidget* box = nullptr;
  };

  void add_speeds(const RulesDescription& rules, bool may_change);
  void add_turns(const ActionSpec& next_month, bool may_change, Shortcuts& shortcuts);
  void add_readouts(const RulesDescription& rules);
  void show_detail(Detail detail);
  void report_overflow();

  QHBoxLayout* row_ = make_row({}, 12);
  QLabel* date_ = make_label({}, "muted");
  QLabel* demand_caption_ = make_label(tr("Demand"), "caption");
  DemandBars* demand_;
  Clock* clock_ = nullptr;
  QPushButton* auto_ = nullptr;
  std::vector<QToolButton*> speeds_, panel_buttons_;
  std::vector<Readout> readouts_;
};

}  // namespace borough::desktop
