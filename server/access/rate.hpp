#pragma once

#include <algorithm>
#include <chrono>

namespace borough::server {

struct Rate {
  int per_second = 1;
  int at_once = 1;  // After a quiet time.
};

class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  explicit RateLimit(Rate rate)
      : interval_(Clock::duration(std::chrono::seconds(1)) / rate.per_second),
        burst_(interval_ * rate.at_once) {}

  bool allows(Clock::time_point now) {
    paid_until_ = std::max(paid_until_, now - burst_);
    if (paid_until_ + interval_ > now) return false;
    paid_until_ += interval_;
    return true;
  }

 private:
  Clock::duration interval_, burst_;
  Clock::time_point paid_until_ = Clock::time_point::min();
};

}  // namespace borough::server
