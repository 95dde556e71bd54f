// The keys and the menu of a city's screen.
#include <QKeyEvent>

#include "client/desktop/game/city_screen.hpp"
#include "client/desktop/game/link_sheet.hpp"
#include "client/desktop/game/pages.hpp"
#include "client/desktop/game/sharing.hpp"
#include "client/desktop/panels/guide.hpp"
#include "client/desktop/panels/settings_sheet.hpp"
#include "client/desktop/ui/window_place.hpp"

namespace borough::desktop {

void CityScreen::define_camera_shortcuts() {
  constexpr double kZoomStep = 1.4;
  shortcuts_.define("zoom_in", [this] { pilot_.zoom_by(kZoomStep); });
  shortcuts_.define("zoom_out", [this] { pilot_.zoom_by(1 / kZoomStep); });
  shortcuts_.define("rotate_left", [this] { pilot_.rotate(-1); });
  shortcuts_.define("rotate_right", [this] { pilot_.rotate(1); });
  shortcuts_.define("next_overlay", [this] { map_card_->next_overlay(); });
  shortcuts_.define("tour", [this] { pilot_.set_touring(!pilot_.is_touring()); });
  connect(&pilot_, &Pilot::touring_changed, this, [this](bool on) {
    shortcuts_.set_on("tour", on);
    if (on) input_.dismiss_cursor();
  });
  shortcuts_.define("latest_event", [this] { announcer_.go_to_latest_event(); });
  shortcuts_.define("inspect", [this] {
    builder_.set_tool(std::nullopt);
    input_.summon_cursor();
  });
}

void CityScreen::define_building_shortcuts() {
  for (const ToolSpec& tool : rules_.tools) {
    shortcuts_.define(KeyMap::tool_binding(tool), [this, tool] {
      if (!before_stream_view_) builder_.set_tool(tool);
    });
  }
  if (const ActionSpec* next_month = next_month_of(rules_)) {
    shortcuts_.define("next_month", [this, next_month] { order(*next_month); });
    resume_speed_ = 1;
  }
  shortcuts_.define("pause", [this] { set_speed(city_.figure("speed") == 0 ? resume_speed_ : 0); });
  shortcuts_.define("slower", [this] { set_speed(city_.figure("speed") - 1); });
  shortcuts_.define("faster", [this] { set_speed(city_.figure("speed") + 1); });
}

void CityScreen::define_window_shortcuts() {
  if (!rules_.rulebook.empty())
    shortcuts_.define("rulebook", [this] { show_rulebook(this, rules_); });
  for (const auto& [picture, page] : pages_of(rules_))
    shortcuts_.define(page, [this, page] { panel_->open(panel_->page() == page ? "" : page); });
  shortcuts_.define("history", [this] { open_history({}); });
  shortcuts_.define("guide", [this] {
    show_guide(this, preferences_.keys(), has_lessons(rules_) ? GuideFor::Town : GuideFor::City);
  });
  shortcuts_.define(
      "mute", [this] { preferences_.set(setting::kMuted, !preferences_.get(setting::kMuted)); });
  shortcuts_.define("stream_view", [this] { set_stream_view(!before_stream_view_); });
  shortcuts_.define("full_screen", [this] { toggle_full_screen(*window()); });
  shortcuts_.define("menu", [this] { menu_->popup(stage_->mapToGlobal(QPoint(theme::kGap, 2))); });
}

void CityScreen::fill_menu() {
  const auto add = [this](Icon picture, const QString& text, const Callback& run) {
    menu_->addAction(icon(picture), plain_caption(text), this, run);
  };
  const auto add_bound = [this](Icon picture, const QString& id) {
    shortcuts_.action(id)->setIcon(icon(picture));
    menu_->addAction(shortcuts_.action(id));
  };
  if (may_build_) {
    add_bound(Icon::Undo, "undo");
    add_bound(Icon::Redo, "redo");
    add_bound(Icon::Flag, "marker");
  }
  add_bound(Icon::Place, "ping");
  add_bound(Icon::History, "history");
  menu_->addSeparator();
  if (temporary_)
    add(Icon::Home, tr("Keep a copy on this computer"), [this] { emit keep_wanted(); });
  for (const RulesDescription& other : session_.server().rules)
    if (may_build_ && other.based_on == rules_.name)
      add(Icon::Traffic, tr("Play a copy as %1").arg(to_qt(other.label)),
          [this, other] { emit conversion_wanted(other); });
  if (may_build_) {
    add(Icon::Link, tr("Share as a link…"),
        [this] { show_city_link(this, preferences_, session_, session_.entry()); });
    for (const std::string& format : rules_.export_formats)
      add(Icon::Export, tr("Export as .%1…").arg(to_qt(format)),
          [this, format] { export_as(format); });
  }
  add(Icon::Picture, tr("Save a picture of the city…"), [this] {
    save_city_picture(this, preferences_, name_, city_, camera().rotation(), [this] {
      toast_->tell(Icon::Picture, theme::kGood, tr("The picture is saved."));
    });
  });
  menu_->addSeparator();
  add_bound(Icon::Stream, "stream_view");
  add_bound(Icon::FullScreen, "full_screen");
  add_bound(Icon::Sound, "mute");
  menu_->addSeparator();
  add(Icon::Settings, tr("Settings…"), [this] { show_settings(this, preferences_); });
  add_bound(Icon::Guide, "guide");
  menu_->addSeparator();
  for (const ActionSpec& action : rules_.actions)
    if (may_build_ && !action.warning.empty())
      add(Icon::RotateLeft, tr("%1…").arg(to_qt(action.label)), [this, action] { order(action); });
  add(Icon::Back, tr("Leave the city"), [this] { emit leave_wanted(); });
}

void CityScreen::step_back() {
  if (builder_.cancel()) return;
  if (!panel_->page().isEmpty()) {
    panel_->open({});
  } else if (before_stream_view_) {
    set_stream_view(false);
  } else {
    input_.dismiss_cursor();
  }
  map_->setFocus();
}

void CityScreen::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) {
    step_back();
  } else if (!press_on_enter(*event) && !input_.key_pressed(*event) &&
             !shortcuts_.trigger(*event)) {
    event->ignore();
  }
}

void CityScreen::keyReleaseEvent(QKeyEvent* event) { input_.key_released(*event); }

}  // namespace borough::desktop
