#include "server/net/outbox.hpp"

#include <utility>

#include "server/access/limits.hpp"

namespace borough::server {
namespace {

// Counts the bookkeeping too, so that a great many tiny messages are also bounded.
std::ptrdiff_t weight_of(const wire::Bytes& message) { return std::ssize(*message) + 128; }

}  // namespace

Outbox::Outbox(std::shared_ptr<wire::Channel> channel, Metrics& metrics, Events events)
    : channel_(std::move(channel)), metrics_(metrics), events_(std::move(events)) {}

Outbox::~Outbox() { count_waiting(-waiting_bytes_); }

bool Outbox::full() const { return std::cmp_greater_equal(waiting_bytes_, limits::kQueuedBytes); }

wire::Channel* Outbox::idle_channel() const {
  return !writing_ && !closing_ && channel_->is_open() ? channel_.get() : nullptr;
}

void Outbox::send(wire::Bytes message) { push({std::move(message)}); }

bool Outbox::send_delta(const wire::Bytes& message) {
  if (!full()) {
    push({message, true});
    return true;
  }
  std::erase_if(waiting_, [this](const Item& item) {
    if (item.delta) count_waiting(-weight_of(item.message));
    return item.delta;
  });
  return false;
}

void Outbox::close() {
  if (std::exchange(closing_, true)) return;
  if (!writing_) write_next();
}

void Outbox::count_waiting(std::ptrdiff_t bytes) {
  waiting_bytes_ += bytes;
  metrics_.add(Level::QueuedBytes, static_cast<double>(bytes));
}

void Outbox::push(Item item) {
  if (closing_) return;
  count_waiting(weight_of(item.message));
  waiting_.push_back(std::move(item));
  if (!writing_) write_next();
}

void Outbox::write_next() {
  writing_ = closing_ || !waiting_.empty();
  if (!writing_) {
    events_.drained();
    return;
  }
  auto then = [weak = weak_from_this(), last = waiting_.empty()](bool written) {
    const auto self = weak.lock();
    if (self && written && !last)
      self->write_next();
    else if (self)
      self->events_.ended();
  };
  if (waiting_.empty()) {
    channel_->close(std::move(then));
    return;
  }
  wire::Bytes message = std::move(waiting_.front().message);
  waiting_.pop_front();
  count_waiting(-weight_of(message));
  metrics_.add(Total::SentBytes, message->size());
  channel_->write(std::move(message), std::move(then));
}

}  // namespace borough::server
