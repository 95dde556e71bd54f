#pragma once

#include <atomic>
#include <exception>
#include <utility>

#include "server/access/limits.hpp"
#include "server/host/history/past.hpp"
#include "server/store/retention.hpp"

namespace borough::server {

// A thread for work on the past, with a bounded queue.
class Desk {
 public:
  explicit Desk(Store& store) : time_machine_(store) {}

  // From any thread. `work(TimeMachine&)` gives an OrError, which `then` gets on the desk's thread,
  // or a refusal at once if too many wait.
  void submit(auto work, auto then) {
    if (waiting_++ >= limits::kWaitingForHistory) {
      --waiting_;
      then(decltype(attempt(work))(
          refuse(pb::Error::BUSY, "too many are looking into the past; try again")));
      return;
    }
    thread_.post([this, work = std::move(work), then = std::move(then)]() mutable {
      auto outcome = attempt(work);
      --waiting_;
      then(std::move(outcome));
    });
  }

 private:
  friend class Archivist;

  template <typename Work>
  std::invoke_result_t<Work&, TimeMachine&> attempt(Work& work) try {
    return work(time_machine_);
  } catch (const std::exception& error) {
    return store_failed(error.what());
  }

  TimeMachine time_machine_;
  std::atomic<int> waiting_ = 0;
  wire::Loop thread_;
};

// Does all work on cities' pasts, away from their loops. Those who only look have one desk between
// them, so however many they are they take one core at most, and never hold up an owner.
class Archivist {
 public:
  explicit Archivist(Store& store) : store_(store), looking_(store), changing_(store) {}
  Archivist(const Archivist&) = delete;
  Archivist& operator=(const Archivist&) = delete;
  ~Archivist() { stop(); }

  // From now on it thins histories and purges deleted cities. Call it before any request comes.
  void keep(const Retention& retention);
  // It waits.
  void stop();

  const Retention& retention() const { return retention_; }
  Desk& looking() { return looking_; }
  Desk& changing() { return changing_; }

 private:
  void sweep();
  void thin_and_purge();

  Store& store_;
  Retention retention_;
  Desk looking_, changing_;
  wire::Timer sweep_timer_{changing_.thread_};
};

}  // namespace borough::server
