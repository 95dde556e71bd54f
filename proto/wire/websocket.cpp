#include "proto/wire/websocket.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace borough::wire {

WebSocket::WebSocket(asio::io_context& context, beast::role_type role)
    : stream_(context), serving_(role == beast::role_type::server) {
  stream_.set_option(beast::websocket::stream_base::timeout{
      .handshake_timeout = kHandshakeTime,
      .idle_timeout = std::chrono::seconds(serving_ ? 60 : 20),
      .keep_alive_pings = true});
  stream_.binary(true);
  // A client's pings must get through between the parts of a long upload.
  stream_.auto_fragment(!serving_);
  // At its own limit Beast would close without saying why.
  stream_.read_message_max(0);
}

void WebSocket::read(std::size_t max_bytes, OnRead handler) {
  constexpr std::size_t kLeastRead = 512;
  // Grows with what has really come, whatever the frame's header promises.
  // It doubles only once it is full, or each small part would have it copied again.
  const std::size_t spare = received_.capacity() - received_.size();
  const std::size_t room = spare > 0 ? spare : std::max(kLeastRead, received_.size());
  std::move_only_function<void(ErrorCode, std::size_t)> on_part =
      [this, self = shared_from_this(), max_bytes, handler = std::move(handler)](
          ErrorCode error, std::size_t count) mutable {
        const auto fail = [&](ReadFailure::Cause cause, std::string message) {
          handler(std::unexpected(ReadFailure{cause, std::move(message)}));
        };
        received_.commit(count);
        if (error) {
          fail(ReadFailure::Cause::Closed, in_words(error));
        } else if (!stream_.got_binary()) {
          fail(ReadFailure::Cause::NotBinary, "a message is text, and must be binary protobuf");
        } else if (received_.size() > max_bytes) {
          fail(ReadFailure::Cause::TooLarge,
               fmt::format("a message is larger than the limit of {} bytes", max_bytes));
        } else if (!stream_.is_message_done()) {
          read(max_bytes, std::move(handler));
        } else {
          // The handler may begin the next read.
          const beast::flat_buffer message = std::move(received_);
          handler(
              std::string_view(static_cast<const char*>(message.data().data()), message.size()));
        }
      };
  stream_.async_read_some(received_.prepare(room), std::move(on_part));
}

void WebSocket::write(Bytes message, OnWritten handler) {
  const asio::const_buffer buffer = asio::buffer(*message);
  stream_.async_write(buffer, [self = shared_from_this(), message = std::move(message),
                               handler = std::move(handler)](ErrorCode error, std::size_t) mutable {
    handler(!error);
  });
}

// A server's frame is a short header and the bytes as they are (RFC 6455, section 5.2).
bool WebSocket::write_at_once(std::string_view message) {
  constexpr char kWholeBinaryMessage = '\x82';
  constexpr char kLengthFollows = 126;
  std::array<char, 2048> frame;
  const std::size_t header = framing_bytes(message.size());
  if (!serving_ || !stream_.is_open() || header + message.size() > frame.size()) return false;
  frame[0] = kWholeBinaryMessage;
  frame[1] = header == 2 ? static_cast<char>(message.size()) : kLengthFollows;
  frame[2] = static_cast<char>(message.size() >> 8U);
  frame[3] = static_cast<char>(message.size());
  std::ranges::copy(message, frame.begin() + header);
  return stream_.next_layer().write_at_once({frame.data(), header + message.size()},
                                            shared_from_this());
}

void WebSocket::close(OnWritten handler) {
  stream_.async_close(beast::websocket::close_code::normal,
                      [self = shared_from_this(),
                       handler = std::move(handler)](ErrorCode error) mutable { handler(!error); });
}

}  // namespace borough::wire
