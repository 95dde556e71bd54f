#include "client/desktop/panels/scenario_card.hpp"

namespace borough::desktop {

ScenarioCard::ScenarioCard() {
  setAccessibleName(tr("Scenario"));
  QVBoxLayout* column = make_column({goal_}, 6);
  column->insertLayout(0, make_row({make_label(tr("GOAL"), "caption"), nullptr, result_}));
  column->addLayout(make_row({make_label(tr("Now"), "muted"), nullptr, progress_}));
  column->addLayout(make_row({make_label(tr("Deadline"), "muted"), nullptr, deadline_}));
  column->addWidget(time_left_, 0, Qt::AlignRight);
  fill(this, column, 12);
}

void ScenarioCard::show_figures(const Figures& figures) {
  constexpr std::int64_t kUnderWay = 0;
  constexpr std::int64_t kWon = 1;
  const std::int64_t result = figures.value("scenario_result");
  result_->setText(figures.text("scenario_result"));
  if (result == kUnderWay) {
    set_look(result_, "caption");
  } else {
    set_look(result_, result == kWon ? "good" : "bad");
  }
  goal_->setText(figures.text("scenario"));
  progress_->setText(figures.text("scenario_progress"));
  deadline_->setText(figures.text("scenario_deadline"));
  const std::int64_t months = figures.value("scenario_deadline") - figures.value("month");
  show_text(time_left_, result == kUnderWay ? tr("Months left: %1").arg(months) : QString());
}

}  // namespace borough::desktop
