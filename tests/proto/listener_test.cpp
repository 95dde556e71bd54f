#include "proto/wire/listener.hpp"

#include <atomic>
#include <future>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <gmock/gmock.h>

#include "proto/wire/dial.hpp"
#include "tests/support/process.hpp"

namespace borough::wire {
namespace {

// A listener with room for two connections, of which one may be unfinished, and one in reserve.
class SmallListener : public testing::Test {
 protected:
  using Dialled = std::expected<std::shared_ptr<Channel>, DialFailure>;

  SmallListener() {
    listener
        .emplace(ListenerOptions{
            .address = {"127.0.0.1", 0},
            .loops = {&loop},
            .max_connections = 2,
            .max_handshakes = 1,
            .reserve = {1, 1},
            .respond =
                [this](const HttpRequest&, Respond send) {
                  if (stalling.exchange(false))
                    stalled.set_value(std::move(send));
                  else
                    send(std::nullopt);
                },
            .opened = [this](std::size_t,
                             auto channel) { channels.push_back(std::move(channel)); }})
        .start();
  }
  void TearDown() override {
    listener.reset();
    loop.stop();
  }

  // Gives why it was refused, or nothing.
  std::future<std::string> knock(const std::string& host = "127.0.0.1") {
    auto outcome = std::make_shared<std::promise<std::string>>();
    loop.post([this, outcome, address = Address{host, listener->address().port}] {
      dial(loop, address, "", [this, outcome](const Dialled& channel) {
        if (channel) channels.push_back(*channel);
        outcome->set_value(channel ? "" : channel.error().cause);
      });
    });
    return outcome->get_future();
  }

  // The status of an upgrade that comes from another address of this machine.
  std::string knock_from_next_door() {
    namespace asio = boost::asio;
    asio::io_context context;
    asio::ip::tcp::socket socket(context, {asio::ip::make_address("127.0.0.2"), 0});
    socket.connect({asio::ip::address_v4::loopback(), listener->address().port});
    constexpr std::string_view kUpgrade =
        "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    asio::write(socket, asio::buffer(kUpgrade));
    std::string status(12, '\0');
    asio::read(socket, asio::buffer(status));
    return status;
  }

  Loop loop;
  std::optional<Listener> listener;
  std::vector<std::shared_ptr<Channel>> channels;
  std::atomic<bool> stalling = false;
  std::promise<Respond> stalled;
};

TEST_F(SmallListener, RefusesAConnectionPastItsLimitAndTakesOneOnceThereIsRoom) {
  const auto gets_in = [&] { return knock().get().empty(); };
  ASSERT_TRUE(test::eventually(gets_in) && test::eventually(gets_in));
  EXPECT_TRUE(test::eventually([&] { return knock().get().contains("HTTP 503"); }));
  loop.call([&] { channels.clear(); });
  EXPECT_TRUE(test::eventually(gets_in));
}

TEST_F(SmallListener, ClosesAConnectionWhileTooManyAreUnfinished) {
  stalling = true;
  auto first = knock();
  Respond finish = stalled.get_future().get();
  EXPECT_NE(knock().get(), "");
  finish(std::nullopt);
  EXPECT_EQ(first.get(), "");
}

TEST_F(SmallListener, TakesAnotherAddressWhileOneHoldsEveryConnectionAndHandshake) {
  const auto gets_in = [&] { return knock().get().empty(); };
  ASSERT_TRUE(test::eventually(gets_in) && test::eventually(gets_in));
  stalling = true;
  std::future<std::string> unfinished;
  ASSERT_TRUE(test::eventually([&] {
    if (!unfinished.valid() ||
        unfinished.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
      unfinished = knock();
    return !stalling;
  }));
  const Respond held = stalled.get_future().get();

  EXPECT_NE(knock().get(), "");
  EXPECT_EQ(knock_from_next_door(), "HTTP/1.1 101");
}

TEST_F(SmallListener, IsFoundByName) { EXPECT_EQ(knock("localhost").get(), ""); }

TEST(DualStackListener, KnowsAnIPv4PeerOnLoopback) {
  Loop loop;
  std::promise<bool> from_loopback;
  std::optional<Listener> listener;
  try {
    listener.emplace(ListenerOptions{.address = {"::ffff:127.0.0.1", 0},
                                     .loops = {&loop},
                                     .max_connections = 1,
                                     .max_handshakes = 1,
                                     .respond = [&](const HttpRequest& request, const Respond&) {
                                       from_loopback.set_value(request.from_loopback);
                                     }});
  } catch (const std::runtime_error& error) {
    GTEST_SKIP() << error.what();
  }
  listener->start();
  loop.post([&loop, port = listener->address().port] {
    dial(loop, {"127.0.0.1", port}, "", [](const auto&) {});
  });
  EXPECT_TRUE(from_loopback.get_future().get());
  listener.reset();
  loop.stop();
}

}  // namespace
}  // namespace borough::wire
