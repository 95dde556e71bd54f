#pragma once

#include <chrono>
#include <memory>
#include <string>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "proto/wire/channel.hpp"
#include "proto/wire/transport.hpp"

namespace borough::wire {

namespace beast = boost::beast;

// For connecting, and again for saying goodbye.
inline constexpr std::chrono::seconds kHandshakeTime{10};

// The one kind of Channel. This header is for this directory alone.
class WebSocket final : public Channel, public std::enable_shared_from_this<WebSocket> {
 public:
  using Stream = beast::websocket::stream<Transport, false>;

  WebSocket(asio::io_context& context, beast::role_type role);

  // Until the connection is gone.
  void hold(std::shared_ptr<void> held) { held_ = std::move(held); }

  Stream& stream() { return stream_; }
  Transport& transport() { return stream_.next_layer(); }

  bool is_open() const override { return stream_.is_open(); }
  void read(std::size_t max_bytes, OnRead handler) override;
  void write(Bytes message, OnWritten handler) override;
  bool write_at_once(std::string_view message) override;
  void close(OnWritten handler) override;
  void abort() override { transport().close(); }

 private:
  Stream stream_;
  beast::flat_buffer received_;
  std::shared_ptr<void> held_;
  bool serving_;
};

}  // namespace borough::wire
