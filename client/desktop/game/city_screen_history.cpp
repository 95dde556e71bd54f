// The parts of a city's screen that are about its past.
#include "client/desktop/game/city_screen.hpp"
#include "client/desktop/game/history/away_card.hpp"
#include "client/desktop/game/history/history_screen.hpp"

namespace borough::desktop {

QWidget* CityScreen::make_away_card() {
  auto* card = new AwayCard(session_, stage_);
  connect(card, &AwayCard::history_wanted, this, &CityScreen::open_history);
  connect(card, &AwayCard::rollback_wanted, this, [this, card](const client::Mark& left) {
    offer_rollback(this, session_, left.moment,
                   tr("%1, when %2 left").arg(month_text(left.month), to_qt(left.name)),
                   [this, card] {
                     card->hide();
                     toast_->tell(Icon::History, theme::kGood,
                                  tr("The city is rolled back. History can undo that."));
                   });
  });
  return card;
}

void CityScreen::open_history(std::optional<client::Moment> moment) {
  if (history_ != nullptr || before_stream_view_) return;
  builder_.set_tool(std::nullopt);
  panel_->open({});
  pilot_.set_touring(false);
  history_ = new HistoryScreen(session_, pilot_, preferences_, moment);
  if (temporary_) history_->hide_forking();  // The fork would end with its server.
  connect(history_, &HistoryScreen::finished, this, &CityScreen::close_history,
          Qt::QueuedConnection);
  stage_->hide();
  show_chrome();
  layout()->addWidget(history_);
  setFocusProxy(history_);
  history_->setFocus();
}

void CityScreen::close_history(const QString& news) {
  setFocusProxy(map_);
  delete std::exchange(history_, nullptr);
  stage_->show();
  show_chrome();
  map_->setFocus();
  if (news.isEmpty()) return;
  touched_ = true;
  toast_->tell(Icon::History, theme::kGood, news);
}

}  // namespace borough::desktop
