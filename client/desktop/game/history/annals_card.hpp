#pragma once

#include <QStackedWidget>
#include <vector>

#include "client/desktop/game/history/revert_page.hpp"

namespace borough::desktop {

// Beside the past: its marks, its log, and for an owner the page that reverts a player.
class AnnalsCard : public Card {
  Q_OBJECT

 public:
  // `revert` is null but for an owner.
  AnnalsCard(client::Session& session, RevertPage* revert, QWidget* parent);

  void show_marks(const std::vector<client::Mark>& marks);
  // Leaves the page that reverts.
  void browse();
  void show_revert() { tab_buttons_.back()->click(); }
  int wanted_height() const;

 signals:
  void resize_wanted();
  void moment_chosen(borough::client::Moment moment);
  void place_chosen(borough::TilePos tile);
  void removal_wanted(const borough::client::Mark& checkpoint);

 private:
  void add_tab(const QString& name, QWidget* page);
  void fetch_older(std::uint64_t before);
  void add_deed(const client::Deed& deed);

  client::Session& session_;
  RevertPage* revert_;
  QHBoxLayout* tabs_ = make_row({}, 4);
  QStackedWidget* pages_ = new QStackedWidget;
  QVBoxLayout* marks_ = make_column({}, 2);
  QVBoxLayout* deeds_ = make_column({}, 2);
  QPushButton* older_;
  std::vector<QPushButton*> tab_buttons_;
  std::uint64_t next_ = 0;
};

}  // namespace borough::desktop
