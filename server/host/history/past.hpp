#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/city/simulation.hpp"
#include "server/access/refusal.hpp"
#include "server/store/chronicle.hpp"
#include "server/store/store.hpp"

namespace borough::server {

// A city as it was, apart from the one that lives on.
struct Past {
  std::string city{};
  Moment from = 0;  // The stop that it was loaded from.
  Moment moment = 0;
  std::int64_t record = 0;
  bool on_course = true;  // Otherwise it stands still, and builds have their recorded effects.
  std::unique_ptr<Simulation> simulation{};
};

// Brings cities back from the stop before a moment, and replays towards it until the deadline.
// It waits for the store, so use it on a worker.
class TimeMachine {
 public:
  explicit TimeMachine(Store& store) : store_(store) {}

  // It may fall short of the moment.
  OrError<Past> travel(const std::string& city, Moment moment, wire::Clock::time_point deadline);
  // Refuses unless it arrives.
  OrError<Past> arrive(const std::string& city, Moment moment);
  // Keeps the last few pasts, from which a time-lapse or a repeated seek goes on.
  OrError<pb::Glimpse> glimpse(const std::string& city, const pb::Seek& seek);
  void forget_unused();

 private:
  OrError<Past> set_out(const std::string& city, const RuleSet& rules, Moment moment);

  Store& store_;
  std::vector<Past> recent_;
  bool used_ = false;
};

}  // namespace borough::server
