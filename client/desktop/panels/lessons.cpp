#include "client/desktop/panels/lessons.hpp"

#include <algorithm>
#include <array>

#include "client/desktop/ui/sheet.hpp"

namespace borough::desktop {

LessonCard::LessonCard() {
  setAccessibleName(tr("Next lesson"));
  progress_->setTextVisible(false);
  progress_->setAccessibleName(tr("Lessons done"));
  QVBoxLayout* column = make_column({progress_, goal_, hint_, footnote_}, 8);
  column->insertLayout(0, make_row({make_label(tr("LESSONS"), "caption"), nullptr, count_}));
  fill(this, column, 12);
}

void LessonCard::show_figures(const Figures& figures) {
  const std::vector<FigureSpec> lessons = figures_in(figures.rules, kLessonsGroup);
  const auto is_done = [&](const FigureSpec& lesson) { return figures.value(lesson.name) != 0; };
  const auto done = static_cast<int>(std::ranges::count_if(lessons, is_done));
  progress_->setRange(0, static_cast<int>(lessons.size()));
  progress_->setValue(done);
  count_->setText(tr("%1 of %2").arg(done).arg(lessons.size()));
  const auto next = std::ranges::find_if_not(lessons, is_done);
  goal_->setText(next == lessons.end() ? tr("All done!") : to_qt(next->label));
  hint_->setText(next == lessons.end()
                     ? tr("See how far the town can grow, or found a city under other rules.")
                     : to_qt(next->hint));
}

LessonsPanel::LessonsPanel(const RulesDescription& rules) {
  constexpr int kMarkWidth = 18;
  QVBoxLayout* column = make_column({}, 9);
  for (const FigureSpec& lesson : figures_in(rules, kLessonsGroup)) {
    const Row row{lesson.name, make_label(QString::number(rows_.size() + 1), "accent"),
                  make_picture(icon(Icon::Tick, theme::kGood), kMarkWidth),
                  make_paragraph(to_qt(lesson.label)), make_paragraph(to_qt(lesson.hint), "muted")};
    row.number->setFixedWidth(kMarkWidth);
    row.tick->setAccessibleName(tr("Done"));
    QHBoxLayout* line = make_row({});
    for (QLabel* mark : {row.number, row.tick}) line->addWidget(mark, 0, Qt::AlignTop);
    line->addLayout(make_column({row.goal, row.hint}, 1), 1);
    column->addLayout(line);
    rows_.push_back(row);
  }
  setLayout(column);
}

void LessonsPanel::show_figures(const Figures& figures) {
  for (const Row& row : rows_) {
    const bool done = figures.value(row.figure) != 0;
    row.tick->setVisible(done);
    row.number->setHidden(done);
    row.hint->setHidden(done);
    set_look(row.goal, done ? "muted" : "strong");
  }
}

void show_rulebook(QWidget* screen, const RulesDescription& rules) {
  constexpr int kSheetWidth = 900;
  constexpr int kTallest = 480;
  const std::array columns{make_column({}, 12), make_column({}, 12)};
  std::size_t placed = 0;
  for (const RulebookSection& section : rules.rulebook)
    columns[2 * placed++ / rules.rulebook.size()]->addLayout(make_column(
        {make_label(to_qt(section.heading), "accent"), make_paragraph(to_qt(section.text))}, 2));
  QHBoxLayout* page = make_row({}, 28);
  for (QVBoxLayout* column : columns) {
    column->addStretch();
    page->addLayout(column, 1);
  }
  QScrollArea* scroller = make_scrolling(page);
  scroller->setFixedHeight(std::min(kTallest, screen->height() * 2 / 3));
  auto* sheet = new Sheet(screen, QObject::tr("%1 rules").arg(to_qt(rules.label)), kSheetWidth);
  sheet->body()->addWidget(scroller);
  sheet->add_main_button(QObject::tr("Close"), [sheet] { sheet->close(); });
  sheet->present();
}

}  // namespace borough::desktop
