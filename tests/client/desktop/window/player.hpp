#pragma once

#include <QEvent>
#include <QTemporaryDir>
#include <functional>
#include <string>

#include <gtest/gtest.h>

#include "client/desktop/app/main_window.hpp"
#include "client/desktop/game/city_screen.hpp"

inline void PrintTo(const QString& text, std::ostream* out) { *out << text.toStdString(); }

namespace borough::desktop {

// Runs the event loop until it is so, or a generous deadline has passed.
bool eventually(const std::function<bool()>& is_so);

// Someone at a computer of their own, with the real window open. They find things as a screen
// reader would, by accessible name, so whatever a test touches is known to have one.
class Player {
 public:
  explicit Player(const std::string& name = "Ada", LaunchOptions options = {});

  MainWindow& window() { return *window_; }
  Preferences& preferences() { return *preferences_; }
  QString path(const QString& name) const { return home_.filePath(name); }
  // Closes the program and starts it again.
  void restart();

  // Types a link on the start screen.
  void paste_link(const std::string& link);
  bool enter(const std::string& link);
  bool reaches_city();
  CityScreen& screen() { return *window_->city_screen(); }
  const client::Replica& city() { return *window_->launcher().connection()->session().city(); }

  // The visible one that was made last, or null.
  template <typename Widget = QWidget>
  Widget* find(const QString& name) {
    Widget* found = nullptr;
    for (Widget* widget : window_->findChildren<Widget*>())
      if (widget->isVisible() && widget->accessibleName() == name) found = widget;
    return found;
  }
  // Waits for it, and throws if it never comes.
  template <typename Widget = QWidget>
  Widget& await(const QString& name) {
    if (!eventually([&] { return find<Widget>(name) && find<Widget>(name)->isEnabled(); }))
      throw std::runtime_error("nothing is named " + name.toStdString() + " among:\n" +
                               text().toStdString());
    return *find<Widget>(name);
  }
  QString text();
  testing::AssertionResult sees(const QString& words);

  void click(const QString& button);
  void choose(const QString& menu_item);
  void fill_in(const QString& field, const QString& text);
  void choose_file(const QString& path);
  void drop_file(const QString& path);
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});

  QPoint point_of(TilePos tile);
  void hover(TilePos tile);
  void begin_drag(TilePos from, TilePos to);
  void end_drag(TilePos at);
  void drag(TilePos from, TilePos to);
  void click(TilePos tile) { drag(tile, tile); }

 private:
  bool camera_is_fitted();
  void send_mouse(QEvent::Type type, TilePos tile, Qt::MouseButton changed, Qt::MouseButtons held);

  QTemporaryDir home_;
  LaunchOptions options_;
  std::unique_ptr<Preferences> preferences_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace borough::desktop
