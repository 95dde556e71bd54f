#include "client/desktop/game/top_bar.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace borough::desktop {

TopBar::TopBar(const RulesDescription& rules, const QString& city_name, bool may_change,
               Shortcuts& shortcuts)
    : demand_(new DemandBars(rules)) {
  set_look(this, "bar");
  setFixedHeight(54);
  row_->setContentsMargins(theme::kGap, 0, theme::kGap, 0);
  row_->setSizeConstraint(QLayout::SetNoConstraint);
  setLayout(row_);

  QFrame* title =
      grouped(make_column({nullptr, new ElidedLabel(city_name, "heading"), date_, nullptr}, 0));
  title->setMinimumWidth(124);
  title->setMaximumWidth(240);
  title->setToolTip(plain_tooltip(city_name));
  row_->addWidget(shortcuts.button(Icon::Menu, "menu"));
  row_->addWidget(title);
  add_speeds(rules, may_change);
  row_->addStretch();
  add_readouts(rules);
  row_->addLayout(make_row({demand_caption_, demand_}));
  row_->addStretch();

  QHBoxLayout* panels = make_row({}, 2);
  for (const auto& [picture, id] : {std::pair{Icon::Budget, "budget"},
                                    {Icon::Graphs, "graphs"},
                                    {Icon::Evaluation, "evaluation"},
                                    {Icon::News, "news"},
                                    {Icon::Disaster, "disasters"}}) {
    panel_buttons_.push_back(shortcuts.button(picture, id));
    panels->addWidget(panel_buttons_.back());
  }
  row_->addLayout(panels);
}

void TopBar::add_speeds(const RulesDescription& rules, bool may_change) {
  constexpr std::array kPictures{Icon::Pause,  Icon::Play,   Icon::Speed2,
                                 Icon::Speed3, Icon::Speed4, Icon::Speed5};
  const auto index = index_by_name(rules.figures, "speed");
  if (!index) return;
  const FigureSpec& speed = rules.figures[*index];
  QHBoxLayout* buttons = make_row({}, 0);
  for (std::size_t i = 0; i < std::min(speed.choices.size(), kPictures.size()); ++i) {
    QToolButton* button = make_icon_button(kPictures[i], to_qt(speed.choices[i]), [this, i] {
      emit speed_chosen(static_cast<std::int64_t>(i));
    });
    button->setIconSize({18, 18});
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setEnabled(may_change && speed.settable);
    buttons->addWidget(button);
    speeds_.push_back(button);
  }
  row_->addWidget(framed(buttons, "well", 2), 0, Qt::AlignVCenter);
}

void TopBar::add_readouts(const RulesDescription& rules) {
  for (const FigureSpec& figure : figures_in(rules, "status")) {
    if (figure.name == "step" || figure.name == "month" || figure.name == "speed") continue;
    QLabel* value = make_label({}, "heading");
    value->setAccessibleDescription(to_qt(figure.label));
    // Room to grow, so that the bar does not shift with every change.
    value->setMinimumWidth(figure.unit == Unit::Dollars ? 96 : 76);
    QFrame* box = grouped(
        make_column({nullptr, make_label(to_qt(figure.label), "caption"), value, nullptr}, 0));
    row_->addWidget(box);
    readouts_.push_back({figure.name, value, box});
  }
}

void TopBar::show_figures(const Figures& figures) {
  const bool paused = figures.value("speed") == 0;
  date_->setText(paused ? tr("%1 · Paused").arg(figures.text("month")) : figures.text("month"));
  set_look(date_, paused ? "accent" : "muted");
  for (const Readout& readout : readouts_) readout.value->setText(figures.text(readout.figure));
  demand_->show_figures(figures);
  const std::int64_t speed = figures.value("speed");
  if (speed >= 0 && speed < std::ssize(speeds_)) speeds_[speed]->setChecked(true);
}

void TopBar::show_detail(Detail detail) {
  Qt::ToolButtonStyle words = Qt::ToolButtonIconOnly;
  if (detail == Detail::WordsBelow) words = Qt::ToolButtonTextUnderIcon;
  if (detail == Detail::WordsBeside) words = Qt::ToolButtonTextBesideIcon;
  for (QToolButton* button : panel_buttons_) {
    set_look(button, detail == Detail::WordsBelow ? "stacked" : "");
    button->setToolButtonStyle(words);
  }
  demand_caption_->setVisible(detail >= Detail::AllFigures && demand_->width() > 0);
  for (std::size_t i = 2; i < readouts_.size(); ++i)
    readouts_[i].box->setVisible(detail >= Detail::AllFigures);
}

void TopBar::resizeEvent(QResizeEvent* /*event*/) {
  for (const Detail detail :
       {Detail::WordsBeside, Detail::WordsBelow, Detail::AllFigures, Detail::Least}) {
    show_detail(detail);
    for (QLayout* part : findChildren<QLayout*>()) part->invalidate();
    if (row_->minimumSize().width() <= width()) return;
  }
}

}  // namespace borough::desktop
