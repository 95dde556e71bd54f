#pragma once

#include <QWidget>
#include <vector>

#include "client/desktop/panels/figures.hpp"

namespace borough::desktop {

// A bar for each figure of the group "demand": right of the line is wanted, left is surplus.
class DemandBars : public QWidget {
  Q_OBJECT

 public:
  explicit DemandBars(const RulesDescription& rules);
  bool has_bars() const { return !demands_.empty(); }
  // With whole names rather than initials, and wider for it.
  void set_named(bool named);
  void show_figures(const Figures& figures);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString name_of(const FigureSpec& demand) const;

  std::vector<FigureSpec> demands_;
  std::vector<int> percents_;  // From -100 to 100.
  bool named_ = false;
};

}  // namespace borough::desktop
