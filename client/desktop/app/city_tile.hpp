#pragma once

#include "client/desktop/ui/widgets.hpp"
#include "client/session/requests.hpp"

namespace borough::desktop {

// One city in the lobby.
class CityTile : public QFrame {
  Q_OBJECT

 public:
  static constexpr int kWidth = 288;

  CityTile();
  const client::CityEntry& city() const { return city_; }
  void show_city(const client::CityEntry& city, const QString& rules);

 signals:
  void join_wanted(bool spectate);
  void menu_wanted(QPoint at);

 protected:
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  QString who_is_in() const;

  client::CityEntry city_;
  QLabel* picture_ = make_label();
  QLabel* name_ = new ElidedLabel({}, "heading");
  QLabel* figures_ = new ElidedLabel({}, "muted");
  QLabel* visitors_ = new ElidedLabel({}, "muted");
  QPushButton* play_;
  QPushButton* watch_;
  QToolButton* more_;
};

}  // namespace borough::desktop
