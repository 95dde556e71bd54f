#pragma once

#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// The goal, the deadline and how the city stands.
class ScenarioCard : public Card {
  Q_OBJECT

 public:
  ScenarioCard();
  static bool applies_to(const Figures& figures) { return figures.value("scenario") != 0; }
  void show_figures(const Figures& figures);

 private:
  QLabel* result_ = make_label();
  QLabel* goal_ = make_paragraph();
  QLabel* progress_ = make_label({}, "strong");
  QLabel* deadline_ = make_label({}, "strong");
  QLabel* time_left_ = make_label({}, "caption");
};

}  // namespace borough::desktop
