#pragma once

#include <chrono>
#include <limits>

namespace borough::server {

// Slows the costliest cities of a loop that cannot keep up. It sets a ceiling on what a city may
// spend on 50 ms of its time, lowers that while work waits, and raises it again once none does.
class Throttle {
 public:
  using Cost = std::chrono::duration<double>;  // Of one frame.
  using Time = std::chrono::steady_clock::time_point;

  // The part of its frames that a city of this cost may run, from 0.05 to 1.
  double share_for(Cost cost) const;

  void note_turn(Cost cost);
  // The lag is how long the oldest turn that is still due has waited.
  void note_lag(Time now, Cost lag);

 private:
  static constexpr Cost kEndless{std::numeric_limits<double>::infinity()};

  struct Window {
    Time began{};
    Cost least_lag{};
    Cost cheapest = kEndless, costliest{};
  };

  Cost ceiling_ = kEndless;
  Window window_;
};

}  // namespace borough::server
