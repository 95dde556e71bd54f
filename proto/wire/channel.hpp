#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace borough::wire {

// Shared, so that one encoding can go to many.
using Bytes = std::shared_ptr<const std::string>;

struct ReadFailure {
  // After the first two, the channel can still write.
  enum class Cause : std::uint8_t { TooLarge, NotBinary, Closed };
  Cause cause{};
  std::string message{};
};

// An open WebSocket of binary messages. Use it on its loop, with at most one read and one write
// under way. It pings a silent peer, and ends when the peer stays silent.
class Channel {
 public:
  // The bytes last until the handler returns.
  using OnRead = std::move_only_function<void(std::expected<std::string_view, ReadFailure>)>;
  using OnWritten = std::move_only_function<void(bool written)>;

  virtual ~Channel() = default;

  virtual bool is_open() const = 0;
  virtual void read(std::size_t max_bytes, OnRead handler) = 0;
  virtual void write(Bytes message, OnWritten handler) = 0;
  // Hands a small message straight to the system, at a fraction of the cost of write(). Call it
  // with no write under way. If it returns false it has done nothing.
  virtual bool write_at_once(std::string_view message) = 0;
  // Says goodbye. Call it once, with no write under way.
  virtual void close(OnWritten handler) = 0;
  // Cuts the connection, which fails all that is under way.
  virtual void abort() = 0;
};

// Those that a server adds to a message.
constexpr std::size_t framing_bytes(std::size_t message_bytes) {
  if (message_bytes < 126) return 2;
  return message_bytes < 65536 ? 4 : 10;
}

}  // namespace borough::wire
