#include "client/desktop/game/side_panel.hpp"

#include <QEvent>
#include <QScrollBar>
#include <algorithm>
#include <chrono>
#include <set>
#include <string>
#include <utility>
#include <variant>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/game/pages.hpp"
#include "client/desktop/panels/clock.hpp"
#include "client/desktop/ui/async.hpp"
#include "core/world/catalogue.hpp"

namespace borough::desktop {
namespace {

constexpr int kPanelWidth = 330;
constexpr int kPanelMargin = 14;

QString last_change_text(const client::Deed& deed) {
  const QString who = to_qt(deed.name);
  const QString when = to_qt(client::time_since(deed.at));
  const auto* build = deed.command ? std::get_if<BuildCommand>(&*deed.command) : nullptr;
  if (deed.kind == client::DeedKind::Command && build != nullptr && build->tool != "bulldoze")
    return SidePanel::tr("Built by %1, %2.").arg(who, when);
  return SidePanel::tr("%1 %2 here, %3.").arg(who, to_qt(describe(deed)), when);
}

}  // namespace

SidePanel::SidePanel(client::Session& session, const client::Replica& city, bool may_change,
                     const KeyMap& keys, QWidget* parent)
    : Card(parent), session_(session), city_(city), keys_(keys), may_change_(may_change) {
  FigurePanel* budget = add_figure_page("budget", may_change);
  budget->add_figures({}, "budget");
  budget->add_ledger(city.rules.has_ledger ? tr("As things stand") : tr("Forecast for the year"),
                     "forecast");

  FigurePanel* evaluation = add_figure_page("evaluation", may_change);
  evaluation->add_figures({}, "evaluation");
  evaluation->add_ranking(tr("Worst problems"), "problems", tr("Nobody is complaining."));
  for (const std::string& group : groups_without_a_place(city.rules))
    evaluation->add_figures(to_qt(group), group);

  FigurePanel* disasters = add_figure_page("disasters", may_change);
  disasters->add_actions(tr("Set one off"), "disasters");
  std::set<std::string> placed{"disasters"};
  for (const ActionSpec& action : city.rules.actions)
    if (is_in_a_panel(action) && placed.insert(action.group).second)
      disasters->add_actions(to_qt(action.group), action.group);
  disasters->add_figures(tr("Options"), "options");

  add_page("lessons", lessons_);
  add_page("ledger", ledger_);
  add_page("graphs", graphs_);
  add_page("news", news_);
  add_page("inspect", inspector_);
  add_page("traffic", traffic_);
  connect(inspector_, &InspectorPanel::remedy_chosen, this, &SidePanel::remedy_chosen);
  connect(inspector_, &InspectorPanel::place_chosen, this, &SidePanel::place_chosen);
  connect(traffic_, &TrafficPanel::jam_chosen, this, &SidePanel::place_chosen);
  connect(inspector_, &InspectorPanel::worker_chosen, this,
          [this](std::uint32_t id) { set_subject({.tile = subject_.tile, .worker = id}); });
  next_look_.setSingleShot(true);
  next_look_.setInterval(std::chrono::milliseconds(250));
  connect(&next_look_, &QTimer::timeout, this, &SidePanel::refetch);

  QVBoxLayout* column = make_column({scroller_}, 6);
  column->insertLayout(
      0, make_row({title_, nullptr,
                   make_icon_button(Icon::Close, tr("Close the panel"), [this] { open({}); })}));
  column->setContentsMargins(kPanelMargin, 8, kPanelMargin, kPanelMargin);
  setLayout(column);
  setFixedWidth(kPanelWidth);
  scroller_->widget()->installEventFilter(this);
  hide();
}

void SidePanel::add_page(const QString& id, QWidget* page) {
  stack_->addWidget(page);
  page->hide();
  pages_[id] = page;
}

FigurePanel* SidePanel::add_figure_page(const QString& id, bool may_change) {
  auto* panel = new FigurePanel(city_.rules, may_change);
  connect(panel, &FigurePanel::setting_changed, this, &SidePanel::setting_changed);
  connect(panel, &FigurePanel::action_chosen, this, &SidePanel::action_chosen);
  add_page(id, panel);
  return panel;
}

void SidePanel::open(const QString& page) {
  if (page != page_) {
    if (!page_.isEmpty()) pages_[page_]->hide();
    page_ = page;
    show_figures();
    if (!page_.isEmpty()) pages_[page_]->show();
  }
  title_->setText(keys_.label(page_));
  setAccessibleName(tr("%1 panel").arg(title_->text()));
  setVisible(!page_.isEmpty());
  refetch();
  point_out({});
  emit followed_changed({});
  emit following_worker(page_ == "inspect" && subject_.worker);
  emit page_changed();
}

void SidePanel::inspect(TilePos tile, std::optional<std::uint32_t> vehicle) {
  set_subject({tile, vehicle});
}

void SidePanel::set_subject(const Subject& subject) {
  subject_ = subject;
  inspector_->begin_anew();
  open("inspect");
}

std::optional<TilePos> SidePanel::inspected() const {
  return page_ == "inspect" && !subject_.vehicle && !subject_.worker ? std::optional(subject_.tile)
                                                                     : std::nullopt;
}

void SidePanel::show_figures() {
  if (auto* panel = qobject_cast<FigurePanel*>(pages_.value(page_)))
    panel->show_figures({city_.rules, city_.figures});
  if (page_ == "traffic") traffic_->show_figures({city_.rules, city_.figures});
  if (page_ == "lessons") lessons_->show_figures({city_.rules, city_.figures});
  if (page_ == "ledger" && ledger_step_ != city_.figure("step")) fetch_ledger();
}

void SidePanel::fetch_ledger() {
  ledger_step_ = city_.figure("step");
  session_.books({}, while_alive(this, [this](const Answer<client::Books>& books) {
                   if (books)
                     ledger_->show_ledger(books->ledger);
                   else
                     ledger_step_.reset();
                 }));
}

// The log is searched again only when the tile has changed.
void SidePanel::fetch_last_change() {
  std::optional<std::pair<TilePos, TileId>> tile;
  if (const auto pos = inspected()) tile = {*pos, without_traffic(city_.tiles.at_or_dirt(*pos).id)};
  if (!tile || !traced_ || traced_->first != tile->first) inspector_->show_last_change({});
  if (std::exchange(traced_, tile) == tile || !tile) return;
  session_.log({}, {.tile = tile->first, .count = 1},
               while_alive(this, [this, tile](const Answer<client::Log>& log) {
                 if (traced_ != tile || !log) return;
                 inspector_->show_last_change(
                     log->deeds.empty() ? QString() : last_change_text(log->deeds.front()));
               }));
}

void SidePanel::refetch() {
  if (page_ == "graphs") {
    session_.history({}, while_alive(this, [this](const Answer<std::vector<Series>>& history) {
                       if (history) graphs_->charts().show_history(*history, city_.figure("month"));
                     }));
  } else if (page_ == "inspect") {
    fetch_last_change();
    fetch_inspection();
  } else if (page_ == "traffic") {
    fetch_traffic();
  }
}

void SidePanel::fetch_traffic() {
  session_.inspect_traffic({}, while_alive(this, [this](const Answer<Inspection>& report) {
                             if (page_ != "traffic" || !report) return;
                             traffic_->show_report(*report);
                             Findings found;
                             for (const Reading& reading : report->readings)
                               if (reading.where) found.jams.push_back(*reading.where);
                             point_out(std::move(found));
                           }));
}

void SidePanel::point_out(Findings findings) {
  findings_ = std::move(findings);
  emit findings_changed();
}

void SidePanel::fetch_inspection() {
  auto show = while_alive(this, [this, asked = subject_](const Answer<Inspection>& answer) {
    if (page_ != "inspect" || asked != subject_) return;
    show_inspection(answer ? *answer : Inspection{.verdict = answer.error().message});
    if (answer && subject_.worker && city_.figure("speed") != 0) next_look_.start();
  });
  if (subject_.worker)
    session_.inspect_worker({}, *subject_.worker, show);
  else if (subject_.vehicle)
    session_.inspect_vehicle({}, *subject_.vehicle, show);
  else
    session_.inspect({}, subject_.tile, show);
}

void SidePanel::show_inspection(const Inspection& inspection) {
  inspector_->show_inspection(
      inspection.where.value_or(inspection.route.empty() ? subject_.tile
                                                         : inspection.route.front()),
      inspection);
  if (may_change_) offer_remedies(inspection);
  if (inspection.where)
    inspector_->note(time_of_day_text(city_.figure(kTimeOfDayFigure)),
                     as_sentence(inspection.verdict));
  emit followed_changed({inspection.vehicle != 0 ? inspection.vehicle : subject_.vehicle,
                         inspection.route, inspection.where});
}

// A tool that suits the tile is offered as a remedy of one click.
void SidePanel::offer_remedies(const Inspection& inspection) {
  std::vector<Remedy> remedies = inspection.remedies;
  point_out(remedies.empty() ? Findings{}
                             : Findings{.fault = subject_.tile, .works = remedies.front().builds});
  for (const ToolSpec& tool : city_.rules.tools)
    if (std::ranges::count(inspection.tools, tool.name) > 0)
      remedies.push_back(
          {tool.label, tool.price, {{tool.name, subject_.tile, subject_.tile, tool.price}}});
  inspector_->offer(remedies, !inspection.remedies.empty());
}

int SidePanel::wanted_height() const {
  const QMargins margins = layout()->contentsMargins() + contentsMargins();
  // As if the scroll bar showed. Once it does, it wraps more lines, and would so keep itself there.
  const int inner_width = kPanelWidth - margins.left() - margins.right() -
                          scroller_->verticalScrollBar()->sizeHint().width();
  const int content = stack_->hasHeightForWidth() ? stack_->heightForWidth(inner_width)
                                                  : stack_->sizeHint().height();
  return margins.top() + layout()->itemAt(0)->sizeHint().height() + layout()->spacing() + content +
         margins.bottom();
}

bool SidePanel::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::LayoutRequest) emit resize_wanted();
  return false;
}

}  // namespace borough::desktop
