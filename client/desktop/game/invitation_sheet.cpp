#include "client/desktop/game/invitation_sheet.hpp"

#include <QClipboard>
#include <QDateTime>
#include <QGuiApplication>
#include <QLineEdit>
#include <array>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

class InvitationSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(InvitationSheet)

 public:
  InvitationSheet(QWidget* screen, client::Session& session, const client::CityEntry& city,
                  const Callback& host_for_friends)
      : Sheet(screen, tr("Invite to %1").arg(to_qt(city.name)), 600),
        session_(session),
        city_(city.id) {
    link_->setReadOnly(true);
    link_->setAccessibleName(tr("Invitation link"));
    link_->setPlaceholderText(tr("Making a link…"));
    connect(link_, &QLineEdit::selectionChanged, this,
            [this] { shared_ = shared_ || link_->hasSelectedText(); });
    body()->addWidget(make_paragraph(
        tr("Send the link to a friend, who pastes it on Borough's start screen."), "muted"));
    body()->addLayout(make_row({role_, lifetime_, uses_}));
    body()->addWidget(link_);
    explain_reach(host_for_friends);
    list_->setFixedHeight(96);
    body()->addWidget(list_);
    list_->hide();
    copy_ = add_main_button(tr("Copy link"), [this] {
      QGuiApplication::clipboard()->setText(link_->text());
      copy_->setText(tr("Copied"));
      shared_ = true;
    });
    for (QComboBox* choice : {role_, lifetime_, uses_})
      connect(choice, &QComboBox::currentIndexChanged, this, [this] { make_link(); });
    make_link();
  }

 private:
  void explain_reach(const Callback& host_for_friends) {
    const Address& address = session_.server().public_link.address;
    if (is_loopback(address.host)) {
      body()->addWidget(make_paragraph(
          tr("This server listens only on this computer, so the link works only here."), "note"));
      if (host_for_friends) add_main_button(tr("Host for friends"), host_for_friends, "");
    } else if (is_loopback(session_.link().address.host)) {
      body()->addWidget(make_paragraph(
          tr("Friends on your home network can use this link as it is. For friends outside it, "
             "forward TCP port %1 on your router to this computer, and enter the router's public "
             "address below.")
              .arg(address.port),
          "note"));
      auto* outside = new QLineEdit;
      outside->setAccessibleName(tr("Public address"));
      outside->setPlaceholderText(tr("Public address, for friends outside"));
      connect(outside, &QLineEdit::textChanged, this, [this](const QString& text) {
        outside_ = text.trimmed();
        show_link();
      });
      body()->addWidget(outside);
    }
  }

  void make_link() {
    using std::chrono::hours;
    constexpr std::array kLifetimes{hours(24 * 7), hours(24), hours(1), hours(0)};
    constexpr std::array kUses{0, 1, 5, 40};
    // Trying the choices must not leave a trail of working links.
    if (made_ && !shared_) session_.revoke(city_, made_->id, {});
    made_.reset();
    shared_ = false;
    show_link();
    const client::InviteTerms terms{
        role_->currentIndex() == 0 ? client::Role::Builder : client::Role::Spectator,
        kLifetimes.at(lifetime_->currentIndex()), kUses.at(uses_->currentIndex())};
    session_.invite_on_terms(
        city_, terms,
        while_alive(this, [this, attempt = ++attempts_](const Answer<client::Invitation>& made) {
          if (!made) {
            show_error(as_sentence(made.error().message));
          } else if (attempt != attempts_) {
            session_.revoke(city_, made->id, {});
          } else {
            made_ = *made;
            show_link();
            list_others();
          }
        }));
  }

  void show_link() {
    auto link = parse_link(made_ ? made_->link : "");
    const auto outside = parse_address(outside_.toStdString());
    show_error(outside || outside_.isEmpty() ? QString() : as_sentence(outside.error()));
    if (link && outside)
      link->address = {outside->host, outside_.contains(':') ? outside->port : link->address.port};
    link_->setText(link ? to_qt(to_string(*link)) : QString());
    link_->setCursorPosition(0);
    copy_->setText(tr("Copy link"));
    copy_->setEnabled(link.has_value());
  }

  void list_others() {
    session_.invitations(
        city_, while_alive(this, [this](const Answer<std::vector<client::Invitation>>& all) {
          constexpr int kMostListed = 100;
          if (!all) return;
          clear_layout(others_);
          others_->addWidget(make_label(tr("EARLIER LINKS THAT STILL WORK"), "caption"));
          for (const client::Invitation& invitation : *all)
            if ((!made_ || invitation.id != made_->id) && others_->count() <= kMostListed)
              others_->addWidget(row_for(invitation));
          list_->setVisible(others_->count() > 1);
        }));
  }

  QWidget* row_for(const client::Invitation& invitation) {
    QStringList terms{invitation.role == client::Role::Builder ? tr("Builder") : tr("Spectator"),
                      invitation.uses == 0
                          ? tr("used by %1").arg(invitation.used)
                          : tr("used by %1 of %2").arg(invitation.used).arg(invitation.uses)};
    if (invitation.expires_at > 0)
      terms << tr("until %1")
                   .arg(QLocale().toString(QDateTime::fromSecsSinceEpoch(invitation.expires_at),
                                           QLocale::ShortFormat));
    return grouped(
        make_row({make_label(terms.join(" · ")), nullptr,
                  make_button(
                      tr("Revoke"),
                      [this, id = invitation.id] {
                        session_.revoke(
                            city_, id, while_alive(this, [this](const Answer<client::Done>& done) {
                              show_error(done ? QString() : as_sentence(done.error().message));
                              list_others();
                            }));
                      },
                      "row")}));
  }

  client::Session& session_;
  std::string city_;
  QComboBox* role_ = make_choice(tr("Role"), {tr("As a builder"), tr("As a spectator")});
  QComboBox* lifetime_ = make_choice(
      tr("Expiry"), {tr("For a week"), tr("For a day"), tr("For an hour"), tr("With no end")});
  QComboBox* uses_ = make_choice(
      tr("Uses"), {tr("Any number of people"), tr("One person"), tr("5 people"), tr("40 people")});
  QLineEdit* link_ = new QLineEdit;
  QVBoxLayout* others_ = make_column({}, 0);
  QScrollArea* list_ = make_scrolling(others_);
  QPushButton* copy_ = nullptr;

  std::optional<client::Invitation> made_;
  QString outside_;
  int attempts_ = 0;
  bool shared_ = false;
};

}  // namespace

void show_invitation(QWidget* screen, client::Session& session, const client::CityEntry& city,
                     const Callback& host_for_friends) {
  (new InvitationSheet(screen, session, city, host_for_friends))->present();
}

}  // namespace borough::desktop
