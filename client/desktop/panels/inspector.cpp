#include "client/desktop/panels/inspector.hpp"

#include <algorithm>
#include <utility>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

InspectorPanel::InspectorPanel() {
  QVBoxLayout* column = make_column({verdict_}, 12);
  column->insertLayout(0, make_column({title_, place_, last_change_}, 2));
  column->addLayout(buttons_);
  column->addLayout(readings_);
  column->addWidget(workers_caption_);
  column->addLayout(workers_);
  column->addWidget(notes_caption_);
  column->addLayout(notes_);
  workers_caption_->hide();
  notes_caption_->hide();
  column->addStretch();
  setLayout(column);
}

void InspectorPanel::offer_tools(const std::vector<ToolSpec>& tools) {
  if (tools == offered_) return;
  offered_ = tools;
  clear_layout(buttons_);
  for (const ToolSpec& tool : tools) {
    const QString caption = tr("%1  %2").arg(to_qt(tool.label), money_text(tool.price));
    buttons_->addWidget(
        make_button(Icon::Layers, caption, [this, tool] { emit tool_chosen(tool); }));
  }
}

void InspectorPanel::show_inspection(TilePos pos, const Inspection& inspection) {
  title_->setText(to_qt(inspection.title));
  place_->setText(tr("Tile %1, %2").arg(pos.x).arg(pos.y));
  show_text(verdict_, as_sentence(inspection.verdict));
  show_readings(inspection.readings);
  show_workers(inspection.workers);
}

void InspectorPanel::show_workers(const std::vector<WorkerEntry>& workers) {
  // A button that is made anew between a press and its release would lose the click.
  if (!std::ranges::equal(workers, listed_, {}, &WorkerEntry::id, &WorkerEntry::id)) {
    clear_layout(workers_);
    for (const WorkerEntry& worker : workers) {
      QPushButton* button =
          make_button(Icon::Place, {}, [this, id = worker.id] { emit worker_chosen(id); }, "row");
      button->setMinimumWidth(1);
      workers_->addWidget(button);
      button->show();
    }
  }
  listed_ = workers;
  workers_caption_->setVisible(!workers.empty());
  for (int index = 0; index < workers_->count(); ++index) {
    auto* button = qobject_cast<QPushButton*>(workers_->itemAt(index)->widget());
    button->setText(' ' + plain_caption(to_qt(workers[index].label)));
    button->setAccessibleName(to_qt(workers[index].label));
  }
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

void InspectorPanel::forget_notes() {
  clear_layout(notes_);
  last_noted_.clear();
  notes_caption_->hide();
}

void InspectorPanel::show_readings(const std::vector<Reading>& readings) {
  if (readings == shown_) return;
  shown_ = readings;
  clear_layout(readings_);
  for (const auto& [label, value, where] : shown_) {
    QLabel* figure = make_paragraph(to_qt(value), "strong");
    figure->setAlignment(Qt::AlignRight);
    QHBoxLayout* line = make_row({make_label(to_qt(label), "muted")}, 12);
    line->setAlignment(line->itemAt(0)->widget(), Qt::AlignTop);
    line->addWidget(figure, 1);
    QFrame* row = grouped(line);
    readings_->addWidget(row);
    // At once, or the panel would shrink for a frame.
    row->show();
  }
}

}  // namespace borough::desktop
