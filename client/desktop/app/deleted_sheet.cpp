#include "client/desktop/app/deleted_sheet.hpp"

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

QWidget* deleted_row(Sheet* sheet, client::Session& session, const client::CityEntry& city,
                     const Callback& brought_back) {
  const auto settle =
      while_alive(sheet, [sheet, brought_back](const Answer<client::CityEntry>& back) {
        if (!back) {
          sheet->show_error(as_sentence(back.error().message));
          return;
        }
        sheet->close();
        brought_back();
      });
  QPushButton* button =
      make_button(Icon::Undo, QObject::tr("Bring back"),
                  [&session, id = city.id, settle] { session.undelete(id, settle); });
  set_name(button, QObject::tr("Bring back %1").arg(to_qt(city.name)));
  QHBoxLayout* row = make_row({button});
  row->insertLayout(0,
                    make_column({new ElidedLabel(to_qt(city.name), "strong"),
                                 make_label(QObject::tr("%1 people · deleted %2")
                                                .arg(count_text(city.population),
                                                     to_qt(client::time_since(city.deleted_at))),
                                            "caption")},
                                0),
                    1);
  return grouped(row);
}

}  // namespace

void show_deleted_cities(QWidget* screen, client::Session& session, const Callback& brought_back) {
  session.list(
      {.deleted = true},
      while_alive(screen, [screen, &session, brought_back](const Answer<client::LobbyPage>& page) {
        const QString title = QObject::tr("Deleted cities");
        if (!page || page->cities.empty()) {
          show_message(screen, title,
                       page ? QObject::tr("You have no deleted city that can be brought back.")
                            : as_sentence(page.error().message));
          return;
        }
        auto* sheet = new Sheet(screen, title, 460);
        for (const client::CityEntry& city : page->cities)
          sheet->body()->addWidget(deleted_row(sheet, session, city, brought_back));
        sheet->add_cancel_button();
        sheet->present();
      }));
}

}  // namespace borough::desktop
