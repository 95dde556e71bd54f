#include "client/desktop/game/sharing.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"

namespace borough::desktop {
namespace {

class InvitationSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(InvitationSheet)

 public:
  InvitationSheet(QWidget* screen, client::Session& session, const client::CityEntry& city)
      : Sheet(screen, tr("Invite to %1").arg(to_qt(city.name)), 560),
        session_(session),
        city_(city.id) {
    link_->setReadOnly(true);
    link_->setAccessibleName(tr("Invitation link"));
    link_->setPlaceholderText(tr("Making a link…"));
    copy_ = add_main_button(tr("Copy link"), [this] {
      QGuiApplication::clipboard()->setText(link_->text());
      copy_->setText(tr("Copied"));
    });
    body()->addWidget(make_paragraph(tr("Send the link to a friend, who pastes it on Borough's "
                                        "start screen. Anyone who has it can come in."),
                                     "muted"));
    for (QWidget* part : std::initializer_list<QWidget*>{role_, link_, local_only_})
      body()->addWidget(part);
    local_only_->hide();
    connect(role_, &QComboBox::currentIndexChanged, this, [this] { fetch(); });
    fetch();
  }

 private:
  void fetch() {
    link_->clear();
    copy_->setText(tr("Copy link"));
    copy_->setEnabled(false);
    const int choice = role_->currentIndex();
    session_.invite(city_, choice == 0 ? client::Role::Builder : client::Role::Spectator,
                    while_alive(this, [this, choice](const Answer<std::string>& link) {
                      if (choice == role_->currentIndex()) show_link(link);
                    }));
  }

  void show_link(const Answer<std::string>& link) {
    show_error(link ? QString() : as_sentence(link.error().message));
    if (!link) return;
    link_->setText(to_qt(*link));
    link_->setCursorPosition(0);
    copy_->setEnabled(true);
    const auto parsed = parse_link(*link);
    local_only_->setVisible(parsed && is_loopback(parsed->address.host));
  }

  client::Session& session_;
  std::string city_;
  QComboBox* role_ = make_choice(tr("Role"), {tr("As a builder, who can build and spend"),
                                              tr("As a spectator, who can only watch")});
  QLineEdit* link_ = new QLineEdit;
  QLabel* local_only_ = make_paragraph(
      tr("This server listens only on this computer, so the link works only here. For friends "
         "elsewhere, host the city on a borough-server that they can reach."),
      "note");
  QPushButton* copy_ = nullptr;
};

void report_save(QWidget* screen, const std::expected<void, QString>& outcome,
                 const Callback& saved) {
  if (outcome) {
    saved();
  } else {
    show_message(screen, QObject::tr("Not saved"), outcome.error());
  }
}

}  // namespace

void show_invitation(QWidget* screen, client::Session& session, const client::CityEntry& city) {
  (new InvitationSheet(screen, session, city))->present();
}

void export_city(QWidget* screen, Preferences& preferences, client::Session& session,
                 const client::CityEntry& city, const std::string& format, const Callback& saved) {
  const auto fetch = [screen, &session, id = city.id, format, saved](const QString& path) {
    session.export_as(id, format,
                      while_alive(screen, [screen, path, saved](const Answer<std::string>& bytes) {
                        report_save(screen,
                                    bytes ? save_bytes(path, *bytes)
                                          : std::unexpected(as_sentence(bytes.error().message)),
                                    saved);
                      }));
  };
  ask_where_to_save(screen, preferences, QObject::tr("Export the city"), to_qt(city.name),
                    to_qt(format), fetch);
}

void save_city_picture(QWidget* screen, Preferences& preferences, const QString& city_name,
                       const TileMap& map, int rotation, const Callback& saved) {
  constexpr int kPixelsPerTile = 48;
  const int width = kPixelsPerTile * (map.size().width + map.size().height) / 2;
  const auto draw = [=](const QString& path) {
    in_background(
        screen, [=] { return save_png(path, view::city_picture(map, width, rotation)); },
        [=](const std::expected<void, QString>& outcome) { report_save(screen, outcome, saved); });
  };
  ask_where_to_save(screen, preferences, QObject::tr("Save a picture of the city"), city_name,
                    "png", draw);
}

}  // namespace borough::desktop
