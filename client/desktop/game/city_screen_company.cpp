// The parts of a city's screen that are about the other players.
#include <QLineEdit>

#include "client/desktop/game/city_screen.hpp"
#include "client/desktop/game/history/history_screen.hpp"
#include "client/desktop/game/invitation_sheet.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"

namespace borough::desktop {

void CityScreen::connect_company(Connection& connection) {
  panel_->add_page("people", people_);
  connect(people_, &PeoplePanel::place_chosen, &pilot_, &Pilot::glide_to);
  connect(people_, &PeoplePanel::refused, this, &CityScreen::show_refusal);
  connect(people_, &PeoplePanel::arrived, this, [this](const client::Person& person) {
    if (!before_stream_view_)
      toast_->tell(Icon::People, colour_of(person.player),
                   tr("%1 has come in.").arg(to_qt(person.name)));
  });
  connect(people_, &PeoplePanel::revert_wanted, this, [this](const client::Person& person) {
    open_history({});
    if (history_ != nullptr) history_->offer_revert(person);
  });
  connect(panel_, &SidePanel::following_worker, this, [this](bool begun) {
    if (begun) company_.follow(std::nullopt);
  });
  connect(vote_, &VoteCard::place_chosen, &pilot_, &Pilot::glide_to);
  connect(vote_, &VoteCard::refused, this, &CityScreen::show_refusal);
  connect(vote_, &VoteCard::changed, stage_, &Stage::arrange);
  connect(&connection, &Connection::company_changed, this,
          [this](const client::CompanyChanges& changes) {
            for (const client::Post& post : changes.posts) show_post(post);
          });

  shortcuts_.define("chat", [this] {
    if (before_stream_view_) return;
    panel_->open("people");
    people_->start_typing();
  });
  shortcuts_.define("ping",
                    [this] { post({.kind = client::PostKind::Ping, .where = pointed_tile()}); });
  if (!may_build_) return;
  shortcuts_.define("marker", [this] { ask_for_marker(pointed_tile()); });
  shortcuts_.define("undo", [this] { reverse(false); });
  shortcuts_.define("redo", [this] { reverse(true); });
}

void CityScreen::invite() { show_invitation(this, session_, session_.entry(), host_for_friends_); }

TilePos CityScreen::pointed_tile() const {
  if (builder_.cursor() && city_.tiles.contains(*builder_.cursor())) return *builder_.cursor();
  return camera().nearest_tile(map_->rect().center());
}

void CityScreen::post(const client::Post& draft) {
  session_.post(draft, while_alive(this, [this](const Answer<client::Post>& posted) {
                  if (!posted) show_refusal(as_sentence(posted.error().message));
                }));
}

void CityScreen::ask_for_marker(TilePos where) {
  auto* sheet = new Sheet(this, tr("Place a plan marker"), 420);
  auto* note = new QLineEdit;
  note->setAccessibleName(tr("Note"));
  note->setPlaceholderText(tr("What should go here?"));
  note->setMaxLength(session_.server().limits.name_characters);
  sheet->body()->addWidget(note);
  sheet->add_cancel_button();
  sheet->add_main_button(tr("Place it"), [this, sheet, note, where] {
    post({client::PostKind::Marker, note->text().simplified().toStdString(), where});
    sheet->close();
  });
  sheet->present(note);
}

void CityScreen::show_post(const client::Post& post) {
  if (post.player == session_.server().player || before_stream_view_) return;
  const QString name = to_qt(post.name);
  if (post.kind == client::PostKind::Ping) {
    announcer_.note_event(post.where);
    toast_->tell(Icon::Place, colour_of(post.player),
                 tr("%1 points at something. Press %2 to go there.")
                     .arg(name, preferences_.keys().key_text("latest_event")));
  } else if (post.player == 0) {
    toast_->tell(Icon::People, theme::kInfo, to_qt(post.text));
  } else if (panel_->page() != "people") {
    toast_->tell(Icon::People, colour_of(post.player), tr("%1: %2").arg(name, to_qt(post.text)));
  }
}

void CityScreen::reverse(bool redo) {
  if (refuses_while_cut_off()) return;
  const auto report = while_alive(this, [this](const Answer<client::Applied>& answer) {
    if (!answer) {
      show_refusal(as_sentence(answer.error().message));
      return;
    }
    touched_ = true;
    if (answer->cost < 0) {
      toast_->tell(Icon::Undo, theme::kGood,
                   tr("Undone, with a refund of %1.").arg(money_text(answer->cost).remove('-')));
    }
  });
  if (redo)
    session_.redo({}, report);
  else
    session_.undo({}, report);
}

}  // namespace borough::desktop
