#pragma once

#include <vector>

#include "client/desktop/panels/figures.hpp"
#include "client/desktop/panels/step_card.hpp"

namespace borough::desktop {

// The count of lessons done, and the first of those that are left with its hint.
class LessonCard : public StepCard {
  Q_OBJECT

 public:
  explicit LessonCard(bool may_found);
  void show_figures(const Figures& figures);

 signals:
  void founding_wanted();

 private:
  QPushButton* found_;
  bool may_found_;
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
