#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proto/link/link.hpp"
#include "proto/wire/channel.hpp"
#include "proto/wire/loop.hpp"

namespace borough::wire {

struct HttpRequest {
  std::string method{}, path{}, host{};
  std::optional<std::string> origin{};
  bool upgrade = false;  // To WebSocket.
  bool from_loopback = false;
};

struct HttpResponse {
  HttpResponse(int its_status, std::string its_body, std::string type = "text/plain; charset=utf-8")
      : status(its_status),
        body(std::make_shared<const std::string>(std::move(its_body))),
        content_type(std::move(type)) {}

  int status;
  Bytes body;  // Thousands of slow readers may hold the same page.
  std::string content_type;
};

// Call it once, on any thread. No response accepts the upgrade.
using Respond = std::move_only_function<void(std::optional<HttpResponse>)>;

// Places beyond a limit, for addresses that hold few, so that one caller cannot keep out the rest.
struct Reserve {
  int places = 0;
  int for_each_address = 0;
};

struct ListenerOptions {
  Address address{};
  std::optional<std::string> tls_identity{};  // Certificates and a key, as PEM.
  std::vector<Loop*> loops{};                 // They take the connections in turn.
  int max_connections = 0;
  int max_handshakes = 0;  // Connections that are not yet a WebSocket.
  Reserve reserve{};       // Beyond each of the two.

  // These are called on the connection's loop.
  std::function<void(const HttpRequest&, Respond)> respond{};
  std::function<void(std::size_t loop_index, std::shared_ptr<Channel>)> opened{};
};

// Make and destroy it outside its loops, while they run.
class Listener {
 public:
  // Binds, or throws an error that names the cause. Connections wait until start().
  explicit Listener(ListenerOptions options);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  // Numeric, with the real port.
  Address address() const;
  void start();

 private:
  class Acceptor;
  std::shared_ptr<Acceptor> acceptor_;
};

// The address by which other machines most likely reach this one.
std::string own_host();

}  // namespace borough::wire
