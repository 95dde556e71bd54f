#pragma once

#include <algorithm>
#include <chrono>

namespace borough::server {

// Allows so many events a second, and up to a second's worth at once.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  explicit RateLimit(int per_second) : interval_(kBurst / per_second) {}

  bool allows(Clock::time_point now) {
    paid_until_ = std::max(paid_until_, now - kBurst);
    if (paid_until_ + interval_ > now) return false;
    paid_until_ += interval_;
    return true;
  }

 private:
  static constexpr Clock::duration kBurst = std::chrono::seconds(1);

  Clock::duration interval_;
  Clock::time_point paid_until_ = Clock::time_point::min();
};

}  // namespace borough::server
