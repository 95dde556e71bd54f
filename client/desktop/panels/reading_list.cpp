#include "client/desktop/panels/reading_list.hpp"

#include <algorithm>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

ReadingList::ReadingList() { setLayout(rows_); }

void ReadingList::show_readings(const std::vector<Reading>& readings) {
  // A button that is made anew between a press and its release would lose the click.
  const bool same_rows =
      std::ranges::equal(readings, shown_, [](const Reading& one, const Reading& other) {
        return one.label == other.label && one.where.has_value() == other.where.has_value();
      });
  shown_ = readings;
  if (!same_rows) {
    clear_layout(rows_);
    values_.clear();
    for (std::size_t index = 0; index < shown_.size(); ++index) add_row(index);
  }
  for (std::size_t index = 0; index < shown_.size(); ++index)
    values_[index]->setText(to_qt(shown_[index].value));
}

void ReadingList::add_row(std::size_t index) {
  const QString name = to_qt(shown_[index].label);
  QLabel* label = make_label(name, "muted");
  QLabel* value = values_.emplace_back(make_paragraph({}, "strong"));
  value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  QHBoxLayout* line = make_row({label}, 12);
  line->addWidget(value, 1);
  if (shown_[index].where) {
    QToolButton* go = make_icon_button(Icon::Place, tr("Go to: %1").arg(name), [this, index] {
      if (const auto where = shown_[index].where) emit place_chosen(*where);
    });
    go->setIcon(icon(Icon::Place, theme::kAccent));
    go->setFixedSize(26, 26);
    line->setSpacing(6);
    line->addWidget(go);
  } else {
    line->setAlignment(label, Qt::AlignTop);
  }
  QFrame* row = grouped(line);
  rows_->addWidget(row);
  // At once, or the panel would shrink for a frame.
  row->show();
}

}  // namespace borough::desktop
