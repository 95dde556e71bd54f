// What the history's screen does to the city, and the sheets that ask first.
#include <QLineEdit>
#include <ranges>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/game/history/history_screen.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

// A reply that closes the sheet, or else shows the refusal in it.
template <typename Value>
client::Reply<Value> closing(Sheet* sheet, Callback done) {
  sheet->set_busy(true);
  return while_alive(sheet, [sheet, done = std::move(done)](const Answer<Value>& answer) {
    sheet->set_busy(false);
    if (!answer) {
      sheet->show_error(as_sentence(answer.error().message));
      return;
    }
    sheet->close();
    done();
  });
}

// A request would wait for the connection, and take effect long after the player had given up.
bool is_cut_off(Sheet& sheet, const client::Session& session) {
  const auto trouble = trouble_with_connection(session);
  sheet.show_error(trouble.value_or(QString()));
  return trouble.has_value();
}

QLineEdit* add_name_field(Sheet& sheet, const client::Session& session, const QString& explanation,
                          const QString& suggestion) {
  auto* name = new QLineEdit;
  name->setAccessibleName(QObject::tr("Name"));
  name->setMaxLength(session.server().limits.name_characters);
  name->setText(suggestion);
  name->selectAll();
  sheet.body()->addWidget(make_paragraph(explanation, "muted"));
  sheet.body()->addWidget(name);
  sheet.add_cancel_button();
  return name;
}

}  // namespace

void offer_rollback(QWidget* screen, client::Session& session, client::Moment moment,
                    const QString& when, const Callback& done) {
  auto* sheet = new Sheet(screen, QObject::tr("Roll the city back?"), 440);
  sheet->body()->addWidget(make_paragraph(
      QObject::tr("For everyone in it, the city goes on from %1. What has happened since stays in "
                  "the history, so this can be undone.")
          .arg(when)));
  sheet->add_cancel_button();
  sheet->add_main_button(QObject::tr("Roll back"), [sheet, &session, moment, done] {
    if (is_cut_off(*sheet, session)) return;
    session.roll_back({}, moment, closing<client::Mark>(sheet, done));
  });
  sheet->present();
}

void HistoryScreen::undo_rollback() {
  const auto marks = std::views::reverse(strip_->timeline().marks);
  const auto before =
      std::ranges::find(marks, client::MarkKind::BeforeRollback, &client::Mark::kind);
  if (before == marks.end()) return;
  offer_rollback(this, session_, before->moment,
                 tr("%1, just before the rollback of %2")
                     .arg(month_text(before->month), to_qt(client::time_since(before->at))),
                 [this] { emit finished(tr("The rollback is undone.")); });
}

void HistoryScreen::offer_checkpoint() {
  auto* sheet = new Sheet(this, tr("Keep a checkpoint"), 420);
  QLineEdit* name = add_name_field(
      *sheet, session_, tr("The live city is kept as it is now, however the history thins out."),
      month_text(session_.city()->figure("month")));
  sheet->add_main_button(tr("Keep it"), [this, sheet, name] {
    if (is_cut_off(*sheet, session_)) return;
    session_.checkpoint({}, name->text().simplified().toStdString(),
                        closing<client::Mark>(sheet, [this] { fetch_timeline(); }));
  });
  sheet->present(name);
}

void HistoryScreen::offer_fork() {
  set_playing(false);
  auto* sheet = new Sheet(this, tr("Fork a new city"), 420);
  QLineEdit* name = add_name_field(
      *sheet, session_,
      tr("A city of your own that goes on from %1. This one stays as it is.").arg(date_->text()),
      tr("%1, %2").arg(to_qt(session_.entry().name), date_->text()));
  sheet->add_main_button(tr("Fork"), [this, sheet, name, moment = moment_] {
    if (is_cut_off(*sheet, session_)) return;
    const QString chosen = name->text().simplified();
    session_.fork(
        {}, chosen.toStdString(), moment, closing<client::CreatedCity>(sheet, [this, chosen] {
          toast_->tell(Icon::Copy, theme::kGood, tr("“%1” is waiting in the lobby.").arg(chosen));
        }));
  });
  sheet->present(name);
}

void HistoryScreen::remove_checkpoint(const client::Mark& checkpoint) {
  confirm(this, tr("Remove the checkpoint?"),
          tr("“%1” will thin out with the rest of the history.").arg(to_qt(checkpoint.text)),
          tr("Remove"), [this, number = checkpoint.number] {
            session_.remove_checkpoint({}, number,
                                       while_alive(this, [this](const Answer<client::Done>& done) {
                                         if (!done) show_failure(as_sentence(done.error().message));
                                         fetch_timeline();
                                       }));
          });
}

}  // namespace borough::desktop
