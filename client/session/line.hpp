#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>

#include "client/session/session.hpp"
#include "proto/wire/channel.hpp"
#include "proto/wire/loop.hpp"

namespace borough::client {

// A Session's connection, on another thread. What happens there waits for the owner to take
// it. While too much waits, nothing more is read.
class Line {
 public:
  // A message, the end of a connection, or a task that was deferred.
  using Event = std::variant<std::string, ConnectionFailure, wire::Task>;

  // `hello` is the first message on each connection.
  Line(Link link, std::string hello, std::function<void()> wake, std::shared_ptr<wire::Loop> loop);
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  ~Line() { loop_->stop(); }

  // Only at first, and after a ConnectionFailure has been taken.
  void connect(std::chrono::milliseconds delay);
  // It is dropped if the connection has ended.
  void send(std::string message);
  void hang_up();
  void defer(wire::Task task);

  std::optional<Event> take();
  // False if there is still nothing to take at the deadline.
  bool wait_until(wire::Clock::time_point deadline);

 private:
  void read();
  void write();
  void deliver(Event event);

  const Link link_;
  const wire::Bytes hello_;
  const std::function<void()> wake_;

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Event> events_;
  std::size_t waiting_bytes_ = 0;
  bool woken_ = false, reading_paused_ = false;

  // The rest belong to the loop.
  std::shared_ptr<wire::Loop> loop_;
  wire::Timer timer_;
  std::shared_ptr<wire::Channel> channel_;
  std::deque<wire::Bytes> outgoing_;  // The first is being written.
};

}  // namespace borough::client
