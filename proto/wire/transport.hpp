#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/beast/core/role.hpp>

namespace borough::wire {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;
using TlsContext = std::shared_ptr<asio::ssl::context>;

// For people, to whom "stream truncated" and "End of file" say nothing.
std::string in_words(ErrorCode error);

TlsContext server_tls_context(const std::string& tls_identity);

// A TCP stream that may be secured. Hiding which, and the types of handlers, means that Beast and
// Asio's TLS are each instantiated once. This header is for this directory alone.
class Transport {
 public:
  using executor_type = asio::io_context::executor_type;
  using OnSecured = std::move_only_function<void(const std::string& failure)>;

  explicit Transport(asio::io_context& context);
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  ~Transport();

  executor_type get_executor() { return socket_.get_executor(); }
  Socket& socket() { return socket_; }
  void close();

  void secure_as_server(const TlsContext& context, OnSecured handler);
  // With no pin, the system must trust the certificate for the host.
  void secure_as_client(const std::string& host, const std::string& pin, OnSecured handler);

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read_some(first_of<asio::mutable_buffer, 1>(buffers).front(), std::forward<Handler>(handler));
  }
  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write_some(first_of<asio::const_buffer, kGathered>(buffers), std::forward<Handler>(handler));
  }

  // False if it cannot begin without waiting. What the system does not take goes before any later
  // write, and keeps the owner alive meanwhile.
  bool write_at_once(std::string_view bytes, std::shared_ptr<void> owner);

  // Beast looks these two up by name.
  friend void beast_close_socket(Transport& transport) { transport.close(); }
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, Transport& transport,
                             Handler&& handler) {
    transport.tear_down(std::forward<Handler>(handler));
  }

 private:
  static constexpr std::size_t kGathered = 8;
  using OnTransferred = std::move_only_function<void(ErrorCode, std::size_t)>;
  struct Tls;
  struct Rest;

  template <typename Buffer, std::size_t Count, typename Buffers>
  static std::array<Buffer, Count> first_of(const Buffers& buffers) {
    std::array<Buffer, Count> first{};
    std::size_t used = 0;
    for (auto next = asio::buffer_sequence_begin(buffers);
         next != asio::buffer_sequence_end(buffers) && used < Count; ++next)
      if (const Buffer buffer(*next); buffer.size() > 0) first[used++] = buffer;
    return first;
  }

  void read_some(asio::mutable_buffer buffer, OnTransferred handler);
  void write_some(const std::array<asio::const_buffer, kGathered>& buffers, OnTransferred handler);
  void tear_down(std::move_only_function<void(ErrorCode)> handler);
  void shake_hands(bool as_server, OnSecured handler);

  Socket socket_;
  std::unique_ptr<Tls> tls_;
  bool writing_ = false;
  std::weak_ptr<Rest> rest_;
};

}  // namespace borough::wire
