#include "client/desktop/game/history/reel.hpp"

#include <algorithm>
#include <chrono>

#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr std::chrono::milliseconds kRoughPatience{40}, kBetweenSeeks{60}, kAfterBusy{400};

}  // namespace

Reel::Reel(client::Session& session) : session_(session) {
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, &Reel::ask);
  since_asked_.start();
}

void Reel::seek(client::Moment moment, Care care) {
  wish_ = Wish{moment, care, ++wishes_};
  ask_soon();
}

void Reel::ask_soon() {
  if (waiting_ || pause_.isActive()) return;
  pause_.start(std::max(kBetweenSeeks - std::chrono::milliseconds(since_asked_.elapsed()), {}));
}

void Reel::ask() {
  if (!wish_) return;
  waiting_ = true;
  since_asked_.restart();
  session_.seek(
      {}, {wish_->moment, wish_->answers == 0 ? std::optional(kRoughPatience) : std::nullopt},
      while_alive(this, [this, number = wish_->number](const Answer<client::Glimpse>& answer) {
        waiting_ = false;
        if (wish_) take(number, answer);
      }));
}

void Reel::take(int number, const Answer<client::Glimpse>& answer) {
  if (!answer && answer.error().code == client::ErrorCode::Busy) {
    pause_.start(kAfterBusy);
    return;
  }
  const client::Replica* live = session_.city();
  if (!answer || live == nullptr || answer->city.tiles.size() != live->tiles.size() ||
      answer->city.rules != live->rules) {
    wish_.reset();
    emit failed(answer ? tr("The server sent another city.") : as_sentence(answer.error().message));
    return;
  }
  bool final = false;
  if (number == wish_->number) {
    const bool stuck = wish_->answers++ > 0 && answer->moment <= wish_->reached;
    wish_->reached = answer->moment;
    final = wish_->care == Care::Roughly || answer->moment >= wish_->moment || stuck;
  }
  if (final)
    wish_.reset();
  else
    ask_soon();
  emit arrived(*answer, final);
}

}  // namespace borough::desktop
