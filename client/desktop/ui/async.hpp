#pragma once

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>
#include <utility>

namespace borough::desktop {

// A callback that does nothing once its owner is gone.
template <typename Function>
auto while_alive(QObject* owner, Function function) {
  return [alive = QPointer(owner), function = std::move(function)](auto&&... arguments) {
    if (alive) function(std::forward<decltype(arguments)>(arguments)...);
  };
}

// Does the work on another thread, and hands its result to `done` on this one.
template <typename Work, typename Done>
void in_background(QObject* owner, Work work, Done done) {
  QThreadPool::globalInstance()->start(
      [work = std::move(work), deliver = while_alive(owner, std::move(done)), home = qApp] {
        QMetaObject::invokeMethod(home, [deliver, result = work()] { deliver(result); });
      });
}

}  // namespace borough::desktop
