#include "proto/wire/listener.hpp"

#include <algorithm>
#include <array>

#include <boost/asio/ip/host_name.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/format.h>

#include "proto/link/os.hpp"
#include "proto/wire/places.hpp"
#include "proto/wire/websocket.hpp"

namespace borough::wire {
namespace {

namespace http = beast::http;
using Tcp = asio::ip::tcp;

// These headers are believed only to trust a request less.
bool came_through_proxy(const http::fields& headers) {
  constexpr std::array kSigns{"Forwarded", "Via", "X-Forwarded-For", "X-Real-IP"};
  return std::ranges::any_of(kSigns, [&](const char* name) { return headers.count(name) > 0; });
}

// A connection until it has had its HTTP response or become a WebSocket.
class Newcomer : public std::enable_shared_from_this<Newcomer> {
 public:
  Newcomer(std::shared_ptr<const ListenerOptions> options, std::size_t loop_index,
           std::shared_ptr<WebSocket> socket, std::shared_ptr<void> ticket)
      : options_(std::move(options)),
        loop_index_(loop_index),
        socket_(std::move(socket)),
        ticket_(std::move(ticket)),
        deadline_(*options_->loops[loop_index]) {}

  void greet(const TlsContext& tls, const asio::ip::address& caller, bool over_limit) {
    from_loopback_ = unmapped(caller).is_loopback();
    over_limit_ = over_limit;
    deadline_.after(kHandshakeTime, [this] { socket_->abort(); });
    ErrorCode error;
    Socket& socket = socket_->transport().socket();
    std::ignore = socket.set_option(Tcp::no_delay(true), error);
    // Left alone, the system would hold megabytes of stale deltas for a stalled viewer.
    std::ignore = socket.set_option(asio::socket_base::send_buffer_size(64 << 10), error);
    if (!tls) {
      read_request();
      return;
    }
    // Answering the client's first message is the costly part.
    socket.async_wait(Socket::wait_read, [self = shared_from_this(), tls](ErrorCode closed) {
      if (!closed) self->loop().post_chore([self, tls] { self->secure(tls); });
    });
  }

 private:
  Loop& loop() const { return *options_->loops[loop_index_]; }

  bool begins_with_tls() {
    constexpr char kHandshakeRecord = 22;
    char first = 0;
    ErrorCode error;
    Socket& socket = socket_->transport().socket();
    if (socket.available(error) > 0)
      socket.receive(asio::buffer(&first, 1), Socket::message_peek, error);
    return error || first == 0 || first == kHandshakeRecord;
  }

  void secure(const TlsContext& tls) {
    if (!begins_with_tls()) {
      lacks_tls_ = true;
      read_request();
      return;
    }
    socket_->transport().secure_as_server(tls,
                                          [self = shared_from_this()](const std::string& failure) {
                                            if (failure.empty()) self->read_request();
                                          });
  }
  void read_request() {
    http::async_read_header(socket_->transport(), buffer_, parser_,
                            [self = shared_from_this()](ErrorCode error, std::size_t) {
                              if (error)
                                self->respond({400, "Bad request: " + error.message() + "\n"});
                              else if (self->lacks_tls_)
                                self->redirect_to_tls();
                              else
                                self->answer();
                            });
  }

  // Someone has typed the address into a browser, which tries http:// first.
  void redirect_to_tls() {
    const auto host = parse_address(std::string(parser_.get()[http::field::host]));
    if (!host) {
      respond({400, "This server speaks only TLS. Use https:// in place of http://.\n"});
      return;
    }
    const std::string secure = fmt::format("https://{}/", to_string(*host));
    response_.set(http::field::location, secure);
    respond({307, fmt::format("This server speaks only TLS. Its page is at {}\n", secure)});
  }

  void answer() {
    const auto& message = parser_.get();
    const std::string target(message.target());
    HttpRequest request{.method = std::string(message.method_string()),
                        .path = target.substr(0, target.find('?')),
                        .host = std::string(message[http::field::host]),
                        .upgrade = beast::websocket::is_upgrade(message),
                        .from_loopback = from_loopback_ && !came_through_proxy(message)};
    if (message.count(http::field::origin) > 0)
      request.origin = std::string(message[http::field::origin]);

    options_->respond(request,
                      [self = shared_from_this()](std::optional<HttpResponse> response) mutable {
                        Loop& loop = self->loop();
                        loop.post([self = std::move(self), response = std::move(response)] {
                          self->conclude(response);
                        });
                      });
  }

  void conclude(const std::optional<HttpResponse>& response) {
    if (response) {
      respond(*response);
    } else if (over_limit_) {
      respond({503, "The server has reached its limit of connections.\n"});
    } else {
      socket_->stream().async_accept(parser_.get(), [self = shared_from_this()](ErrorCode error) {
        if (!error) self->options_->opened(self->loop_index_, self->socket_);
      });
    }
  }

  void respond(const HttpResponse& response) {
    response_.result(response.status);
    response_.set(http::field::content_type, response.content_type);
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("Content-Security-Policy",
                  "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
                  "script-src 'self'; connect-src 'self'");
    response_.set(http::field::cache_control, "no-store");
    response_.keep_alive(false);
    response_.content_length(response.body->size());
    if (parser_.get().method() != http::verb::head)
      response_.body() = {response.body->data(), response.body->size()};
    http::async_write(socket_->transport(), response_,
                      [self = shared_from_this(), body = response.body](ErrorCode, std::size_t) {});
  }

  std::shared_ptr<const ListenerOptions> options_;
  std::size_t loop_index_;
  std::shared_ptr<WebSocket> socket_;
  std::shared_ptr<void> ticket_;
  Timer deadline_;
  beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  http::response<http::span_body<const char>> response_;
  bool from_loopback_ = false;
  bool over_limit_ = false;
  bool lacks_tls_ = false;
};

}  // namespace

class Listener::Acceptor : public std::enable_shared_from_this<Acceptor> {
 public:
  explicit Acceptor(ListenerOptions options)
      : options_(std::make_shared<const ListenerOptions>(std::move(options))),
        tls_(options_->tls_identity ? server_tls_context(*options_->tls_identity) : nullptr),
        acceptor_(loop().context()),
        pause_(loop()),
        connections_(options_->max_connections, options_->reserve),
        handshakes_(options_->max_handshakes, options_->reserve) {
    const Address& address = options_->address;
    try {
      const Tcp::endpoint endpoint =
          *Tcp::resolver(loop().context())
               .resolve(address.host, std::to_string(address.port), Tcp::resolver::numeric_service)
               .begin();
      acceptor_ = Tcp::acceptor(loop().context(), endpoint, os::kMustAskToReusePort);
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(
          fmt::format("cannot listen on {}: {}", to_string(address), error.code().message()));
    }
    bound_ = {acceptor_.local_endpoint().address().to_string(), acceptor_.local_endpoint().port()};
  }

  Loop& loop() { return *options_->loops.front(); }
  const Address& bound() const { return bound_; }

  void accept() {
    const std::size_t index = accepted_++ % options_->loops.size();
    auto next =
        std::make_shared<WebSocket>(options_->loops[index]->context(), beast::role_type::server);
    Socket& socket = next->transport().socket();
    std::move_only_function<void(ErrorCode)> on_accepted =
        [self = shared_from_this(), index, next = std::move(next)](ErrorCode error) mutable {
          if (!self->acceptor_.is_open()) return;
          if (error) {  // Most likely out of descriptors.
            self->pause_.after(std::chrono::milliseconds(100), [self] { self->accept(); });
            return;
          }
          self->hand_over(index, std::move(next));
          self->accept();
        };
    acceptor_.async_accept(socket, caller_, std::move(on_accepted));
  }

  void close() {
    ErrorCode already_closed;
    std::ignore = acceptor_.close(already_closed);
    pause_.cancel();
  }

 private:
  void hand_over(std::size_t index, std::shared_ptr<WebSocket> socket) {
    const asio::ip::address caller = caller_.address();
    auto ticket = handshakes_.take(caller);
    if (!ticket) return;
    const std::shared_ptr<void> place = connections_.take(caller);
    socket->hold(place);
    auto newcomer =
        std::make_shared<Newcomer>(options_, index, std::move(socket), std::move(ticket));
    options_->loops[index]->post([newcomer = std::move(newcomer), tls = tls_, caller,
                                  full = !place] { newcomer->greet(tls, caller, full); });
  }

  std::shared_ptr<const ListenerOptions> options_;
  TlsContext tls_;
  Tcp::acceptor acceptor_;
  Address bound_;
  Timer pause_;
  Places connections_, handshakes_;
  Tcp::endpoint caller_;  // Of the connection that is being accepted.
  std::size_t accepted_ = 0;
};

Listener::Listener(ListenerOptions options)
    : acceptor_(std::make_shared<Acceptor>(std::move(options))) {}

// NOLINTNEXTLINE(bugprone-exception-escape): posting throws only when memory has run out.
Listener::~Listener() {
  acceptor_->loop().call(std::bind_front(&Acceptor::close, acceptor_.get()));
}

Address Listener::address() const { return acceptor_->bound(); }

void Listener::start() {
  acceptor_->loop().post([acceptor = acceptor_] { acceptor->accept(); });
}

std::string own_host() { return os::network_address().value_or(asio::ip::host_name()); }

}  // namespace borough::wire
