#include "client/desktop/panels/lessons.hpp"

#include <algorithm>
#include <array>

#include "client/desktop/ui/sheet.hpp"

namespace borough::desktop {

LessonCard::LessonCard(bool may_found)
    : StepCard(tr("Lessons")),
      found_(make_button(
          Icon::Plus, tr("Found a city"), [this] { emit founding_wanted(); }, "primary")),
      may_found_(may_found) {
  setAccessibleName(tr("Next lesson"));
  layout()->addWidget(found_);
}

void LessonCard::show_figures(const Figures& figures) {
  const std::vector<FigureSpec> lessons = figures_in(figures.rules, kLessonsGroup);
  const auto is_done = [&](const FigureSpec& lesson) { return figures.value(lesson.name) != 0; };
  const auto done = static_cast<int>(std::ranges::count_if(lessons, is_done));
  const auto total = static_cast<int>(lessons.size());
  if (const auto next = std::ranges::find_if_not(lessons, is_done); next != lessons.end())
    show_step(done, total, to_qt(next->label), to_qt(next->hint));
  else
    show_step(done, total, tr("All done!"),
              tr("See how far the town can grow. Or start a whole city, with power lines, traffic "
                 "and room for a hundred thousand people."));
  found_->setVisible(may_found_ && done == total);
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
