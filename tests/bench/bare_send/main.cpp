// The least that a message to a viewer can cost: send() on loopback, to sockets that another
// process reads. It prints the sender's CPU time for each message, in microseconds.
#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace {

// As a crowd's deltas go.
constexpr std::chrono::milliseconds kInterval{200};
constexpr int kRounds = 64;

template <typename Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

void read_until_closed(const sockaddr* address, int count) {
  const int poller = checked(::epoll_create1(0));
  for (int made = 0; made < count; ++made) {
    epoll_event wanted{EPOLLIN, {.fd = checked(::socket(AF_INET, SOCK_STREAM, 0))}};
    checked(::connect(wanted.data.fd, address, sizeof(sockaddr_in)));
    checked(::epoll_ctl(poller, EPOLL_CTL_ADD, wanted.data.fd, &wanted));
  }
  std::array<char, 4096> bytes{};
  for (epoll_event ready{}; ::epoll_wait(poller, &ready, 1, -1) > 0;)
    if (::read(ready.data.fd, bytes.data(), bytes.size()) <= 0) return;
}

double microseconds_a_send(int listener, int count, const std::string& message) {
  std::vector<int> sockets(count);
  for (int& socket : sockets) {
    socket = checked(::accept(listener, nullptr, nullptr));
    const int on = 1;
    checked(::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on));
  }
  const std::clock_t began = std::clock();
  for (int round = 0; round < kRounds; ++round) {
    std::this_thread::sleep_for(kInterval);
    for (const int socket : sockets) checked(::send(socket, message.data(), message.size(), 0));
  }
  return static_cast<double>(std::clock() - began) * 1e6 / CLOCKS_PER_SEC / kRounds / count;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("give a count of sockets, and the bytes of a message");
  const int count = std::stoi(argv[1]);
  sockaddr_in local{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  auto* address = reinterpret_cast<sockaddr*>(&local);
  socklen_t size = sizeof local;
  const int listener = checked(::socket(AF_INET, SOCK_STREAM, 0));
  checked(::bind(listener, address, size));
  checked(::listen(listener, count));
  checked(::getsockname(listener, address, &size));
  if (checked(::fork()) == 0)
    read_until_closed(address, count);
  else
    std::printf("%.2f\n",
                microseconds_a_send(listener, count, std::string(std::stoi(argv[2]), 'x')));
} catch (const std::exception& error) {
  std::fprintf(stderr, "bare-send: %s\n", error.what());
  return 1;
}
