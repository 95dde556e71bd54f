#include "client/desktop/ui/window_place.hpp"

#include <QCoreApplication>
#include <QScreen>

namespace borough::desktop {

void place_window(QWidget& window, Preferences& preferences) {
  constexpr QSize kRoomyWindow{1600, 900};
  // Qt learns the frame's true size only once the window shows.
  constexpr QMargins kRoomForFrame{16, 64, 16, 16};
  const QSize room = window.screen()->availableSize().shrunkBy(kRoomForFrame);
  if (!window.restoreGeometry(preferences.get(setting::kWindowGeometry)))
    window.resize(kRoomyWindow);
  window.setWindowState(window.windowState() & ~Qt::WindowFullScreen);
  if (const QSize fitting = window.size().boundedTo(room);
      fitting != window.size() && window.windowState() == Qt::WindowNoState) {
    window.resize(fitting);
    window.setWindowState(Qt::WindowMaximized);
  }
  QObject::connect(qApp, &QCoreApplication::aboutToQuit, &window,
                   [&] { preferences.set(setting::kWindowGeometry, window.saveGeometry()); });
}

void toggle_full_screen(QWidget& window) {
  window.setWindowState(window.windowState() ^ Qt::WindowFullScreen);
}

}  // namespace borough::desktop
