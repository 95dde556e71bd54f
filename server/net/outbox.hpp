#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "proto/wire/channel.hpp"
#include "server/telemetry/metrics.hpp"

namespace borough::server {

// What waits to be written to one connection. It is bounded: a peer that does not read has its
// deltas dropped, and its owner reads no more requests while it is full.
class Outbox : public std::enable_shared_from_this<Outbox> {
 public:
  struct Events {
    std::function<void()> drained;
    std::function<void()> ended;
  };

  Outbox(std::shared_ptr<wire::Channel> channel, Metrics& metrics, Events events);
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox();

  bool full() const;
  // The channel, if a message may be written to it at once.
  wire::Channel* idle_channel() const;
  void send(wire::Bytes message);
  // If it is full this drops the delta, and all those that wait, and returns false.
  bool send_delta(const wire::Bytes& message);
  // Takes nothing more, and closes the channel when all is written.
  void close();

 private:
  struct Item {
    wire::Bytes message;
    bool delta = false;
  };

  void count_waiting(std::ptrdiff_t bytes);
  void push(Item item);
  void write_next();

  std::shared_ptr<wire::Channel> channel_;
  Metrics& metrics_;
  Events events_;
  std::deque<Item> waiting_;
  std::ptrdiff_t waiting_bytes_ = 0;
  bool writing_ = false, closing_ = false;
};

}  // namespace borough::server
