#include "client/desktop/game/owner_sheets.hpp"

#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <algorithm>
#include <utility>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

using client::Measure;
using client::Role;

class MembersSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(MembersSheet)

 public:
  MembersSheet(QWidget* screen, client::Session& session, OfferRevert offer_revert)
      : Sheet(screen, tr("Members"), 520),
        session_(session),
        offer_revert_(std::move(offer_revert)) {
    search_->setAccessibleName(tr("Search members"));
    search_->setPlaceholderText(tr("Search by name or number"));
    search_->setMaxLength(session.server().limits.name_characters);
    QVBoxLayout* content = make_column({nullptr});
    content->insertLayout(0, rows_);
    QScrollArea* list = make_scrolling(content);
    list->setFixedHeight(280);
    body()->addWidget(
        make_paragraph(tr("Everyone who has been in the city, here now or not."), "muted"));
    body()->addWidget(search_);
    body()->addWidget(list);
    add_main_button(tr("Done"), [this] { close(); });
    connect(search_, &QLineEdit::textChanged, this, [this] { fetch(); });
    fetch();
  }

 private:
  void fetch() {
    session_.members({}, search_->text().toStdString(),
                     while_alive(this, [this](const Answer<client::People>& people) {
                       if (people)
                         show_people(*people);
                       else
                         show_error(as_sentence(people.error().message));
                     }));
  }

  void show_people(const client::People& people) {
    const auto taken = while_alive(this, [this](const Answer<client::Done>& answer) {
      show_error(answer ? QString() : as_sentence(answer.error().message));
      fetch();
    });
    clear_layout(rows_);
    const auto offer_revert = while_alive(this, [this](const client::Person& person) {
      close();
      offer_revert_(person);
    });
    for (const client::Person& person : people.first) {
      const bool is_us = person.player == session_.server().player;
      QToolButton* manage =
          make_moderation_button(parentWidget(), session_, person, taken, offer_revert);
      rows_->addWidget(grouped(make_row(
          {new ElidedLabel(is_us ? tr("%1 (you)").arg(to_qt(person.name)) : to_qt(person.name),
                           "strong"),
           make_label(tr("no. %1").arg(person.player), "caption"), nullptr,
           make_label(standing_text(person, session_.company().policy), "muted"), manage})));
      if (is_us) hide_in_place(manage);
    }
    if (const auto more = people.total - std::ssize(people.first); more > 0)
      rows_->addWidget(make_label(tr("Search to find %1 more.").arg(count_text(more)), "muted"));
  }

  client::Session& session_;
  OfferRevert offer_revert_;
  QLineEdit* search_ = new QLineEdit;
  QVBoxLayout* rows_ = make_column({}, 2);
};

class CityRulesSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(CityRulesSheet)

 public:
  CityRulesSheet(QWidget* screen, client::Session& session)
      : Sheet(screen, tr("City rules"), 560), session_(session), before_(session.company().policy) {
    open_->setCurrentIndex(
        static_cast<int>(before_.visibility.value_or(client::Visibility::Private)));
    add_row(open_);
    Link link = session.server().public_link;
    link.city = session.entry().id;
    auto* address = new QLineEdit(to_qt(to_string(link)));
    address->setAccessibleName(tr("Public link"));
    address->setReadOnly(true);
    address->setCursorPosition(0);
    QWidget* address_row = add_row(address);
    newcomers_ =
        add_switch(tr("Newcomers may build without being promoted"), before_.newcomers_build);
    allowance_ = add_amount(tr("Allowance for each builder"), tr("No limit"), before_.allowance);
    vote_above_ = add_amount(tr("Vote on a build above"), tr("Never"), before_.vote_above);
    tax_ = add_switch(tr("Only I set tax and funding"), before_.reserve_tax);
    speed_ = add_switch(tr("Only I set the speed"), before_.reserve_speed);
    disasters_ = add_switch(tr("Only I set off disasters"), before_.reserve_disasters);
    frozen_ = add_switch(tr("Freeze all building"), before_.frozen);

    const auto show_what_applies = [this, address_row] {
      address_row->setVisible(visibility() != client::Visibility::Private);
      newcomers_->setVisible(visibility() == client::Visibility::Everyone);
    };
    connect(open_, &QComboBox::currentIndexChanged, this, show_what_applies);
    show_what_applies();
    add_cancel_button();
    if (before_.allowance > 0)
      add_main_button(tr("Save and renew allowances"), [this] { save(true); }, "");
    add_main_button(tr("Save"), [this] { save(false); });
  }

 private:
  client::Visibility visibility() const {
    return static_cast<client::Visibility>(open_->currentIndex());
  }

  QWidget* add_row(QWidget* control) {
    control->setFixedWidth(280);
    QFrame* row = grouped(make_row({make_label(control->accessibleName()), nullptr, control}));
    body()->addWidget(row);
    return row;
  }

  Switch* add_switch(const QString& label, std::optional<bool> on) {
    auto* control = new Switch(label);
    control->setChecked(on.value_or(false));
    body()->addWidget(control);
    return control;
  }

  QSpinBox* add_amount(const QString& label, const QString& for_none, std::optional<Money> amount) {
    constexpr int kMost = 2'000'000'000;
    auto* control = new QSpinBox;
    control->setAccessibleName(label);
    control->setRange(0, kMost);
    control->setSingleStep(500);
    control->setPrefix("$");
    control->setSpecialValueText(for_none);
    control->setValue(static_cast<int>(std::min<Money>(amount.value_or(0), kMost)));
    add_row(control);
    return control;
  }

  void save(bool renew) {
    client::Policy changes{
        visibility(),      newcomers_->isChecked(), allowance_->value(),     vote_above_->value(),
        tax_->isChecked(), speed_->isChecked(),     disasters_->isChecked(), frozen_->isChecked()};
    if (!renew && changes.allowance == before_.allowance) changes.allowance.reset();
    session_.govern({}, changes, while_alive(this, [this](const Answer<client::Policy>& saved) {
                      if (saved)
                        close();
                      else
                        show_error(as_sentence(saved.error().message));
                    }));
  }

  client::Session& session_;
  client::Policy before_;
  QComboBox* open_ = make_choice(tr("Open to"), {tr("Only those I invite"), tr("Anyone, to watch"),
                                                 tr("Anyone, to watch and chat")});
  Switch *newcomers_ = nullptr, *tax_ = nullptr, *speed_ = nullptr, *disasters_ = nullptr,
         *frozen_ = nullptr;
  QSpinBox *allowance_ = nullptr, *vote_above_ = nullptr;
};

void confirm_ban(QWidget* screen, const client::Person& person, const Callback& ban,
                 const OfferRevert& offer_revert) {
  auto* sheet = new Sheet(screen, QObject::tr("Ban %1?").arg(to_qt(person.name)), 480);
  sheet->body()->addWidget(make_paragraph(
      QObject::tr("They are put out of the city until you lift the ban, under Members. Any "
                  "builder's link that they used will let nobody new in.")));
  sheet->body()->addWidget(
      make_paragraph(QObject::tr("Their chat and markers go. What they built stays, unless you "
                                 "revert it. You see the outcome first.")));
  sheet->add_cancel_button();
  sheet->add_main_button(
      QObject::tr("Ban and revert…"),
      [=] {
        sheet->close();
        ban();
        offer_revert(person);
      },
      "");
  sheet->add_main_button(
      QObject::tr("Ban"),
      [=] {
        sheet->close();
        ban();
      },
      "danger");
  sheet->present();
}

// The menu belongs to the screen, since the list that it was opened from may change meanwhile.
void offer_measures(QWidget* screen, QPoint at, client::Session& session,
                    const client::Person& person, const client::Reply<client::Done>& taken,
                    const OfferRevert& offer_revert) {
  auto* menu = new QMenu(screen);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto take = [&session, player = person.player, taken](Measure measure) -> Callback {
    return [&session, player, taken, measure] { session.moderate({}, player, measure, taken); };
  };
  const auto offer = [&](bool applies, const QString& text, const Callback& run) {
    if (applies) menu->addAction(text, screen, run);
  };
  offer(!person.banned && (person.role != Role::Builder || person.newcomer),
        QObject::tr("Make a builder"), take(Measure::MakeBuilder));
  offer(!person.banned && (person.role != Role::Spectator || person.newcomer),
        QObject::tr("Make a spectator"), take(Measure::MakeSpectator));
  offer(!person.banned && person.role != Role::Owner, QObject::tr("Hand the city over…"),
        [screen, name = to_qt(person.name), hand_over = take(Measure::MakeOwner)] {
          confirm(screen, QObject::tr("Hand the city to %1?").arg(name),
                  QObject::tr("Its owner so far becomes a builder, and cannot take it back."),
                  QObject::tr("Hand it over"), hand_over);
        });
  menu->addSeparator();
  offer(!person.muted, QObject::tr("Mute"), take(Measure::Mute));
  offer(person.muted, QObject::tr("Unmute"), take(Measure::Unmute));
  offer(!person.banned, QObject::tr("Kick"), take(Measure::Kick));
  offer(!person.banned, QObject::tr("Ban…"),
        [=, ban = take(Measure::Ban)] { confirm_ban(screen, person, ban, offer_revert); });
  offer(person.banned, QObject::tr("Lift the ban"), take(Measure::Unban));
  offer(true, QObject::tr("Revert their changes…"), [=] { offer_revert(person); });
  menu->popup(at);
}

}  // namespace

QString standing_text(const client::Person& person, const client::Policy& policy) {
  if (person.banned) return QObject::tr("Banned");
  QString role = QStringList{QObject::tr("Not a member"), QObject::tr("Spectator"),
                             QObject::tr("Builder"), QObject::tr("Owner")}
                     .at(static_cast<int>(person.role));
  const bool is_open = policy.visibility > client::Visibility::Private;
  if (person.newcomer || (person.role == Role::None && is_open))
    role = policy.visibility == client::Visibility::Everyone && policy.newcomers_build == true
               ? QObject::tr("Guest builder")
               : QObject::tr("Spectator");
  return person.muted ? QObject::tr("%1, muted").arg(role) : role;
}

void hide_in_place(QWidget* button) {
  QSizePolicy policy = button->sizePolicy();
  policy.setRetainSizeWhenHidden(true);
  button->setSizePolicy(policy);
  button->hide();
}

QToolButton* make_moderation_button(QWidget* screen, client::Session& session,
                                    const client::Person& person,
                                    const client::Reply<client::Done>& taken,
                                    const OfferRevert& offer_revert) {
  QToolButton* button =
      make_icon_button(Icon::More, QObject::tr("Manage %1").arg(to_qt(person.name)), {});
  QObject::connect(button, &QToolButton::clicked, screen, [=, &session] {
    offer_measures(screen, button->mapToGlobal(button->rect().bottomLeft()), session, person, taken,
                   offer_revert);
  });
  return button;
}

void show_members(QWidget* screen, client::Session& session, const OfferRevert& offer_revert) {
  (new MembersSheet(screen, session, offer_revert))->present();
}

void show_city_rules(QWidget* screen, client::Session& session) {
  (new CityRulesSheet(screen, session))->present();
}

}  // namespace borough::desktop
