#pragma once

#include <QObject>
#include <functional>

#include "proto/link/link.hpp"

namespace borough::desktop {

// The server of this computer's cities when it is not this program's child, and so goes on hosting
// after the window has closed.
class BackgroundServer : public QObject {
  Q_OBJECT

 public:
  // With the cause of a failure, or else with nothing.
  using Then = std::function<void(const QString& failure)>;

  explicit BackgroundServer(QString program) : program_(std::move(program)) {}

  // Each calls back later. It has started once it answers.
  void start(const Address& listen, const Then& then);
  void stop(const Then& then);
  // Only if it answers, and other computers can reach it.
  void if_hosting(const std::function<void()>& then);

 private:
  void run(const QString& command, const Then& then);
  void await_answer(int tries_left, const Then& then);

  QString program_;
};

}  // namespace borough::desktop
