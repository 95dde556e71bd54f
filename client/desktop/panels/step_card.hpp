#pragma once

#include <QProgressBar>

#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// How far a player has come through some steps, and the next one with its hint.
class StepCard : public Card {
  Q_OBJECT

 public:
  explicit StepCard(const QString& caption);

 protected:
  void show_step(int done, int total, const QString& goal, const QString& hint);
  void add_to_heading(QWidget* widget) { heading_->addWidget(widget); }

 private:
  QHBoxLayout* heading_;
  QLabel* count_ = make_label({}, "accent");
  QProgressBar* progress_ = new QProgressBar;
  QLabel* goal_ = make_paragraph({}, "strong");
  QLabel* hint_ = make_paragraph({}, "muted");
};

}  // namespace borough::desktop
