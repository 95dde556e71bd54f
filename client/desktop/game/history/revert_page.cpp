#include "client/desktop/game/history/revert_page.hpp"

#include <QDateTime>
#include <array>

#include "client/desktop/game/history/timeline_strip.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

// The choices after these are the founding, and the moment on the timeline.
constexpr std::array kMinutesBack{5, 15, 60, 24 * 60};

}  // namespace

RevertPage::RevertPage(client::Session& session)
    : session_(session),
      since_(make_choice(tr("From"),
                         {tr("5 minutes ago"), tr("15 minutes ago"), tr("An hour ago"),
                          tr("A day ago"), tr("The founding"), tr("The moment on the timeline")})),
      until_(make_choice(tr("Until"), {tr("Now"), tr("The moment on the timeline")})),
      revert_(
          make_button(Icon::Undo, tr("Revert these changes"), [this] { revert(); }, "primary")) {
  since_->setCurrentIndex(2);
  player_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  fill(
      this,
      make_column(
          {make_paragraph(tr("Take back one player's changes. Others' later work stays."), "muted"),
           make_label(tr("Player"), "caption"), player_, make_label(tr("From"), "caption"), since_,
           make_label(tr("Until"), "caption"), until_, restored_, kept_, notes_, nullptr, revert_},
          6),
      4);
  for (QComboBox* choice : {player_, since_, until_})
    connect(choice, &QComboBox::currentIndexChanged, this, &RevertPage::preview);
}

// Those who did something lately come first, and the owner last.
void RevertPage::showEvent(QShowEvent* /*event*/) {
  const client::PlayerId self = session_.server().player;
  session_.log({}, {}, while_alive(this, [this, self](const Answer<client::Log>& log) {
                 for (const client::Deed& deed : log.value_or(client::Log{}).deeds)
                   if (deed.player != self) offer_player(deed.player, deed.name);
               }));
  session_.members({}, {}, while_alive(this, [this, self](const Answer<client::People>& people) {
                     for (const client::Person& person : people.value_or(client::People{}).first)
                       if (person.player != self) offer_player(person.player, person.name);
                     offer_player(self, tr("Yourself").toStdString());
                   }));
  preview();
}

void RevertPage::hideEvent(QHideEvent* /*event*/) {
  ++previews_;
  emit preview_ended();
}

void RevertPage::choose(const client::Person& person) {
  offer_player(person.player, person.name);
  player_->setCurrentIndex(player_->findData(QVariant::fromValue<qulonglong>(person.player)));
}

void RevertPage::offer_player(client::PlayerId player, const std::string& name) {
  const auto id = QVariant::fromValue<qulonglong>(player);
  if (player_->findData(id) >= 0) return;
  const bool is_namesake = player_->findText(to_qt(name)) >= 0;
  player_->addItem(is_namesake ? tr("%1 (%2)").arg(to_qt(name), id.toString()) : to_qt(name), id);
}

void RevertPage::preview() {
  revert_->setEnabled(false);
  for (QLabel* label : {restored_, kept_, notes_}) label->hide();
  if (player_->currentIndex() < 0 || !isVisible()) return;
  span_ = {.player = player_->currentData().toULongLong()};
  if (const int choice = since_->currentIndex(); choice < std::ssize(kMinutesBack))
    span_.since = QDateTime::currentSecsSinceEpoch() - std::int64_t{60} * kMinutesBack.at(choice);
  else if (choice > std::ssize(kMinutesBack))
    span_.first = moment_;
  // To the server, 0 is no limit.
  if (until_->currentIndex() == 1) span_.last = moment_ == 0 ? -1 : moment_;
  session_.preview_revert(
      {}, span_,
      while_alive(this, [this, number = ++previews_](const Answer<client::Reverted>& answer) {
        if (number == previews_) show_preview(answer);
      }));
}

void RevertPage::show_preview(const Answer<client::Reverted>& preview) {
  if (!preview) {
    show_text(notes_, as_sentence(preview.error().message));
    emit preview_ended();
    return;
  }
  const bool changes = !preview->tiles.empty() || !preview->settings.empty();
  if (!preview->tiles.empty())
    show_text(restored_, (preview->refund < 0 ? tr("%1 put back, at a cost of %2")
                                              : tr("%1 put back, and %2 refunded"))
                             .arg(tiles_text(std::ssize(preview->tiles)),
                                  money_text(std::abs(preview->refund))));
  if (!preview->kept.empty())
    show_text(kept_, tr("%1 left alone for later work").arg(tiles_text(std::ssize(preview->kept))));
  QStringList notes;
  if (!changes) notes << tr("There is nothing of theirs to revert in that time.");
  const std::vector<FigureSpec> figures =
      session_.city() ? session_.city()->rules.figures : std::vector<FigureSpec>{};
  for (const SetCommand& setting : preview->settings)
    if (const auto index = index_by_name(figures, setting.figure))
      notes << tr("%1 goes back to %2.")
                   .arg(to_qt(figures[*index].label), figure_text(figures[*index], setting.value));
  if (preview->actions > 0) notes << tr("Only a rollback takes back a disaster or a month.");
  show_text(notes_, notes.join('\n'));
  revert_->setEnabled(changes);
  emit previewed(*preview);
}

void RevertPage::revert() {
  if (const auto trouble = trouble_with_connection(session_)) {
    show_text(notes_, *trouble);
    return;
  }
  revert_->setEnabled(false);
  session_.revert({}, span_, while_alive(this, [this](const Answer<client::Reverted>& done) {
                    if (done) {
                      emit reverted(*done);
                      return;
                    }
                    show_text(notes_, as_sentence(done.error().message));
                    revert_->setEnabled(true);
                  }));
}

}  // namespace borough::desktop
