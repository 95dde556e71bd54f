#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <optional>
#include <set>
#include <vector>

#include "client/desktop/game/history/annals_card.hpp"
#include "client/desktop/game/history/reel.hpp"
#include "client/desktop/game/history/timeline_strip.hpp"
#include "client/desktop/game/map_input.hpp"
#include "client/desktop/game/map_view.hpp"
#include "client/desktop/game/status_cards.hpp"
#include "client/desktop/panels/news.hpp"

namespace borough::desktop {

// Asks first, since it changes the city for everyone. `when` is as "March 1902".
void offer_rollback(QWidget* screen, client::Session& session, client::Moment moment,
                    const QString& when, const Callback& done);

// The joined city's past, on a map of its own, while the city runs on. It shares the camera.
class HistoryScreen : public QWidget {
  Q_OBJECT

 public:
  // Without a moment it opens on the latest.
  HistoryScreen(client::Session& session, Pilot& pilot, Preferences& preferences,
                std::optional<client::Moment> moment);
  ~HistoryScreen() override;

  const client::Replica& shown() const { return past_; }
  MapView& map() { return *map_; }
  void offer_revert(const client::Person& person);
  void hide_forking() { fork_->hide(); }

 signals:
  // With what to tell the player, if the city was changed.
  void finished(const QString& news);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  struct Preview {
    std::set<TilePos> restored{}, kept{};
  };

  QWidget* make_bar();
  void connect_parts();
  void arrange();

  void fetch_timeline();
  void show_timeline(const client::Timeline& timeline);
  void go_to(client::Moment moment, bool settled);
  void show_glimpse(const client::Glimpse& glimpse, bool final);
  void show_city(const client::Replica& city, const QString& caption);
  void show_preview(const client::Reverted& preview);
  void frame(const std::vector<TilePos>& tiles, double closest_zoom);
  void paint_preview(QPainter* painter) const;
  void show_failure(const QString& why);
  void show_connection();

  void set_playing(bool playing);
  void play_on();

  void offer_checkpoint();
  void offer_fork();
  void remove_checkpoint(const client::Mark& checkpoint);
  void undo_rollback();

  client::Session& session_;
  Pilot& pilot_;
  Preferences& preferences_;
  const client::Role role_;
  client::Replica past_;
  Builder pointer_;  // It never holds a tool.
  Reel reel_;
  QWidget* stage_ = new QWidget;
  MapView* map_;
  MapInput input_;
  Card* dock_ = new Card(stage_);
  TimelineStrip* strip_ = new TimelineStrip;
  RevertPage* revert_;
  AnnalsCard* annals_;
  ConnectionBanner* banner_ = new ConnectionBanner(stage_, [this] { emit finished({}); });
  Toast* toast_ = new Toast(stage_);
  QLabel* date_ = make_label({}, "title");
  QLabel* caption_ = new ElidedLabel({}, "muted");
  QToolButton* play_ = nullptr;
  QPushButton* fork_ = nullptr;
  QPushButton* roll_back_ = nullptr;
  QPushButton* undo_rollback_ = nullptr;

  std::optional<client::Moment> opening_;
  std::optional<client::Moment> moment_;  // Of what is shown, unless that is a preview.
  std::optional<Preview> preview_;
  bool playing_ = false;
  bool has_own_view_ = false;  // Otherwise a time-lapse frames the city first.
  QElapsedTimer since_step_;
  QTimer next_step_, refresh_, connection_check_;
};

}  // namespace borough::desktop
