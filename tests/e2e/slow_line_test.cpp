#include <array>
#include <atomic>
#include <thread>

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

// Carries one TCP connection to a port of loopback. Towards the client it passes on 1,000 bytes
// each 50 ms at most, and its small buffer makes the server feel that.
class SlowLine {
 public:
  explicit SlowLine(std::uint16_t server_port) {
    constexpr int kBufferBytes = 4096;
    ::setsockopt(server_, SOL_SOCKET, SO_RCVBUF, &kBufferBytes, sizeof kBufferBytes);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    EXPECT_TRUE(::bind(listener_, general, size) == 0 && ::listen(listener_, 1) == 0 &&
                ::getsockname(listener_, general, &size) == 0);
    port_ = ntohs(std::exchange(address.sin_port, htons(server_port)));
    EXPECT_EQ(::connect(server_, general, size), 0);
    thread_ = std::thread([this] { carry(); });
  }
  SlowLine(const SlowLine&) = delete;
  SlowLine& operator=(const SlowLine&) = delete;
  ~SlowLine() {
    ending_ = true;
    thread_.join();
    for (const int socket : {listener_, server_, client_}) ::close(socket);
  }

  std::uint16_t port() const { return port_; }
  // How often it had more to carry than it could.
  int times_full() const { return times_full_; }

 private:
  static bool is_readable(int socket) {
    pollfd wanted{socket, POLLIN, 0};
    return ::poll(&wanted, 1, 0) == 1;
  }
  // Whether it passed on all that it may.
  static bool pass(int from, int to) {
    std::array<char, 1000> bytes{};
    const ssize_t count = is_readable(from) ? ::read(from, bytes.data(), bytes.size()) : 0;
    return count > 0 && ::send(to, bytes.data(), count, MSG_NOSIGNAL) == std::ssize(bytes);
  }

  void carry() {
    for (; !ending_; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
      if (client_ < 0 && is_readable(listener_)) client_ = ::accept(listener_, nullptr, nullptr);
      if (client_ < 0) continue;
      pass(client_, server_);
      if (pass(server_, client_)) ++times_full_;
    }
  }

  int listener_ = ::socket(AF_INET, SOCK_STREAM, 0);
  int server_ = ::socket(AF_INET, SOCK_STREAM, 0);
  int client_ = -1;
  std::uint16_t port_ = 0;
  std::atomic<bool> ending_ = false;
  std::atomic<int> times_full_ = 0;
  std::thread thread_;
};

TEST(SlowViewer, At20KilobytesASecondJoinsOverTlsAndCatchesUpWithARunningCity) {
  using client::Session;
  ServerProcess server({}, "0.0.0.0");
  Player admin(server.link());
  const std::string city =
      admin
          .ask(&Session::create,
               client::NewCity{.name = "Busy", .start = "demo", .settings = {{"speed", 3}}})
          .city.id;
  const client::Replica& quick_view = admin.join(city);

  Link link = admin.invite(city, client::Role::Spectator);
  const SlowLine line(link.address.port);
  link.address = {"127.0.0.1", line.port()};
  Player slow(link);
  const client::Replica& slow_view =
      slow.join(city, {.view = {.movers = true, .all_overlays = true, .company = true}});
  EXPECT_GT(line.times_full(), 10);

  // A stream too rich for the line would fall ever further behind, until a keyframe replaced it.
  const std::int64_t until = slow_view.figure("step") + 100;
  EXPECT_TRUE(slow.until([&] {
    admin.session.poll();
    return slow_view.figure("step") >= std::max(until, quick_view.figure("step"));
  }));
  EXPECT_EQ(slow.session.stats().resyncs, 0);
  EXPECT_GT(slow.session.stats().hashes_checked, 0);
}

}  // namespace
}  // namespace borough::test
