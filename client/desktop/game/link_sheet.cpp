#include "client/desktop/game/link_sheet.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/game/sharing.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"
#include "core/formats/city_link.hpp"

namespace borough::desktop {
namespace {

class LinkSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(LinkSheet)

 public:
  LinkSheet(QWidget* screen, Preferences& preferences, client::Session& session,
            const client::CityEntry& city)
      : Sheet(screen, tr("%1 in a link").arg(to_qt(city.name)), 560),
        session_(session),
        city_(city.id) {
    shown_->setReadOnly(true);
    shown_->setAccessibleName(tr("City link"));
    shown_->setPlaceholderText(tr("Making a link…"));
    body()->addWidget(make_paragraph(
        tr("The link is a copy of the city as it is now. Whoever opens it in Borough can look "
           "around and play on, with no need of this server and no way into it."),
        "muted"));
    const std::vector<RulesDescription>& known = session.server().rules;
    if (const auto rules = index_by_name(known, city.rules);
        rules && index_by_name(known[*rules].figures, kTimeOfDayFigure))
      body()->addWidget(
          make_paragraph(tr("It holds the buildings and streets, and opens at 06:00 with everyone "
                            "at home. To send "
                            "the very people and vehicles too, export a .borough file."),
                         "muted"));
    for (QWidget* part : std::initializer_list<QWidget*>{what_, shown_, length_})
      body()->addWidget(part);
    add_main_button(
        tr("Save as a file…"),
        [this, &preferences, city] {
          export_city(this, preferences, session_, city, format(), [this] { close(); });
        },
        "");
    copy_ = add_main_button(tr("Copy link"), [this] {
      QGuiApplication::clipboard()->setText(link_);
      copy_->setText(tr("Copied"));
    });
    connect(what_, &QComboBox::currentIndexChanged, this, [this] { fetch(); });
    fetch();
  }

 private:
  std::string format() const { return what_->currentIndex() == 0 ? "link" : "map-link"; }

  void fetch() {
    shown_->clear();
    copy_->setText(tr("Copy link"));
    copy_->setEnabled(false);
    session_.export_as(city_, format(),
                       while_alive(this, [this, asked = format()](const Answer<std::string>& link) {
                         if (asked == format()) show_link(link);
                       }));
  }

  void show_link(const Answer<std::string>& link) {
    show_error(link ? QString() : as_sentence(link.error().message));
    if (!link) return;
    link_ = to_qt(*link);
    shown_->setMaxLength(static_cast<int>(link_.size()));
    shown_->setText(link_);
    shown_->setCursorPosition(0);
    copy_->setEnabled(true);
    const QString length =
        link->size() > kChatMessageLength
            ? tr("%1 characters, which is too long for most chats. Send it by mail, or as a file.")
            : tr("%1 characters.");
    length_->setText(length.arg(count_text(link_.size())));
  }

  client::Session& session_;
  std::string city_;
  QString link_;
  QComboBox* what_ =
      make_choice(tr("What it holds"), {tr("The whole city"), tr("Only its terrain, to start on")});
  QLineEdit* shown_ = new QLineEdit;
  QLabel* length_ = make_paragraph(" ", "muted");
  QPushButton* copy_ = nullptr;
};

}  // namespace

void show_city_link(QWidget* screen, Preferences& preferences, client::Session& session,
                    const client::CityEntry& city) {
  (new LinkSheet(screen, preferences, session, city))->present();
}

}  // namespace borough::desktop
