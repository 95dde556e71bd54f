#pragma once

#include <optional>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// An owner picks a player and a span of time, sees what would come back, and reverts it.
class RevertPage : public QWidget {
  Q_OBJECT

 public:
  explicit RevertPage(client::Session& session);

  // The one that the timeline is at, which may begin or end the span.
  void set_moment(client::Moment moment) { moment_ = moment; }
  void choose(const client::Person& person);

 signals:
  void previewed(const borough::client::Reverted& preview);
  void preview_ended();
  void reverted(const borough::client::Reverted& done);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void offer_player(client::PlayerId player, const std::string& name);
  void preview();
  void show_preview(const Answer<client::Reverted>& preview);
  void revert();

  client::Session& session_;
  QComboBox* player_ = make_choice(tr("Player"), {});
  QComboBox* since_;
  QComboBox* until_;
  QLabel* restored_ = make_paragraph({}, "good");
  QLabel* kept_ = make_paragraph({}, "bad");
  QLabel* notes_ = make_paragraph({}, "note");
  QPushButton* revert_;
  client::Moment moment_ = 0;
  client::Span span_;  // As previewed.
  int previews_ = 0;
};

}  // namespace borough::desktop
