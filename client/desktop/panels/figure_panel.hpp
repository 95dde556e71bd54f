#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>
#include <vector>

#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/widgets.hpp"
#include "core/city/command.hpp"

namespace borough::desktop {

// A column of sections, each a group of a rule set's figures or actions. A figure's unit decides
// how it is shown, and whether it is a control.
class FigurePanel : public QWidget {
  Q_OBJECT

 public:
  FigurePanel(RulesDescription rules, bool may_change);

  void add_figures(const QString& heading, std::string_view group);
  // Signed amounts, of which the last is the sum.
  void add_ledger(const QString& heading, std::string_view group);
  // The largest few, in order.
  void add_ranking(const QString& heading, std::string_view group, const QString& when_none);
  void add_actions(const QString& heading, std::string_view group);

  void show_figures(const Figures& figures);

 signals:
  void setting_changed(const borough::SetCommand& command);
  void action_chosen(const borough::ActionSpec& action);

 private:
  std::vector<FigureSpec> begin_section(const QString& heading, std::string_view group);
  void add_heading(const QString& heading);
  void add_reading(const FigureSpec& figure);
  void add_slider(const FigureSpec& figure);
  void add_switch(const FigureSpec& figure);
  void request(const FigureSpec& figure, std::int64_t value);
  void refresh();

  RulesDescription rules_;
  bool may_change_;
  std::vector<std::int64_t> values_;
  QVBoxLayout* column_ = make_column({}, 6);
  std::vector<std::function<void(const Figures&)>> refreshers_;
  // A control that was just moved ignores older values that are still on their way.
  QTimer settling_;
};

}  // namespace borough::desktop
