#include "client/desktop/game/city_screen.hpp"

#include <algorithm>
#include <chrono>

#include "client/desktop/game/history/history_screen.hpp"
#include "client/desktop/game/pages.hpp"
#include "client/desktop/game/sharing.hpp"
#include "client/desktop/game/subscription.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"

namespace borough::desktop {
namespace {

bool is_menace(const Mover& mover) {
  return mover.kind == MoverKind::Tornado || mover.kind == MoverKind::Monster;
}

Sound sound_of(ToolAction action) {
  if (action == ToolAction::Bulldoze) return Sound::Bulldoze;
  return action == ToolAction::Building ? Sound::Build : Sound::Lay;
}

}  // namespace

CityScreen::CityScreen(Connection& connection, Preferences& preferences, bool temporary)
    : session_(connection.session()),
      city_(*session_.city()),
      preferences_(preferences),
      rules_(city_.rules),
      name_(to_qt(session_.entry().name)),
      may_build_(session_.entry().role >= client::Role::Builder),
      temporary_(temporary),
      pilot_(city_.tiles),
      builder_(session_, city_),
      shortcuts_(preferences.keys()),
      map_(new MapView(city_, pilot_, builder_, preferences)),
      input_(*map_, pilot_, builder_, preferences),
      bar_(new TopBar(rules_, name_, may_build_, shortcuts_)),
      map_card_(new MapCard(city_, pilot_, shortcuts_)),
      lessons_(new LessonCard(session_.server().may_create && !temporary)),
      caption_(new StreamCaption(stage_, name_)),
      rail_(new PanelRail(rules_, shortcuts_, stage_)),
      panel_(new SidePanel(session_, city_, may_build_, preferences.keys(), stage_)),
      dock_(new ToolDock(rules_.tools, builder_, preferences.keys(), stage_)),
      banner_(new ConnectionBanner(stage_, [this] { emit leave_wanted(); })),
      toast_(new Toast(stage_)),
      announcer_(panel_->news(), *toast_, pilot_, preferences),
      company_(connection, *map_, pilot_, builder_),
      people_(new PeoplePanel(connection, company_, this)),
      vote_(new VoteCard(connection, stage_)) {
  preferences.keys().add_tools(rules_.tools);
  lay_out();
  connect_parts();
  connect_cards();
  connect_findings();
  connect_company(connection);
  connect_region();
  define_camera_shortcuts();
  define_window_shortcuts();
  if (may_build_) define_building_shortcuts();
  fill_menu();
  connect(&connection, &Connection::city_changed, this, &CityScreen::show_changes);
  connect(&connection, &Connection::state_changed, this, &CityScreen::show_connection);

  announcer_.start_from(city_.notices);
  show_chrome();
  pilot_.set_touring(!may_build_);
  subscribe();
}

// The widgets refer to members, and so must go first.
CityScreen::~CityScreen() {
  delete history_;
  map_->removeEventFilter(&input_);
  delete stage_;
  if (before_stream_view_) window()->setWindowState(*before_stream_view_);
}

void CityScreen::lay_out() {
  stage_->set_parts({.map = map_,
                     .left = {caption_, map_card_, scenario_, lessons_, first_steps_, welcome_},
                     .middle = {banner_, make_away_card(), vote_, toast_},
                     .rail = rail_,
                     .panel = panel_,
                     .dock = dock_});
  QVBoxLayout* column = make_column({bar_, stage_}, 0);
  column->setStretch(1, 1);
  setLayout(column);
  setFocusProxy(map_);

  bar_->append(shortcuts_.button(Icon::History, "history"));
  if (may_build_) bar_->append(shortcuts_.button(Icon::Undo, "undo"));
  if (!may_build_) {
    bar_->append(shortcuts_.button(Icon::Stream, "stream_view"));
    bar_->append(grouped(make_row(
        {make_picture(icon(Icon::Watch, theme::kInfo), 18), make_label(tr("Watching"), "strong")},
        6)));
  } else if (session_.entry().role == client::Role::Owner && !temporary_) {
    bar_->append(make_button(Icon::Invite, tr("Invite"), [this] { invite(); }, "primary"));
  }
}

void CityScreen::connect_parts() {
  connect(&preferences_, &Preferences::changed, this, &CityScreen::show_chrome);
  connect(bar_, &TopBar::speed_chosen, this, &CityScreen::set_speed);
  connect(map_card_, &MapCard::overlay_chosen, this, &CityScreen::show_overlay);
  connect(&pilot_, &Pilot::moved, this, &CityScreen::subscribe);
  connect(panel_, &SidePanel::followed_changed, map_, &MapView::set_followed);
  connect(panel_, &SidePanel::following_worker, &pilot_, &Pilot::set_chasing);
  connect(toast_, &Toast::changed, stage_, &Stage::arrange);
  connect(toast_, &Toast::place_chosen, &pilot_, &Pilot::glide_to);
  connect(&panel_->news(), &NewsPanel::place_chosen, &pilot_, &Pilot::glide_to);
  connect(panel_, &SidePanel::setting_changed, this,
          [this](const SetCommand& command) { send(command); });
  connect(panel_, &SidePanel::action_chosen, this, &CityScreen::order);
  connect(panel_, &SidePanel::page_changed, this, [this] {
    for (const auto& [picture, page] : pages_of(rules_))
      shortcuts_.set_on(page, panel_->page() == page);
    map_->set_marked(panel_->inspected());
    stage_->arrange();
  });
  connect(&builder_, &Builder::inspect_wanted, this, [this](TilePos tile) {
    if (before_stream_view_) return;
    const std::optional<QPointF> pointer = input_.pointer();
    panel_->inspect(
        tile, pointer && !map_->building_at(*pointer) ? map_->vehicle_at(*pointer) : std::nullopt);
  });
  connect(&builder_, &Builder::tool_changed, this, [this] {
    if (builder_.tool() && panel_->inspected()) panel_->open({});
    map_->setFocus();
  });
  connect(&builder_, &Builder::refused, this, &CityScreen::show_refusal);
  connect(&builder_, &Builder::sent, this, [this](ToolAction action) {
    touched_ = true;
    preferences_.play(sound_of(action));
  });

  slow_refresh_.setSingleShot(true);
  slow_refresh_.setInterval(std::chrono::seconds(1));
  connect(&slow_refresh_, &QTimer::timeout, this, [this] {
    map_card_->minimap().refresh();
    if (!window()->isMinimized()) panel_->refetch();
    show_first_steps();
  });
}

void CityScreen::connect_cards() {
  connect(lessons_, &LessonCard::founding_wanted, this, &CityScreen::founding_wanted);
  connect(welcome_, &WelcomeCard::founding_wanted, this, &CityScreen::founding_wanted);
  connect(welcome_, &WelcomeCard::lessons_wanted, this, &CityScreen::lessons_wanted);
  connect(welcome_, &WelcomeCard::dismissed, this,
          [this] { preferences_.set(setting::kHasPlayed, true); });
  connect(first_steps_, &FirstStepsCard::dismissed, this,
          [this] { preferences_.set(setting::kShowFirstSteps, false); });
  connect(first_steps_, &FirstStepsCard::place_chosen, this, [this](TilePos zone) {
    pilot_.glide_to(zone);
    panel_->inspect(zone);
  });
}

void CityScreen::offer_guide() {
  toast_->tell(
      Icon::Guide, theme::kInfo,
      tr("New here? Press %1 for a short guide.").arg(preferences_.keys().key_text("guide")));
}

void CityScreen::offer_to_resume() {
  toast_->tell(Icon::Pause, theme::kInfo,
               tr("This city was paused. Press %1 to set it going.")
                   .arg(preferences_.keys().key_text("pause")));
}

void CityScreen::export_as(const std::string& format, const Callback& saved) {
  if (refuses_while_cut_off()) return;
  export_city(this, preferences_, session_, session_.entry(), format, [this, format, saved] {
    const bool whole = format == "borough";
    touched_ = touched_ && !whole;
    toast_->tell(Icon::Export, theme::kGood,
                 whole ? tr("The city is exported.")
                       : tr("The city is exported, though only a .borough file holds all of it."));
    if (saved) saved();
  });
}

void CityScreen::show_changes(const client::Changes& changes) {
  map_->show_changes(changes);
  subscribe();
  if (changes.figures || changes.everything) show_figures();
  if (builder_.tool()) builder_.replan();
  if (changes.everything) announcer_.start_from(city_.notices);
  for (const Notice& notice : changes.notices) {
    if (may_build_ || notice.kind != NoticeKind::Advice)
      announcer_.announce(notice);
    else
      announcer_.recall(notice);  // A spectator cannot act on it.
  }
  if (const auto menace = std::ranges::find_if(city_.movers, is_menace);
      menace != city_.movers.end())
    pilot_.follow({menace->x / kMoverUnitsPerTile, menace->y / kMoverUnitsPerTile});
  if (!slow_refresh_.isActive()) slow_refresh_.start();
}

void CityScreen::show_figures() {
  const Figures figures{city_.rules, city_.figures};
  if (figures.value("speed") > 0) resume_speed_ = figures.value("speed");
  bar_->show_figures(figures);
  dock_->show_funds(figures.value("funds"));
  panel_->show_figures();
  if (before_stream_view_) caption_->show_figures(figures);
  scenario_->setVisible(ScenarioCard::applies_to(figures));
  lessons_->setVisible(has_lessons(rules_));
  if (!lessons_->isHidden()) lessons_->show_figures(figures);
  if (!scenario_->isHidden()) scenario_->show_figures(figures);
}

void CityScreen::show_first_steps() {
  first_steps_->setVisible(first_steps_->applies_to({city_.rules, city_.figures}) && may_build_ &&
                           !before_stream_view_ && preferences_.get(setting::kShowFirstSteps));
  if (!first_steps_->isHidden()) first_steps_->show_map(city_.tiles);
}

void CityScreen::show_chrome() {
  const bool streaming = before_stream_view_.has_value();
  bar_->setHidden(streaming || history_ != nullptr);
  map_card_->setHidden(streaming);
  map_card_->minimap().setVisible(preferences_.get(setting::kShowMinimap) &&
                                  !pilot_.shows_whole_map());
  rail_->setHidden(streaming);
  if (streaming) welcome_->hide();
  dock_->setHidden(streaming || !may_build_);
  caption_->setVisible(streaming);
  shortcuts_.set_on("mute", preferences_.get(setting::kMuted));
  show_figures();
  show_first_steps();
  show_connection();
}

void CityScreen::show_connection() {
  banner_->show_state(session_, before_stream_view_.has_value());
  map_->set_frozen(session_.state() != client::ConnectionState::Connected);
  stage_->arrange();
}

void CityScreen::show_overlay(const std::optional<OverlaySpec>& overlay) {
  chosen_overlay_ = overlay;
  subscribe();
}

void CityScreen::subscribe() {
  const std::optional<OverlaySpec> overlay =
      overlay_to_show(rules_, camera(), chosen_overlay_, panel_->page() == "traffic");
  const client::Subscription wanted = subscription_for(rules_, camera(), overlay);
  map_card_->explain(overlay);
  map_->set_overlay(overlay, !chosen_overlay_);
  if (std::exchange(subscribed_, wanted) == wanted) return;
  map_->set_shows_vehicles(wanted.street_life.has_value());
  session_.subscribe(wanted, while_alive(this, [this](const Answer<client::Done>& /*done*/) {
                       map_card_->minimap().refresh();
                     }));
}

void CityScreen::when_up_to_date(const Callback& then) {
  session_.subscribe(subscribed_,
                     while_alive(this, [then](const Answer<client::Done>& /*done*/) { then(); }));
}

void CityScreen::show_refusal(const QString& why) {
  toast_->tell(Icon::Warning, theme::kBad, why);
  preferences_.play(Sound::Refuse);
}

// A request would wait for the connection, and each impatient repeat would take effect.
bool CityScreen::refuses_while_cut_off() {
  const auto trouble = trouble_with_connection(session_);
  if (trouble) show_refusal(*trouble);
  return trouble.has_value();
}

void CityScreen::set_stream_view(bool on) {
  if (on) {
    before_stream_view_ = window()->windowState();
    window()->setWindowState(Qt::WindowFullScreen);
    builder_.set_tool(std::nullopt);
    panel_->open({});
    pilot_.set_touring(true);
    stage_->setCursor(Qt::BlankCursor);
    toast_->tell(Icon::Stream, theme::kInfo, tr("Press Escape to leave the stream view."));
  } else {
    window()->setWindowState(*std::exchange(before_stream_view_, std::nullopt));
    pilot_.set_touring(!may_build_);
    stage_->unsetCursor();
    toast_->hide();
  }
  show_chrome();
}

void CityScreen::send(const Command& command) {
  if (refuses_while_cut_off()) {
    show_figures();
    return;
  }
  const auto* setting = std::get_if<SetCommand>(&command);
  touched_ = touched_ || setting == nullptr || setting->figure != "speed";
  session_.command({}, command, while_alive(this, [this](const Answer<client::Applied>& answer) {
                     if (answer) return;
                     show_refusal(as_sentence(answer.error().message));
                     show_figures();
                   }));
}

void CityScreen::set_speed(std::int64_t speed) {
  const auto index = index_by_name(rules_.figures, "speed");
  if (index && speed >= 0 && speed < std::ssize(rules_.figures[*index].choices))
    send(SetCommand{"speed", speed});
}

void CityScreen::order(const ActionSpec& action) {
  const Callback act = [this, name = action.name] { send(ActCommand{name}); };
  if (!action.warning.empty()) {
    confirm(this, tr("%1?").arg(to_qt(action.label)), to_qt(action.warning), to_qt(action.label),
            act);
    return;
  }
  if (action.group != "disasters") {
    act();
    return;
  }
  confirm(this, to_qt(action.label),
          tr("This strikes the city for everyone in it. Only a rollback undoes it."),
          tr("Set it off"), act);
}

}  // namespace borough::desktop
