#include "client/desktop/panels/inspector.hpp"

#include <algorithm>
#include <utility>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

InspectorPanel::InspectorPanel() {
  everyone_ = make_button(
      Icon::More, {},
      [this] {
        lists_everyone_ = true;
        show_workers(std::vector(workers_));
      },
      "row");
  QVBoxLayout* column = make_column({verdict_}, 12);
  column->insertLayout(0, make_column({title_, place_, last_change_}, 2));
  column->addLayout(remedies_);
  QVBoxLayout* people = make_column({make_label(tr("FOLLOW SOMEONE"), "caption")}, 0);
  people->addSpacing(4);
  people->addLayout(worker_buttons_);
  people->addWidget(everyone_);
  people_ = grouped(people);
  column->addWidget(people_);
  column->addWidget(readings_);
  column->addWidget(notes_caption_);
  column->addLayout(notes_);
  people_->hide();
  notes_caption_->hide();
  column->addStretch();
  setLayout(column);
  connect(readings_, &ReadingList::place_chosen, this, &InspectorPanel::place_chosen);
}

void InspectorPanel::offer(const std::vector<Remedy>& remedies, bool first_is_advised) {
  // A button that is made anew between a press and its release would lose the click.
  if (remedies.size() != offered_.size()) {
    clear_layout(remedies_);
    for (std::size_t index = 0; index < remedies.size(); ++index)
      remedies_->addWidget(make_button({}, [this, index] { emit remedy_chosen(offered_[index]); }));
  }
  offered_ = remedies;
  for (int index = 0; index < remedies_->count(); ++index) {
    const Remedy& remedy = offered_[index];
    auto* button = qobject_cast<QPushButton*>(remedies_->itemAt(index)->widget());
    button->setAccessibleName(tr("%1  %2").arg(to_qt(remedy.label), money_text(remedy.cost)));
    button->setText(plain_caption(button->accessibleName()));
    set_look(button, index == 0 && first_is_advised ? "primary" : "");
    button->show();
  }
}

void InspectorPanel::show_inspection(TilePos pos, const Inspection& inspection) {
  title_->setText(to_qt(inspection.title));
  place_->setText(tr("Tile %1, %2").arg(pos.x).arg(pos.y));
  show_text(verdict_, as_sentence(inspection.verdict));
  readings_->show_readings(inspection.readings);
  show_workers(inspection.workers);
}

void InspectorPanel::show_workers(const std::vector<WorkerEntry>& workers) {
  constexpr int kListedAtFirst = 3;
  const auto all = static_cast<int>(workers.size());
  const int listed =
      lists_everyone_ || all == kListedAtFirst + 1 ? all : std::min(all, kListedAtFirst);
  workers_ = workers;
  while (worker_buttons_->count() > listed) delete worker_buttons_->itemAt(listed)->widget();
  for (int index = worker_buttons_->count(); index < listed; ++index) {
    QPushButton* button = make_button(
        Icon::Watch, {}, [this, index] { emit worker_chosen(workers_[index].id); }, "row");
    button->setMinimumWidth(1);
    worker_buttons_->addWidget(button);
    button->show();
  }
  for (int index = 0; index < listed; ++index) {
    auto* button = qobject_cast<QPushButton*>(worker_buttons_->itemAt(index)->widget());
    button->setText(' ' + plain_caption(to_qt(workers[index].label)));
    button->setAccessibleName(to_qt(workers[index].label));
  }
  everyone_->setAccessibleName(tr("%1 more").arg(all - listed));
  everyone_->setText(' ' + everyone_->accessibleName());
  everyone_->setVisible(listed < all);
  people_->setVisible(all > 0);
}

void InspectorPanel::note(const QString& time, const QString& doing) {
  constexpr int kMostNotes = 12;
  if (std::exchange(last_noted_, doing) == doing || doing.isEmpty()) return;
  QHBoxLayout* line = make_row({make_label(time, "accent")}, 10);
  line->setAlignment(line->itemAt(0)->widget(), Qt::AlignTop);
  line->addWidget(make_paragraph(doing, "muted"), 1);
  QFrame* row = grouped(line);
  notes_->insertWidget(0, row);
  row->show();
  notes_caption_->show();
  if (notes_->count() > kMostNotes) delete notes_->itemAt(kMostNotes)->widget();
}

void InspectorPanel::begin_anew() {
  lists_everyone_ = false;
  clear_layout(notes_);
  last_noted_.clear();
  notes_caption_->hide();
}

}  // namespace borough::desktop
