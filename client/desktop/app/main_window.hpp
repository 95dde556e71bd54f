#pragma once

#include <QPointer>
#include <QWidget>

#include "client/desktop/app/launcher.hpp"
#include "client/desktop/ui/preferences.hpp"
#include "client/desktop/ui/sheet.hpp"

namespace borough::desktop {

class CityScreen;

// Shows one screen at a time: the start, a lobby or a city.
class MainWindow : public QWidget {
  Q_OBJECT

 public:
  MainWindow(Preferences& preferences, LaunchOptions options);
  ~MainWindow() override;

  Launcher& launcher() { return launcher_; }
  // Null on other screens.
  CityScreen* city_screen() const;
  void show_start();
  // A link or a file. Before others meet a player who has never chosen a name, it asks for one.
  void open(const QString& target);
  // From now on, nothing opens over a city unasked.
  void keep_clear() { keep_clear_ = true; }

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void set_screen(QWidget* screen, const QString& title);
  void show_lobby();
  void show_city(const QStringList& repairs);
  void greet(CityScreen& city, const QStringList& repairs);
  void found_another();
  void show_progress(const QString& text);
  void show_failure(const LaunchFailure& failure);
  void convert_city(const RulesDescription& rules);
  void follow_standing(CityScreen& city);
  void host_for_friends(const std::string& city);
  void offer_to_keep_hosting();
  void quit();
  void leave_city();
  void remember_server(const Link& server);
  void take_dropped(const QString& target);
  // Goes ahead at once, unless that would lose the player's work.
  void once_work_is_safe(const Callback& go_ahead);

  Preferences& preferences_;
  Launcher launcher_;
  QPointer<QWidget> screen_;
  QString about_the_original_;  // For the copy that is on its way.
  QString typed_link_;
  bool keep_clear_ = false;
  bool may_close_ = false;
  bool invite_next_ = false;  // The next city opens with an invitation.
};

}  // namespace borough::desktop
