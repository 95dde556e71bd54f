#pragma once

#include <QGridLayout>
#include <QLineEdit>
#include <QTimer>
#include <string>
#include <vector>

#include "client/desktop/app/city_tile.hpp"
#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/preferences.hpp"

namespace borough::desktop {

// The cities of one server, kept fresh while it is shown.
class LobbyScreen : public QFrame {
  Q_OBJECT

 public:
  LobbyScreen(Connection& connection, Preferences& preferences, const QString& title);

  // With a path, the city comes from that file.
  void offer_new_city(const QString& path = {});

 signals:
  void join_wanted(const std::string& city, bool spectate, const QStringList& repairs);
  void leave_wanted();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fetch();
  void turn_page(int pages);
  void show_page(const client::LobbyPage& page);
  bool teaches(const client::CityEntry& city) const;
  void show_lessons();
  CityTile* make_tile();
  void arrange_tiles();
  void show_menu(const client::CityEntry& city, QPoint at);
  void offer_rename(const client::CityEntry& city);
  void offer_delete(const client::CityEntry& city);

  client::Session& session_;
  Preferences& preferences_;
  QLineEdit* search_ = new QLineEdit;
  QLabel* trouble_ = make_paragraph({}, "error");
  QLabel* empty_ = make_label({}, "muted");
  QGridLayout* grid_ = new QGridLayout;
  QLabel* range_ = make_label({}, "muted");
  QPushButton* earlier_ = make_button(tr("Previous"), [this] { turn_page(-1); });
  QPushButton* later_ = make_button(tr("Next"), [this] { turn_page(1); });
  QPushButton* vacancy_ =
      make_button(Icon::Plus, tr("Found a city"), [this] { offer_new_city(); }, "vacant");
  QPushButton* lessons_ = make_button(Icon::Flag, tr("Lessons"), [this] { show_lessons(); });
  QFrame* pager_ = nullptr;
  std::vector<CityTile*> tiles_;
  int offset_ = 0;
  QTimer next_fetch_;
};

}  // namespace borough::desktop
