#pragma once

#include <QMenu>
#include <cstdint>
#include <optional>
#include <utility>

#include "client/desktop/game/announcer.hpp"
#include "client/desktop/game/connection.hpp"
#include "client/desktop/game/map_card.hpp"
#include "client/desktop/game/map_input.hpp"
#include "client/desktop/game/map_view.hpp"
#include "client/desktop/game/people_panel.hpp"
#include "client/desktop/game/stage.hpp"
#include "client/desktop/game/status_cards.hpp"
#include "client/desktop/game/top_bar.hpp"
#include "client/desktop/panels/first_steps.hpp"
#include "client/desktop/panels/scenario_card.hpp"
#include "client/desktop/panels/welcome_card.hpp"

namespace borough::desktop {

class HistoryScreen;

// Playing or watching the city that a connection has joined. Destroy it before leaving the city.
class CityScreen : public QWidget {
  Q_OBJECT

 public:
  // A temporary city lasts only as long as this screen.
  CityScreen(Connection& connection, Preferences& preferences, bool temporary);
  ~CityScreen() override;

  // Those that it was built from.
  const RulesDescription& rules() const { return rules_; }
  const view::Camera& camera() const { return pilot_.camera(); }
  MapView& map() { return *map_; }
  // Null while the live city shows.
  HistoryScreen* history() { return history_; }
  const Builder& builder() const { return builder_; }

  // Tells a newcomer where the guide is.
  void offer_guide();
  void offer_to_resume();
  // Offers a newcomer the lessons, and a city of their own.
  void welcome() { welcome_->show(); }
  // For a copy that has just taken other rules.
  void introduce_rules(const QString& about_the_original);
  void invite();
  // What to do if the player wants friends on other computers to be able to come.
  void offer_hosting(Callback host) { host_for_friends_ = std::move(host); }
  void look_at(QPointF ground) { pilot_.look_at(ground); }

  // Calls back once the server has sent all that the present view needs.
  void when_up_to_date(const Callback& then);

  // Whether leaving now would lose what the player did.
  bool has_unsaved_work() const { return temporary_ && touched_; }
  void export_as(const std::string& format, const Callback& saved = {});

 signals:
  void leave_wanted();
  void keep_wanted();
  void conversion_wanted(const borough::RulesDescription& rules);
  void lessons_wanted();
  void founding_wanted();
  void travel_wanted(const std::string& city);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;

 private:
  void lay_out();
  void connect_parts();
  void connect_cards();
  void define_camera_shortcuts();
  void define_building_shortcuts();
  void define_window_shortcuts();
  void fill_menu();

  void show_changes(const client::Changes& changes);
  void show_figures();
  void show_first_steps();
  void show_chrome();
  void show_connection();
  void show_overlay(const std::optional<OverlaySpec>& overlay);
  void subscribe();
  void show_refusal(const QString& why);
  bool refuses_while_cut_off();
  void set_stream_view(bool on);
  void step_back();

  void connect_company(Connection& connection);
  TilePos pointed_tile() const;
  void post(const client::Post& draft);
  void ask_for_marker(TilePos where);
  void show_post(const client::Post& post);
  void reverse(bool redo);

  QWidget* make_away_card();
  void open_history(std::optional<client::Moment> moment);
  void close_history(const QString& news);

  void connect_region();

  void connect_findings();
  void carry_out(const Remedy& remedy);

  void send(const Command& command);
  void set_speed(std::int64_t speed);
  void order(const ActionSpec& action);

  client::Session& session_;
  const client::Replica& city_;
  Preferences& preferences_;
  const RulesDescription rules_;
  const QString name_;
  const bool may_build_, temporary_;

  Pilot pilot_;
  Builder builder_;
  Shortcuts shortcuts_;
  Stage* stage_ = new Stage;
  MapView* map_;
  MapInput input_;
  TopBar* bar_;
  MapCard* map_card_;
  ScenarioCard* scenario_ = new ScenarioCard;
  LessonCard* lessons_;
  FirstStepsCard* first_steps_ = new FirstStepsCard;
  WelcomeCard* welcome_ = new WelcomeCard;
  StreamCaption* caption_;
  PanelRail* rail_;
  SidePanel* panel_;
  ToolDock* dock_;
  ConnectionBanner* banner_;
  Toast* toast_;
  Announcer announcer_;
  CompanyLayer company_;
  PeoplePanel* people_;
  VoteCard* vote_;
  HistoryScreen* history_ = nullptr;
  Callback host_for_friends_;
  QMenu* menu_ = new QMenu(this);

  QTimer slow_refresh_;  // For what need not follow every change.
  std::optional<OverlaySpec> chosen_overlay_;
  client::Subscription subscribed_{.movers = true, .company = true};
  std::int64_t resume_speed_ = 2;
  bool touched_ = false;
  std::optional<Qt::WindowStates> before_stream_view_;
};

}  // namespace borough::desktop
