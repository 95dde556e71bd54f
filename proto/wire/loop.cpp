#include "proto/wire/loop.hpp"

#include <csignal>
#include <future>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "proto/link/os.hpp"

namespace borough::wire {

namespace asio = boost::asio;

// Told that it has one thread, Asio would let other threads' later tasks overtake the loop's own.
Loop::Loop()
    : context_(std::make_unique<asio::io_context>()),
      thread_([this, work = asio::make_work_guard(*context_)] { context_->run(); }) {}

Loop::~Loop() { stop(); }

thread_local Loop::Batch* Loop::Batch::open = nullptr;

Loop::Batch::Batch() { open = this; }

// NOLINTNEXTLINE(bugprone-exception-escape): posting throws only when memory has run out.
Loop::Batch::~Batch() {
  open = nullptr;
  for (auto& [loop, tasks] : held_) {
    loop->post([tasks = std::move(tasks)]() mutable {
      for (Task& task : tasks) task();
    });
  }
}

void Loop::post(Task task) {
  if (Batch::open)
    Batch::open->held_[this].push_back(std::move(task));
  else
    post_at_once(std::move(task));
}

void Loop::post_at_once(Task task) { asio::post(*context_, std::move(task)); }

void Loop::post_chore(Task chore) {
  chores_.push_back(std::move(chore));
  if (chores_.size() == 1) post([this] { do_chore(); });
}

void Loop::do_chore() {
  chores_.front()();
  chores_.pop_front();
  if (!chores_.empty()) post([this] { do_chore(); });
}

void Loop::call(Task task) {
  std::promise<void> done;
  const auto finished = done.get_future();
  post([&task, done = std::move(done)]() mutable {
    task();
    done.set_value();
  });
  finished.wait();
}

void Loop::stop() {
  context_->stop();
  if (thread_.joinable()) thread_.join();
}

void Loop::lower_priority() { call(os::lower_this_threads_priority); }

struct Timer::Alarm {
  asio::steady_timer timer;
  // Asio cannot cancel a wait that has ended and is queued to run.
  std::uint64_t generation = 0;
};

Timer::Timer(Loop& loop)
    : alarm_(std::make_shared<Alarm>(Alarm{asio::steady_timer(loop.context())})) {}

void Timer::at(Clock::time_point time, Task task) {
  alarm_->timer.expires_at(time);
  alarm_->timer.async_wait([weak = std::weak_ptr(alarm_), generation = ++alarm_->generation,
                            task = std::move(task)](boost::system::error_code) mutable {
    if (const auto alarm = weak.lock(); alarm && alarm->generation == generation) task();
  });
}

void Timer::cancel() {
  ++alarm_->generation;
  alarm_->timer.cancel();
}

void on_stop_signal(Loop& loop, Task task) {
  const auto signals = std::make_shared<asio::signal_set>(loop.context(), SIGINT, SIGTERM);
  signals->async_wait([signals, task = std::move(task)](boost::system::error_code, int) mutable {
    // Keeps the set alive, so that a second signal does not cut the stop short.
    signals->async_wait([signals](boost::system::error_code, int) {});
    task();
  });
}

}  // namespace borough::wire
