#include "client/desktop/panels/figure_panel.hpp"

#include <QGridLayout>
#include <QProgressBar>
#include <QSlider>
#include <algorithm>
#include <chrono>
#include <functional>
#include <utility>

namespace borough::desktop {
namespace {

using namespace std::chrono_literals;

constexpr int kMeterSteps = 1000;

QProgressBar* make_meter() {
  auto* meter = new QProgressBar;
  meter->setRange(0, kMeterSteps);
  meter->setTextVisible(false);
  return meter;
}

void show_share(QProgressBar* meter, const FigureSpec& figure, std::int64_t value) {
  const double share = figure.unit == Unit::Percent && figure.min == figure.max
                           ? share_of_range({.max = 100}, value)
                           : share_of_range(figure, value);
  meter->setAccessibleName(to_qt(figure.label));
  meter->setValue(static_cast<int>(share * kMeterSteps));
}

}  // namespace

FigurePanel::FigurePanel(RulesDescription rules, bool may_change)
    : rules_(std::move(rules)), may_change_(may_change) {
  QVBoxLayout* outer = make_column({});
  outer->addLayout(column_);
  outer->addStretch();
  setLayout(outer);
  settling_.setSingleShot(true);
  settling_.setInterval(1s);
  connect(&settling_, &QTimer::timeout, this, &FigurePanel::refresh);
}

void FigurePanel::add_heading(const QString& heading) {
  if (heading.isEmpty()) return;
  if (!column_->isEmpty()) column_->addSpacing(10);
  column_->addWidget(make_label(heading.toUpper(), "caption"));
}

std::vector<FigureSpec> FigurePanel::begin_section(const QString& heading, std::string_view group) {
  std::vector<FigureSpec> figures = figures_in(rules_, group);
  if (!figures.empty()) add_heading(heading);
  return figures;
}

void FigurePanel::add_figures(const QString& heading, std::string_view group) {
  for (const FigureSpec& figure : begin_section(heading, group)) {
    if (!figure.settable) {
      add_reading(figure);
    } else if (figure.unit == Unit::Switch) {
      add_switch(figure);
    } else {
      add_slider(figure);
    }
  }
}

void FigurePanel::add_reading(const FigureSpec& figure) {
  QLabel* value = make_label({}, "strong");
  value->setMinimumHeight(22);
  column_->addLayout(make_row({make_label(to_qt(figure.label)), nullptr, value}));
  const bool has_meter =
      figure.unit == Unit::Percent || (figure.unit == Unit::Count && figure.min < figure.max);
  QProgressBar* meter = has_meter ? make_meter() : nullptr;
  if (meter) column_->addWidget(meter);
  refreshers_.emplace_back([figure, value, meter](const Figures& figures) {
    value->setText(figures.text(figure.name));
    if (meter) show_share(meter, figure, figures.value(figure.name));
  });
}

void FigurePanel::add_slider(const FigureSpec& figure) {
  QLabel* value = make_label({}, "strong");
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setAccessibleName(to_qt(figure.label));
  slider->setRange(static_cast<int>(figure.min), static_cast<int>(figure.max));
  slider->setPageStep(std::max(1, slider->maximum() / 10));
  slider->setFocusPolicy(Qt::TabFocus);
  slider->setEnabled(may_change_);
  column_->addLayout(make_row({make_label(to_qt(figure.label)), nullptr, value}));
  column_->addWidget(slider);

  // A drag is sent a few times a second, so that the forecast follows it.
  auto* pacer = new QTimer(slider);
  pacer->setSingleShot(true);
  pacer->setInterval(200ms);
  connect(pacer, &QTimer::timeout, this,
          [this, figure, slider] { request(figure, slider->value()); });
  connect(slider, &QSlider::valueChanged, this, [this, figure, value, pacer](int now) {
    value->setText(figure_text(figure, now));
    settling_.start();
    if (!pacer->isActive()) pacer->start();
  });
  refreshers_.emplace_back([this, figure, value, slider](const Figures& figures) {
    if (settling_.isActive() || slider->isSliderDown()) return;
    const QSignalBlocker quiet(slider);
    slider->setValue(static_cast<int>(figures.value(figure.name)));
    value->setText(figures.text(figure.name));
  });
}

void FigurePanel::add_switch(const FigureSpec& figure) {
  auto* control = new Switch(to_qt(figure.label));
  control->setEnabled(may_change_);
  column_->addWidget(control);
  connect(control, &Switch::clicked, this,
          [this, figure](bool on) { request(figure, on ? 1 : 0); });
  refreshers_.emplace_back([this, figure, control](const Figures& figures) {
    if (!settling_.isActive()) control->setChecked(figures.value(figure.name) != 0);
  });
}

void FigurePanel::add_ledger(const QString& heading, std::string_view group) {
  const std::vector<FigureSpec> entries = begin_section(heading, group);
  if (entries.empty()) return;
  QVBoxLayout* lines = make_column({}, 7);
  for (const FigureSpec& entry : entries) {
    const bool is_sum = &entry == &entries.back();
    QLabel* amount = make_label();
    lines->addLayout(
        make_row({make_label(to_qt(entry.label), is_sum ? "strong" : "muted"), nullptr, amount}));
    refreshers_.emplace_back([entry, amount, is_sum](const Figures& figures) {
      const std::int64_t value = figures.value(entry.name);
      amount->setText((value > 0 ? "+" : "") + figures.text(entry.name));
      if (is_sum) set_look(amount, value < 0 ? "bad" : "good");
    });
  }
  column_->addWidget(framed(lines, "well", 12));
}

void FigurePanel::add_ranking(const QString& heading, std::string_view group,
                              const QString& when_none) {
  constexpr std::size_t kPlaces = 4;
  const std::vector<FigureSpec> entrants = begin_section(heading, group);
  if (entrants.empty()) return;
  const auto ranked = [entrants](const Figures& figures) {
    std::vector<FigureSpec> order = entrants;
    std::ranges::sort(order, std::greater{}, [&](const FigureSpec& figure) {
      return std::pair(figures.value(figure.name), figure.name);
    });
    return order;
  };

  QLabel* none = make_paragraph(when_none, "muted");
  column_->addWidget(none);
  refreshers_.emplace_back([ranked, none](const Figures& figures) {
    none->setVisible(figures.value(ranked(figures).front().name) <= 0);
  });
  for (std::size_t place = 0; place < std::min(kPlaces, entrants.size()); ++place) {
    QLabel* name = make_label();
    QLabel* share = make_label({}, "strong");
    QProgressBar* meter = make_meter();
    QVBoxLayout* lines = make_column({meter}, 5);
    lines->insertLayout(0, make_row({name, nullptr, share}));
    QFrame* row = grouped(lines);
    column_->addWidget(row);
    refreshers_.emplace_back([=](const Figures& figures) {
      const FigureSpec figure = ranked(figures)[place];
      row->setVisible(figures.value(figure.name) > 0);
      name->setText(to_qt(figure.label));
      share->setText(figures.text(figure.name));
      show_share(meter, figure, figures.value(figure.name));
    });
  }
}

void FigurePanel::add_actions(const QString& heading, std::string_view group) {
  if (!may_change_ || std::ranges::count(rules_.actions, group, &ActionSpec::group) == 0) return;
  add_heading(heading);
  auto* grid = new QGridLayout;
  column_->addLayout(grid);
  for (const ActionSpec& action : rules_.actions) {
    if (action.group != group) continue;
    grid->addWidget(
        make_button(to_qt(action.label), [this, action] { emit action_chosen(action); }),
        grid->count() / 2, grid->count() % 2);
  }
}

void FigurePanel::request(const FigureSpec& figure, std::int64_t value) {
  settling_.start();
  emit setting_changed({figure.name, value});
}

void FigurePanel::show_figures(const Figures& figures) {
  values_.assign(figures.values.begin(), figures.values.end());
  refresh();
}

void FigurePanel::refresh() {
  for (const auto& refresher : refreshers_) refresher({rules_, values_});
}

}  // namespace borough::desktop
