#include "proto/wire/transport.hpp"

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/error.hpp>
#include <boost/beast/websocket/error.hpp>

#include "proto/wire/tls.hpp"

namespace borough::wire {

namespace ssl = asio::ssl;

struct Transport::Tls {
  Tls(Socket& socket, TlsContext shared) : context(std::move(shared)), stream(socket, *context) {}

  TlsContext context;
  ssl::stream<Socket&> stream;
};

// What write_at_once() could not hand over, and the write that waits behind it.
struct Transport::Rest {
  std::string bytes;
  std::move_only_function<void()> then{};
};

std::string in_words(ErrorCode error) {
  if (error == ssl::error::stream_truncated || error == asio::error::eof ||
      error == asio::error::connection_reset || error == boost::beast::websocket::error::closed)
    return "the other end hung up";
  if (error == boost::beast::error::timeout) return "the other end stopped answering";
  if (error == asio::error::connection_refused) return "no server is running there";
  return error.message();
}

TlsContext server_tls_context(const std::string& tls_identity) {
  auto context = std::make_shared<ssl::context>(ssl::context::tlsv13_server);
  context->use_certificate_chain(asio::buffer(tls_identity));
  context->use_private_key(asio::buffer(tls_identity), ssl::context::pem);
  return context;
}

Transport::Transport(asio::io_context& context) : socket_(context.get_executor()) {}

Transport::~Transport() = default;

void Transport::close() {
  ErrorCode already_closed;
  std::ignore = socket_.close(already_closed);
}

void Transport::secure_as_server(const TlsContext& context, OnSecured handler) {
  tls_ = std::make_unique<Tls>(socket_, context);
  shake_hands(true, std::move(handler));
}

void Transport::secure_as_client(const std::string& host, const std::string& pin,
                                 OnSecured handler) {
  auto context = std::make_shared<ssl::context>(ssl::context::tlsv13_client);
  if (pin.empty()) {
    context->set_default_verify_paths();
    context->set_verify_mode(ssl::verify_peer);
  }
  tls_ = std::make_unique<Tls>(socket_, std::move(context));
  SSL* connection = tls_->stream.native_handle();
  if (pin.empty() && SSL_set1_host(connection, host.c_str()) != 1) {
    handler("its name cannot be checked");
    return;
  }
  // RFC 6066 allows no address here.
  ErrorCode is_a_name;
  asio::ip::make_address(host, is_a_name);
  if (is_a_name)
    SSL_ctrl(connection, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
             const_cast<char*>(host.c_str()));
  shake_hands(false, [connection, pin,
                      handler = std::move(handler)](const std::string& failure) mutable {
    const X509* certificate = SSL_get0_peer_certificate(connection);
    if (failure.empty() && !pin.empty() && (certificate == nullptr || pin_of(*certificate) != pin))
      handler("its key does not match the fingerprint in the link");
    else if (const long doubt = SSL_get_verify_result(connection);
             pin.empty() && doubt != X509_V_OK)
      handler(std::string("its certificate is not trusted: ") +
              X509_verify_cert_error_string(doubt));
    else
      handler(failure);
  });
}

void Transport::shake_hands(bool as_server, OnSecured handler) {
  tls_->stream.async_handshake(as_server ? ssl::stream_base::server : ssl::stream_base::client,
                               [handler = std::move(handler)](ErrorCode error) mutable {
                                 handler(error ? in_words(error) : "");
                               });
}

void Transport::read_some(asio::mutable_buffer buffer, OnTransferred handler) {
  if (tls_)
    tls_->stream.async_read_some(buffer, std::move(handler));
  else
    socket_.async_read_some(buffer, std::move(handler));
}

void Transport::write_some(const std::array<asio::const_buffer, kGathered>& buffers,
                           OnTransferred handler) {
  if (tls_)
    tls_->stream.async_write_some(buffers, std::move(handler));
  else if (std::exchange(writing_, true))
    rest_.lock()->then = [this, buffers, handler = std::move(handler)]() mutable {
      write_some(buffers, std::move(handler));
    };
  else
    socket_.async_write_some(
        buffers, [this, handler = std::move(handler)](ErrorCode error, std::size_t count) mutable {
          writing_ = false;
          handler(error, count);
        });
}

bool Transport::write_at_once(std::string_view bytes, std::shared_ptr<void> owner) {
  if (tls_ || writing_) return false;
  ErrorCode error;
  if (!socket_.non_blocking()) std::ignore = socket_.non_blocking(true, error);
  const std::size_t taken = error ? 0 : socket_.write_some(asio::buffer(bytes), error);
  if (error || taken == bytes.size()) return !error;

  writing_ = true;
  const auto rest = std::make_shared<Rest>(Rest{std::string(bytes.substr(taken))});
  rest_ = rest;
  asio::async_write(socket_, asio::buffer(rest->bytes),
                    [this, owner = std::move(owner), rest](ErrorCode, std::size_t) {
                      writing_ = false;
                      if (rest->then) rest->then();
                    });
  return true;
}

// WebSocket's own goodbye has shown that nothing was cut off, so TLS need not.
void Transport::tear_down(std::move_only_function<void(ErrorCode)> handler) {
  close();
  asio::post(get_executor(), [handler = std::move(handler)]() mutable { handler({}); });
}

}  // namespace borough::wire
