#include "proto/wire/dial.hpp"

#include <future>
#include <thread>
#include <utility>

#include <boost/asio/connect.hpp>

#include "proto/wire/websocket.hpp"

namespace borough::wire {
namespace {

using Resolver = asio::ip::tcp::resolver;

struct Lookup {
  ErrorCode error{};
  Resolver::results_type found{};
};

Lookup look_up(asio::io_context& context, const Address& address, Resolver::flags flags) {
  Lookup lookup;
  lookup.found = Resolver(context).resolve(address.host, std::to_string(address.port),
                                           flags | Resolver::numeric_service, lookup.error);
  return lookup;
}

// The system's lookup cannot be interrupted, and a loop that ends would wait for one of Asio's.
std::future<Lookup> look_up_apart(const Address& address) {
  std::packaged_task<Lookup()> task([address] {
    asio::io_context own;
    return look_up(own, address, {});
  });
  std::future<Lookup> lookup = task.get_future();
  std::thread(std::move(task)).detach();
  return lookup;
}

class Dialler : public std::enable_shared_from_this<Dialler> {
 public:
  Dialler(Loop& loop, Address address, std::string pin, OnDialled handler)
      : address_(std::move(address)),
        pin_(std::move(pin)),
        handler_(std::move(handler)),
        socket_(std::make_shared<WebSocket>(loop.context(), beast::role_type::client)),
        deadline_(loop),
        pause_(loop) {}

  void resolve(Loop& loop) {
    deadline_.after(kHandshakeTime, [this] { fail("no answer in time"); });
    if (const Lookup numeric = look_up(loop.context(), address_, Resolver::numeric_host);
        !numeric.error) {
      step_ = Step::Connect;
      connect(numeric.found);
      return;
    }
    await(look_up_apart(address_));
  }

 private:
  using Step = DialFailure::Step;

  void await(std::future<Lookup> awaited) {
    using namespace std::chrono_literals;
    pause_.after(2ms, [self = shared_from_this(), awaited = std::move(awaited)]() mutable {
      if (awaited.wait_for(0s) != std::future_status::ready) {
        if (self->handler_) self->await(std::move(awaited));
      } else if (const Lookup lookup = awaited.get();
                 self->proceeds_to(Step::Connect, lookup.error)) {
        self->connect(lookup.found);
      }
    });
  }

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
  std::shared_ptr<WebSocket> socket_;
  beast::websocket::response_type response_;
  Timer deadline_, pause_;
  Step step_ = Step::Resolve;
};

}  // namespace

void dial(Loop& loop, const Address& address, const std::string& pin, OnDialled handler) {
  std::make_shared<Dialler>(loop, address, pin, std::move(handler))->resolve(loop);
}

}  // namespace borough::wire
