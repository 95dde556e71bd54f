#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <cstdint>
#include <optional>

#include "client/desktop/game/connection.hpp"

namespace borough::desktop {

// Fetches moments of the joined city's past, one at a time and within the server's rate. A wish
// replaces the one before it, so a hand that scrubs never builds a queue.
class Reel : public QObject {
  Q_OBJECT

 public:
  enum class Care : std::uint8_t {
    Roughly,  // Whatever the server has at once.
    Exactly,  // That first, and then nearer and nearer.
  };

  explicit Reel(client::Session& session);
  void seek(client::Moment moment, Care care);
  void cancel() { wish_.reset(); }

 signals:
  // It has the joined city's size and rules. The last for a wish is final.
  void arrived(const borough::client::Glimpse& glimpse, bool final);
  void failed(const QString& why);

 private:
  struct Wish {
    client::Moment moment = 0;
    Care care{};
    int number = 0;
    int answers = 0;
    client::Moment reached = 0;
  };

  void ask_soon();
  void ask();
  void take(int number, const Answer<client::Glimpse>& answer);

  client::Session& session_;
  std::optional<Wish> wish_;
  int wishes_ = 0;
  bool waiting_ = false;
  QTimer pause_;
  QElapsedTimer since_asked_;
};

}  // namespace borough::desktop
