#pragma once

#include <QProgressBar>
#include <vector>

#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// The count of lessons done, and the first of those that are left with its hint.
class LessonCard : public Card {
  Q_OBJECT

 public:
  LessonCard();
  void show_figures(const Figures& figures);
  // Lessons ask for figures that a narrow window has no room for elsewhere.
  void show_footnote(const QString& text) { show_text(footnote_, text); }

 private:
  QLabel* count_ = make_label({}, "accent");
  QProgressBar* progress_ = new QProgressBar;
  QLabel* goal_ = make_paragraph({}, "strong");
  QLabel* hint_ = make_paragraph({}, "muted");
  QLabel* footnote_ = make_paragraph({}, "caption");
};

// Every lesson. Those that are left show their hints.
class LessonsPanel : public QWidget {
  Q_OBJECT

 public:
  explicit LessonsPanel(const RulesDescription& rules);
  void show_figures(const Figures& figures);

 private:
  struct Row {
    std::string figure;
    QLabel *number, *tick, *goal, *hint;
  };
  std::vector<Row> rows_;
};

// All of it on one page.
void show_rulebook(QWidget* screen, const RulesDescription& rules);

}  // namespace borough::desktop
