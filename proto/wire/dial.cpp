#include "proto/wire/dial.hpp"

#include <boost/asio/connect.hpp>

#include "proto/wire/websocket.hpp"

namespace borough::wire {
namespace {

class Dialler : public std::enable_shared_from_this<Dialler> {
 public:
  Dialler(Loop& loop, Address address, std::string pin, OnDialled handler)
      : address_(std::move(address)),
        pin_(std::move(pin)),
        handler_(std::move(handler)),
        resolver_(loop.context()),
        socket_(std::make_shared<WebSocket>(loop.context(), beast::role_type::client)),
        deadline_(loop) {}

  void resolve() {
    deadline_.after(kHandshakeTime, [this] { fail("no answer in time"); });
    resolver_.async_resolve(
        address_.host, std::to_string(address_.port), Resolver::numeric_service,
        [self = shared_from_this()](ErrorCode error, const Resolver::results_type& found) {
          if (self->proceeds_to(Step::Connect, error)) self->connect(found);
        });
  }

 private:
  using Resolver = asio::ip::tcp::resolver;
  using Step = DialFailure::Step;

  void connect(const Resolver::results_type& found) {
    asio::async_connect(socket_->transport().socket(), found,
                        [self = shared_from_this()](ErrorCode error, const auto& /*endpoint*/) {
                          if (self->proceeds_to(Step::Secure, error)) self->secure();
                        });
  }

  void secure() {
    ErrorCode noticed_later;
    std::ignore =
        socket_->transport().socket().set_option(asio::ip::tcp::no_delay(true), noticed_later);
    if (pin_.empty() && is_loopback(address_.host)) {
      upgrade();
      return;
    }
    socket_->transport().secure_as_client(address_.host, pin_,
                                          [self = shared_from_this()](const std::string& failure) {
                                            // A router or a proxy takes the call even when no
                                            // server is behind it.
                                            if (failure == in_words(asio::error::eof))
                                              self->step_ = Step::Connect;
                                            if (failure.empty())
                                              self->upgrade();
                                            else
                                              self->fail(failure);
                                          });
  }

  void upgrade() {
    step_ = Step::Upgrade;
    socket_->stream().async_handshake(
        response_, to_string(address_), "/", [self = shared_from_this()](ErrorCode error) {
          if (error == beast::websocket::error::upgrade_declined)
            self->fail("it answered HTTP " + std::to_string(self->response_.result_int()));
          else if (self->proceeds_to(Step::Upgrade, error))
            std::exchange(self->handler_, nullptr)(self->socket_);
        });
  }

  bool proceeds_to(Step next, ErrorCode error) {
    if (error) fail(in_words(error));
    step_ = next;
    return handler_ != nullptr;
  }

  void fail(const std::string& cause) {
    if (!handler_) return;
    socket_->abort();
    std::exchange(handler_, nullptr)(std::unexpected(DialFailure{step_, cause}));
  }

  Address address_;
  std::string pin_;
  OnDialled handler_;
  Resolver resolver_;
  std::shared_ptr<WebSocket> socket_;
  beast::websocket::response_type response_;
  Timer deadline_;
  Step step_ = Step::Resolve;
};

}  // namespace

void dial(Loop& loop, const Address& address, const std::string& pin, OnDialled handler) {
  std::make_shared<Dialler>(loop, address, pin, std::move(handler))->resolve();
}

}  // namespace borough::wire
