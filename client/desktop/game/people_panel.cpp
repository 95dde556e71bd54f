#include "client/desktop/game/people_panel.hpp"

#include <QKeyEvent>
#include <QScrollBar>
#include <algorithm>

#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

// Enter and the arrows must not reach the map, where they would build.
class ChatLine : public QLineEdit {
 protected:
  void keyPressEvent(QKeyEvent* event) override {
    // The line keeps the keyboard after a message, and habit presses the chat's key again.
    if (event->text() == "/" && text().isEmpty()) return;
    QLineEdit::keyPressEvent(event);
    const int key = event->key();
    if (key != Qt::Key_Escape && (key < Qt::Key_F1 || key > Qt::Key_F12)) event->accept();
  }
};

QString terms_for(const client::Session& session) {
  const client::Policy& policy = session.company().policy;
  const client::Person* we = session.company().find(session.server().player);
  QStringList terms;
  if (policy.frozen.value_or(false)) terms << PeoplePanel::tr("All building is frozen.");
  if (we != nullptr && we->role == client::Role::Builder && policy.allowance > 0)
    terms << PeoplePanel::tr("You have %1 of your allowance left.")
                 .arg(money_text(*policy.allowance - we->spent));
  if (policy.vote_above > 0)
    terms << PeoplePanel::tr("A build above %1 needs a vote.").arg(money_text(*policy.vote_above));
  return terms.join(' ');
}

}  // namespace

PeoplePanel::PeoplePanel(Connection& connection, CompanyLayer& layer, QWidget* screen)
    : session_(connection.session()), layer_(layer), screen_(screen), line_(new ChatLine) {
  chat_->setAccessibleName(tr("Chat"));
  chat_->setReadOnly(true);
  chat_->setPlaceholderText(tr("Nobody has said anything yet."));
  chat_->setFocusPolicy(Qt::TabFocus);
  chat_->setFixedHeight(190);
  chat_->document()->setMaximumBlockCount(200);
  line_->setAccessibleName(tr("Message"));
  line_->setMaxLength(280);
  connect(line_, &QLineEdit::returnPressed, this, &PeoplePanel::send);

  QVBoxLayout* column = make_column({terms_, chat_, line_});
  if (session_.entry().role == client::Role::Owner)
    column->addWidget(grouped(make_row(
        {make_button(tr("Members…"), [this] { show_members(screen_, session_, offer_revert()); }),
         make_button(tr("City rules…"), [this] { show_city_rules(screen_, session_); })})));
  column->addLayout(people_);
  column->addLayout(markers_);
  setLayout(column);

  connect(&connection, &Connection::company_changed, this, &PeoplePanel::show_changes);
  // Queued, because it deletes the button that was pressed.
  connect(&layer, &CompanyLayer::followed_changed, this, &PeoplePanel::show_people,
          Qt::QueuedConnection);
  show_changes({.everything = true, .present = true, .markers = true});
}

void PeoplePanel::show_changes(const client::CompanyChanges& changes) {
  if (changes.everything) chat_->clear();
  for (const client::Post& post : changes.everything ? session_.company().chat : changes.posts)
    if (post.kind == client::PostKind::Chat) show_line(post);
  if (changes.markers) show_markers();
  if (changes.present || changes.policy) show_people();
  if (changes.present) note_arrivals(changes.everything);
  if (changes.present || changes.policy) show_text(terms_, terms_for(session_));
}

void PeoplePanel::show_line(const client::Post& line) {
  QScrollBar& bar = *chat_->verticalScrollBar();
  const bool at_end = bar.value() == bar.maximum();
  QTextCursor end(chat_->document());
  end.movePosition(QTextCursor::End);
  QTextBlockFormat apart;
  apart.setTopMargin(4);
  if (!chat_->document()->isEmpty()) end.insertBlock(apart);
  QTextCharFormat name;
  QTextCharFormat words;
  name.setForeground(colour_of(line.player));
  name.setFontWeight(QFont::DemiBold);
  words.setForeground(line.player == 0 ? theme::kMuted : theme::kText);
  if (line.player != 0) end.insertText(to_qt(line.name) + "  ", name);
  end.insertText(to_qt(line.text), words);
  if (at_end) chat_->moveCursor(QTextCursor::End);
}

void PeoplePanel::show_people() {
  const client::People& present = session_.company().present;
  clear_layout(people_);
  people_->addWidget(make_label(tr("HERE NOW: %1").arg(count_text(present.total)), "caption"));
  for (const client::Person& person : present.first) people_->addWidget(row_for(person));
  const bool muted = session_.entry().muted;
  line_->setEnabled(!muted);
  const client::Person* we = session_.company().find(session_.server().player);
  const QString why_not = we != nullptr && we->muted ? tr("The owner has muted you")
                                                     : tr("Only those who were invited may write");
  line_->setPlaceholderText(muted ? why_not : tr("Write to everyone"));
}

// Only among a few: in a crowd it would never stop.
void PeoplePanel::note_arrivals(bool is_first_list) {
  constexpr int kFew = 8;
  const client::People& present = session_.company().present;
  for (const client::Person& person : present.first)
    if (met_.insert(person.player).second && !is_first_list && present.total <= kFew &&
        person.player != session_.server().player)
      emit arrived(person);
  std::erase_if(
      met_, [this](client::PlayerId player) { return session_.company().find(player) == nullptr; });
}

QWidget* PeoplePanel::row_for(const client::Person& person) {
  const QString name = to_qt(person.name);
  const bool is_us = person.player == session_.server().player;
  QHBoxLayout* row =
      make_row({make_picture(icon(Icon::People, colour_of(person.player)), 16),
                new ElidedLabel(is_us ? tr("%1 (you)").arg(name) : name, "strong"), nullptr,
                make_label(standing_text(person, session_.company().policy), "muted")},
               6);
  const bool followed = layer_.followed() == person.player;
  QToolButton* follow = make_icon_button(
      Icon::Watch, tr("Follow %1").arg(name), [this, followed, player = person.player] {
        layer_.follow(followed ? std::nullopt : std::optional(player));
      });
  follow->setCheckable(true);
  follow->setChecked(followed);
  const auto add = [row, is_us](QWidget* button) {
    row->addWidget(button);
    if (is_us) hide_in_place(button);
  };
  add(follow);
  if (session_.entry().role == client::Role::Owner)
    add(make_moderation_button(screen_, session_, person, report_refusal(), offer_revert()));
  QFrame* frame = grouped(row);
  frame->setMinimumHeight(32);
  return frame;
}

void PeoplePanel::show_markers() {
  clear_layout(markers_);
  if (!session_.company().markers.empty())
    markers_->addWidget(make_label(tr("PLAN MARKERS"), "caption"));
  for (const client::Post& marker : session_.company().markers) {
    const QString note = to_qt(marker.text);
    QPushButton* go = make_button(
        Icon::Flag, note, [this, where = marker.where] { emit place_chosen(where); }, "row");
    go->setMinimumWidth(1);
    QHBoxLayout* row = make_row({go});
    if (marker.player == session_.server().player || session_.entry().role == client::Role::Owner)
      row->addWidget(make_icon_button(
          Icon::Close, tr("Remove %1").arg(note),
          [this, number = marker.number] { session_.unmark(number, report_refusal()); }));
    markers_->addWidget(grouped(row));
  }
}

void PeoplePanel::send() {
  const QString text = line_->text().simplified();
  if (text.isEmpty()) return;
  line_->clear();
  session_.post({.text = text.toStdString()},
                while_alive(this, [this, text](const Answer<client::Post>& posted) {
                  if (posted) return;
                  if (line_->text().isEmpty()) line_->setText(text);
                  emit refused(as_sentence(posted.error().message));
                }));
}

OfferRevert PeoplePanel::offer_revert() {
  return while_alive(this, [this](const client::Person& person) { emit revert_wanted(person); });
}

client::Reply<client::Done> PeoplePanel::report_refusal() {
  return while_alive(this, [this](const Answer<client::Done>& answer) {
    if (!answer) emit refused(as_sentence(answer.error().message));
  });
}

VoteCard::VoteCard(Connection& connection, QWidget* parent)
    : Card(parent), session_(connection.session()) {
  QVBoxLayout* column = make_column({question_});
  column->addLayout(make_row({make_icon_button(Icon::Place, tr("Show the place"),
                                               [this] { emit place_chosen(shown_.build.from); }),
                              count_, nullptr, no_, aye_}));
  fill(this, column, 12);
  setMinimumWidth(380);
  connect(&connection, &Connection::company_changed, this,
          [this](const client::CompanyChanges& changes) {
            if (changes.proposals) show_vote();
          });
  show_vote();
}

void VoteCard::show_vote() {
  const auto& open = session_.company().proposals;
  const auto has_voted = [us = session_.server().player](const client::Proposal& proposal) {
    return std::ranges::count(proposal.ayes, us) + std::ranges::count(proposal.noes, us) > 0;
  };
  setHidden(open.empty() || session_.city() == nullptr);
  if (!isHidden()) {
    const auto awaited = std::ranges::find_if_not(open, has_voted);
    shown_ = awaited == open.end() ? open.front() : *awaited;
    const auto& tools = session_.city()->rules.tools;
    const auto tool = index_by_name(tools, shown_.build.tool);
    question_->setText(tr("%1 proposes: %2, for %3")
                           .arg(to_qt(shown_.name),
                                to_qt(tool ? tools[*tool].label : shown_.build.tool),
                                money_text(shown_.build.price_shown.value_or(0))));
    count_->setText(tr("%1 for, %2 against").arg(shown_.ayes.size()).arg(shown_.noes.size()));
    const client::CityEntry& we = session_.entry();
    for (QPushButton* button : {aye_, no_})
      button->setVisible(we.role >= client::Role::Builder && !we.newcomer && !has_voted(shown_));
  }
  emit changed();
}

void VoteCard::cast(bool aye) {
  session_.vote(shown_.number, aye, while_alive(this, [this](const Answer<client::Done>& answer) {
                  if (!answer) emit refused(as_sentence(answer.error().message));
                }));
}

}  // namespace borough::desktop
