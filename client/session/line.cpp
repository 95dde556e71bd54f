#include "client/session/line.hpp"

#include <utility>

#include <fmt/format.h>

#include "proto/codec/protocol.hpp"
#include "proto/wire/dial.hpp"

namespace borough::client {
namespace {

constexpr std::size_t kMaxWaitingBytes = 4U << 20U;

std::size_t weight_of(const Line::Event& event) {
  const auto* message = std::get_if<std::string>(&event);
  return sizeof event + (message ? message->size() : 0);
}

ConnectionFailure explain(const wire::DialFailure& failure, const Address& address) {
  using Step = wire::DialFailure::Step;
  const std::string server = to_string(address);
  switch (failure.step) {
    case Step::Resolve:
      return {ConnectStep::Resolve, fmt::format("cannot find {}: {}", address.host, failure.cause),
              "Check the link's spelling and your network."};
    case Step::Connect:
      return {ConnectStep::Connect, fmt::format("cannot connect to {}: {}", server, failure.cause),
              is_loopback(address.host)
                  ? "Start the server with \"borough-server serve\"."
                  : fmt::format("Ask the host whether the server is running, and port {} is open.",
                                address.port)};
    case Step::Secure:
      return {ConnectStep::Secure,
              fmt::format("cannot make a secure connection to {}: {}", server, failure.cause),
              "Ask the host for a new link, and copy all of it."};
    case Step::Upgrade: break;
  }
  return {ConnectStep::Upgrade,
          fmt::format("{} did not answer as a Borough server: {}", server, failure.cause),
          "Check that you have the whole link, or try again later."};
}

}  // namespace

Line::Line(Link link, std::string hello, std::function<void()> wake,
           std::shared_ptr<wire::Loop> loop)
    : link_(std::move(link)),
      hello_(std::make_shared<const std::string>(std::move(hello))),
      wake_(std::move(wake)),
      loop_(std::move(loop)),
      timer_(*loop_) {}

void Line::connect(std::chrono::milliseconds delay) {
  loop_->post([this, delay] {
    timer_.after(delay, [this] {
      wire::dial(*loop_, link_.address, link_.pin, [this](auto channel) {
        if (!channel) {
          deliver(explain(channel.error(), link_.address));
          return;
        }
        channel_ = std::move(*channel);
        outgoing_ = {hello_};
        write();
        read();
      });
    });
  });
}

void Line::send(std::string message) {
  loop_->post([this, bytes = std::make_shared<const std::string>(std::move(message))] {
    if (!channel_) return;
    outgoing_.push_back(bytes);
    if (outgoing_.size() == 1) write();
  });
}

void Line::hang_up() {
  loop_->post([this] {
    if (channel_) channel_->abort();
  });
}

void Line::defer(wire::Task task) {
  loop_->post([this, task = std::move(task)]() mutable { deliver(std::move(task)); });
}

std::optional<Line::Event> Line::take() {
  const std::scoped_lock lock(mutex_);
  woken_ = false;
  if (events_.empty()) return std::nullopt;
  Event event = std::move(events_.front());
  events_.pop_front();
  waiting_bytes_ -= weight_of(event);
  if (events_.empty() && std::exchange(reading_paused_, false)) loop_->post([this] { read(); });
  return event;
}

bool Line::wait_until(wire::Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  return arrived_.wait_until(lock, deadline, [this] { return !events_.empty(); });
}

// The end of a connection is noticed here alone, so that it is reported once.
void Line::read() {
  channel_->read(codec::kMaxServerMessageBytes, [this](const auto& message) {
    if (!message) {
      std::exchange(channel_, nullptr)->abort();
      deliver(ConnectionFailure{ConnectStep::Stream,
                                fmt::format("lost the connection to {}: {}",
                                            to_string(link_.address), message.error().message),
                                "Check your network, and whether the server is running."});
      return;
    }
    deliver(std::string(*message));
    std::unique_lock lock(mutex_);
    reading_paused_ = waiting_bytes_ > kMaxWaitingBytes;
    if (reading_paused_) return;
    lock.unlock();
    read();
  });
}

void Line::write() {
  channel_->write(outgoing_.front(), [this, channel = channel_](bool written) {
    if (!written || channel != channel_) return;
    outgoing_.pop_front();
    if (!outgoing_.empty()) write();
  });
}

void Line::deliver(Event event) {
  std::unique_lock lock(mutex_);
  waiting_bytes_ += weight_of(event);
  events_.push_back(std::move(event));
  const bool already_woken = std::exchange(woken_, true);
  lock.unlock();
  arrived_.notify_one();
  if (wake_ && !already_woken) wake_();
}

}  // namespace borough::client
