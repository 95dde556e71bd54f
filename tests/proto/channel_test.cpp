#include <future>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "proto/wire/dial.hpp"
#include "proto/wire/listener.hpp"

namespace borough::wire {
namespace {

using ChannelPromise = std::promise<std::shared_ptr<Channel>>;

// Lengths on both sides of the change in a frame's header.
std::string numbered_message(std::size_t number) {
  std::string message(1 + number * 7 % 2000, static_cast<char>(number));
  return message;
}

TEST(Channel, KeepsMessagesWholeAndInOrderWhenWritingAtOnceFillsTheSocket) {
  Loop loop;
  ChannelPromise accepted;
  ChannelPromise dialled;
  std::optional<Listener> listener;
  listener
      .emplace(ListenerOptions{
          .address = {"127.0.0.1", 0},
          .loops = {&loop},
          .max_connections = 1,
          .max_handshakes = 1,
          .respond = [](const HttpRequest&, Respond send) { send(std::nullopt); },
          .opened = [&](std::size_t, auto channel) { accepted.set_value(std::move(channel)); }})
      .start();
  loop.post([&, address = listener->address()] {
    dial(loop, address, "", [&](auto channel) { dialled.set_value(channel.value()); });
  });
  const std::shared_ptr<Channel> server = accepted.get_future().get();
  const std::shared_ptr<Channel> client = dialled.get_future().get();

  std::size_t last = 0;
  loop.call([&] {
    while (server->write_at_once(numbered_message(last))) ++last;
    server->write(std::make_shared<const std::string>(numbered_message(last)), [](bool) {});
  });
  EXPECT_GT(last, 10);

  for (std::size_t number = 0; number <= last && !HasFailure(); ++number) {
    std::promise<std::string> received;
    loop.post([&] {
      client->read(4096,
                   [&](auto message) { received.set_value(std::string(message.value_or(""))); });
    });
    EXPECT_EQ(received.get_future().get(), numbered_message(number));
  }
  listener.reset();
  loop.stop();
}

}  // namespace
}  // namespace borough::wire
