#include "tests/support/balancer.hpp"

#include <array>
#include <stdexcept>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace borough::test {
namespace {

sockaddr_in on_loopback(std::uint16_t port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

// A server that a test starts later must not inherit it.
int new_socket() { return ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0); }

void pump(int from, int to) {
  const int on = 1;
  ::setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  std::array<char, 1U << 14U> bytes{};
  for (ssize_t count = 0; (count = ::read(from, bytes.data(), bytes.size())) > 0;)
    if (::send(to, bytes.data(), count, MSG_NOSIGNAL) != count) break;
  ::shutdown(to, SHUT_RDWR);
}

}  // namespace

Balancer::Balancer() : listening_(new_socket()) {
  sockaddr_in address = on_loopback(0);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (::bind(listening_, generic, size) != 0 || ::listen(listening_, SOMAXCONN) != 0 ||
      ::getsockname(listening_, generic, &size) != 0)
    throw std::runtime_error("the balancer cannot listen");
  address_ = {"127.0.0.1", ntohs(address.sin_port)};
  acceptor_ = std::jthread([this] { accept_all(); });
}

Balancer::~Balancer() {
  ::shutdown(listening_, SHUT_RDWR);
  acceptor_ = {};
  for (const int socket : sockets_) ::shutdown(socket, SHUT_RDWR);
  pumps_.clear();
  for (const int socket : sockets_) ::close(socket);
  ::close(listening_);
}

void Balancer::add(std::uint16_t port) {
  const std::scoped_lock lock(mutex_);
  ports_.push_back(port);
}

void Balancer::accept_all() {
  for (int client = 0; (client = ::accept4(listening_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const int server = connect_to_next();
    if (server < 0) {
      ::close(client);
      continue;
    }
    sockets_.insert(sockets_.end(), {client, server});
    pumps_.emplace_back(pump, client, server);
    pumps_.emplace_back(pump, server, client);
  }
}

int Balancer::connect_to_next() {
  const std::scoped_lock lock(mutex_);
  for (std::size_t tried = 0; tried < ports_.size(); ++tried) {
    const int server = new_socket();
    const sockaddr_in address = on_loopback(ports_[next_++ % ports_.size()]);
    if (::connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
      return server;
    ::close(server);
  }
  return -1;
}

}  // namespace borough::test
