#pragma once

#include <QImage>
#include <QLineEdit>

#include "client/desktop/ui/preferences.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

class StartScreen : public QWidget {
  Q_OBJECT

 public:
  StartScreen(Preferences& preferences, const QString& typed_link);

  // Says that a server in the background is hosting, and offers to stop it.
  void show_hosting();

 signals:
  void play_here_wanted();
  void lessons_wanted();
  void hosting_wanted();
  void stopping_wanted();
  void link_chosen(const QString& link);
  // Its link may hold an administrator's key, and must not be shown.
  void server_chosen(const QString& link);
  void file_chosen(const QString& path);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QLayout* make_recent_servers();
  void draw_town(int pixels);

  Preferences& preferences_;
  QLineEdit* link_ = new QLineEdit;
  QFrame* menu_ = nullptr;
  QImage town_;
  int drawn_for_ = 0;  // A width in pixels.
  bool drawing_ = false;
};

}  // namespace borough::desktop
