#include "server/host/throttle.hpp"

#include <algorithm>

namespace borough::server {
namespace {

// A stall passes by itself. Only work that waits throughout a window means overload.
constexpr std::chrono::milliseconds kWindow{250}, kHarmlessLag{30};
constexpr double kLowering = 0.75, kRaising = 1.1;
constexpr double kLeastShare = 0.05;

}  // namespace

double Throttle::share_for(Cost cost) const {
  return cost <= ceiling_ ? 1 : std::max(ceiling_ / cost, kLeastShare);
}

void Throttle::note_turn(Cost cost) {
  window_.cheapest = std::min(window_.cheapest, cost);
  window_.costliest = std::max(window_.costliest, cost);
}

void Throttle::note_lag(Time now, Cost lag) {
  window_.least_lag = std::min(window_.least_lag, lag);
  if (now - window_.began < kWindow || window_.cheapest == kEndless) return;
  if (window_.least_lag > kHarmlessLag)
    ceiling_ =
        std::max(std::min(ceiling_, window_.costliest) * kLowering, window_.cheapest * kLeastShare);
  else
    ceiling_ *= kRaising;
  window_ = {.began = now, .least_lag = kEndless};
}

}  // namespace borough::server
