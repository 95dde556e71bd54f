#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "client/session/session.hpp"

namespace borough::bench {

// Thousands of real sessions on one network thread.
class Crowd {
 public:
  explicit Crowd(Link link);

  client::Session& add();
  const std::deque<client::Session>& sessions() const { return sessions_; }

  // Polls whichever sessions have news. Throws if it takes more than ten minutes.
  void run_until(const std::function<bool()>& done);

 private:
  Link link_;
  client::Identity identity_;
  std::shared_ptr<wire::Loop> loop_;
  std::mutex mutex_;
  std::vector<std::size_t> woken_;
  std::condition_variable first_woken_;
  std::deque<client::Session> sessions_;
};

}  // namespace borough::bench
