#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <vector>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): the name is Asio's.
}

// WebSocket over TCP or TLS, for both ends. Asio and Beast are slow to compile, so they are used
// only in this directory's sources.
namespace borough::wire {

using Clock = std::chrono::steady_clock;
using Task = std::move_only_function<void()>;

// A thread that runs tasks in the order in which they were posted.
class Loop {
 public:
  // While one lives, what its thread posts is held back, and each loop is then woken once.
  class Batch {
   public:
    Batch();
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

   private:
    friend Loop;
    static thread_local Batch* open;
    std::map<Loop*, std::vector<Task>> held_;
  };

  Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  // From any thread.
  void post(Task task);
  // No batch holds it back, so it may overtake.
  void post_at_once(Task task);
  // From the loop, for work that comes in floods. Chores keep their own order, and after each,
  // timers, sockets and tasks have their turn.
  void post_chore(Task chore);
  // From any other thread: these wait.
  void call(Task task);
  // What has not run by then never does.
  void stop();

  // Lets other threads go first, where the system allows it. It waits.
  void lower_priority();

  boost::asio::io_context& context() { return *context_; }

 private:
  void do_chore();

  std::unique_ptr<boost::asio::io_context> context_;
  std::deque<Task> chores_;
  std::thread thread_;
};

// Use it on its loop. A task never runs after it is replaced or cancelled, or the timer destroyed.
class Timer {
 public:
  explicit Timer(Loop& loop);

  void at(Clock::time_point time, Task task);
  void after(Clock::duration delay, Task task) { at(Clock::now() + delay, std::move(task)); }
  void cancel();

 private:
  struct Alarm;
  std::shared_ptr<Alarm> alarm_;
};

// From now on, the first SIGINT or SIGTERM runs the task on the loop.
void on_stop_signal(Loop& loop, Task task);

}  // namespace borough::wire
