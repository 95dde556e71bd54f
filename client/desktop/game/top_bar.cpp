#include "client/desktop/game/top_bar.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "client/desktop/game/pages.hpp"

namespace borough::desktop {
namespace {

// Small maps have small figures.
int room_for(const FigureSpec& figure, const RulesDescription& rules) {
  const bool small = rules.max_size.area() < 1000;
  if (figure.unit == Unit::Count) return small ? 40 : 70;
  return small ? 60 : 90;
}

}  // namespace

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
  if (index_by_name(rules.figures, kTimeOfDayFigure)) {
    clock_ = new Clock;
    row_->addWidget(clock_);
  }
  if (const ActionSpec* next_month = next_month_of(rules))
    add_turns(*next_month, may_change, shortcuts);
  else
    add_speeds(rules, may_change);
  row_->addStretch();
  add_readouts(rules);
  row_->addLayout(make_row({demand_caption_, demand_}));
  row_->addStretch();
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

void TopBar::add_turns(const ActionSpec& next_month, bool may_change, Shortcuts& shortcuts) {
  QAction* bound = shortcuts.action("next_month");
  QPushButton* next = make_button(
      Icon::NextMonth, to_qt(next_month.label), [bound] { bound->trigger(); }, "primary");
  next->setToolTip(bound->toolTip());
  auto_ = make_button(Icon::Speed2, tr("Auto"),
                      [this] { emit speed_chosen(auto_->isChecked() ? 1 : 0); });
  auto_->setToolTip(plain_tooltip(tr("Let the months pass by themselves")));
  auto_->setCheckable(true);
  auto_->setEnabled(may_change);
  row_->addLayout(make_row({next, auto_}, 6));
  if (!may_change) next->hide();
}

void TopBar::add_readouts(const RulesDescription& rules) {
  for (const FigureSpec& figure : figures_in(rules, "status")) {
    if (figure.name == "step" || figure.name == "month" || figure.name == "speed") continue;
    QLabel* value = make_label({}, "heading");
    value->setAccessibleDescription(to_qt(figure.label));
    // Room to grow, so that the bar does not shift with every change.
    value->setMinimumWidth(room_for(figure, rules));
    QFrame* box = grouped(
        make_column({nullptr, make_label(to_qt(figure.label), "caption"), value, nullptr}, 0));
    box->layout()->setContentsMargins(0, 0, 6, 0);
    row_->addWidget(box);
    const bool essential =
        figure.name == "funds" || figure.name == "population" || figure.name == "happiness";
    readouts_.push_back({figure.name, value, box, essential});
  }
}

void TopBar::show_figures(const Figures& figures) {
  // Where time waits for the players, standing still is nothing to point out.
  const bool paused = figures.value("speed") == 0 && auto_ == nullptr;
  if (auto_) auto_->setChecked(figures.value("speed") != 0);
  date_->setText(paused ? tr("%1 · Paused").arg(figures.text("month")) : figures.text("month"));
  set_look(date_, paused ? "accent" : "muted");
  for (const Readout& readout : readouts_) readout.value->setText(figures.text(readout.figure));
  if (clock_) clock_->show_time(figures.value(kTimeOfDayFigure));
  demand_->show_figures(figures);
  const std::int64_t speed = figures.value("speed");
  if (speed >= 0 && speed < std::ssize(speeds_)) speeds_[speed]->setChecked(true);
}

bool TopBar::fits() {
  // Layouts would learn of the change only from the event loop.
  for (QLayout* part : findChildren<QLayout*>()) part->invalidate();
  return row_->minimumSize().width() <= width();
}

// It gives up words and space before figures.
void TopBar::resizeEvent(QResizeEvent* /*event*/) {
  for (const Readout& readout : readouts_) readout.box->show();
  demand_caption_->setVisible(demand_->has_bars());
  demand_->set_named(true);
  row_->setSpacing(theme::kGap);
  if (!fits()) demand_->set_named(false);
  if (!fits()) demand_caption_->hide();
  if (!fits()) row_->setSpacing(2);
  for (const Readout& readout : std::views::reverse(readouts_))
    if (!readout.essential && !fits()) readout.box->hide();
}

}  // namespace borough::desktop
