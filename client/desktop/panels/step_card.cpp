#include "client/desktop/panels/step_card.hpp"

namespace borough::desktop {

StepCard::StepCard(const QString& caption) : heading_(make_row({}, 4)) {
  heading_->addWidget(make_label(caption.toUpper(), "caption"), 1);
  heading_->addWidget(count_);
  progress_->setTextVisible(false);
  progress_->setAccessibleName(tr("Progress"));
  QVBoxLayout* column = make_column({progress_, goal_, hint_}, 8);
  column->insertLayout(0, heading_);
  fill(this, column, 12);
}

void StepCard::show_step(int done, int total, const QString& goal, const QString& hint) {
  progress_->setRange(0, total);
  progress_->setValue(done);
  count_->setText(tr("%1 of %2").arg(done).arg(total));
  goal_->setText(goal);
  hint_->setText(hint);
}

}  // namespace borough::desktop
