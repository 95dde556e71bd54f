#include <limits>

#include <gmock/gmock.h>

#include "proto/codec/convert.hpp"
#include "proto/codec/view.hpp"
#include "server/access/limits.hpp"
#include "tests/server/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace borough::server {
namespace {

using test::RawClient;
using testing::HasSubstr;
using testing::StartsWith;

pb::Request order(const std::string& city, const Command& command, std::uint64_t once = 0) {
  pb::Request request;
  request.set_city(city);
  *request.mutable_order()->mutable_command() = codec::to_pb(command);
  request.mutable_order()->set_once(once);
  return request;
}

class Protocol : public testing::Test {
 protected:
  Protocol() {
    admin.hello();
    city = admin.create("Testham");
  }

  void expect_fatal(const std::string& bytes, pb::Error::Code code, const std::string& cause) {
    RawClient client(admin.invite(city, pb::BUILDER));
    client.hello();
    client.send(bytes);
    const pb::Error error = client.receive().value().reply().error();
    EXPECT_EQ(error.code(), code);
    EXPECT_THAT(error.message(), HasSubstr(cause));
    EXPECT_FALSE(client.receive());
  }

  test::ServerProcess server;
  RawClient admin{server.link()};
  std::string city;
};

TEST_F(Protocol, NamesWhatIsWrongWithAMessageAndServesOthersOn) {
  expect_fatal("\xff\xff\xff", pb::Error::MALFORMED, "not a protobuf Request");
  expect_fatal("", pb::Error::MALFORMED, "no id");
  expect_fatal(std::string(limits::kMessageBytes + 1, 'x'), pb::Error::OVER_LIMIT, "16384 bytes");
  expect_fatal(std::string(1U << 20U, 'x'), pb::Error::OVER_LIMIT, "16384 bytes");
  EXPECT_TRUE(admin.join(city).has_joined());
}

TEST_F(Protocol, LetsNoCallerWriteToTheLog) {
  const std::string logged = server.process().errors();
  // The field "city", with a byte that is not UTF-8.
  const std::string request{'\x08', 1, pb::Request::kCityFieldNumber * 8 + 2, 1, '\xff'};
  expect_fatal(request, pb::Error::MALFORMED, "UTF-8");
  EXPECT_THAT(server.process().errors().substr(logged.size()), testing::Not(HasSubstr("protobuf")));
}

TEST_F(Protocol, AnswersARequestOfALaterVersionAndGoesOn) {
  admin.send(std::string("\x08\x63\xfa\x07\x00", 5));
  const pb::Reply reply = admin.receive().value().reply();
  EXPECT_EQ(reply.id(), 99);
  EXPECT_EQ(reply.error().code(), pb::Error::UNSUPPORTED);
  EXPECT_TRUE(admin.join(city).has_joined());
}

TEST_F(Protocol, BeginsWithAHelloOfAVersionThatItSpeaks) {
  EXPECT_THAT(RawClient(server.link()).join(city).error().message(), HasSubstr("hello"));
  EXPECT_THAT(RawClient(server.link()).hello("short").error().message(), HasSubstr("secret"));

  pb::Request request;
  request.mutable_hello()->set_secret(std::string(16, 's'));
  request.mutable_hello()->set_name("Later");
  request.mutable_hello()->set_key(server.link().key);
  EXPECT_EQ(RawClient(server.link()).ask(request).error().code(), pb::Error::UNSUPPORTED);
  request.mutable_hello()->set_version(7);
  EXPECT_EQ(RawClient(server.link()).ask(request).welcome().version(), 1);
}

TEST_F(Protocol, RefusesWhatIsOutOfRangeAndChangesNothing) {
  constexpr int kHuge = std::numeric_limits<int>::max();
  admin.join(city);
  for (const auto& [command, code] : std::vector<std::pair<Command, pb::Error::Code>>{
           {BuildCommand{"road", {kHuge, 0}, {-kHuge, 0}}, pb::Error::OFF_MAP},
           {BuildCommand{"airport", {31, 31}, {31, 31}}, pb::Error::OFF_MAP},
           {BuildCommand{"castle", {1, 1}, {1, 1}}, pb::Error::UNKNOWN_NAME},
           {BuildCommand{"road", {1, 1}, {2, 1}, 19}, pb::Error::PRICE_ROSE},
           {SetCommand{"tax", std::numeric_limits<std::int64_t>::min()}, pb::Error::OUT_OF_RANGE},
           {ActCommand{"comet"}, pb::Error::UNKNOWN_NAME}})
    EXPECT_EQ(admin.ask(order("", command)).error().code(), code);

  pb::Request request;
  request.mutable_inspect()->set_x(-1);
  EXPECT_EQ(admin.ask(request).error().code(), pb::Error::OFF_MAP);
  request.mutable_view()->add_overlays("ghosts");
  EXPECT_THAT(admin.ask(request).error().message(), HasSubstr("ghosts"));
  request.mutable_order();
  EXPECT_EQ(admin.ask(request).error().code(), pb::Error::UNSUPPORTED);
  request.mutable_create()->set_name("Vast");
  request.mutable_create()->mutable_size()->set_width(4'000'000'000);
  EXPECT_THAT(admin.ask(request).error().message(), HasSubstr("512"));
  EXPECT_EQ(admin.stream.size(), 1);
}

TEST_F(Protocol, AppliesAResentOrderOnceEvenAcrossACrash) {
  const pb::Request road = order(city, BuildCommand{"road", {1, 1}, {5, 1}}, 42);
  const pb::Applied first = admin.ask(road).applied();
  ASSERT_EQ(first.cost(), 50);
  ASSERT_TRUE(admin.ask(order(city, BuildCommand{"bulldoze", {1, 1}, {5, 1}})).has_applied());
  EXPECT_EQ(admin.ask(road).applied().SerializeAsString(), first.SerializeAsString());

  server.kill();
  server.start();
  RawClient again(server.link());
  again.hello();
  EXPECT_EQ(again.ask(road).applied().SerializeAsString(), first.SerializeAsString());

  RawClient other(server.link());
  other.hello("another player's secret");
  EXPECT_EQ(other.ask(road).applied().record(), first.record() + 2);
}

TEST_F(Protocol, LetsAStalledViewerDelayNobodyAndCatchUpByAKeyframe) {
  constexpr int kSide = 256;
  const std::string large = admin.create("Large", kSide);
  RawClient stalled(server.link());
  stalled.hello();
  stalled.join(large);
  stalled.stall();
  admin.join(large);

  // More than the queue and both ends' socket buffers hold.
  for (bool parks = true; admin.bytes_received < 4 * limits::kQueuedBytes; parks = !parks) {
    const BuildCommand drag{parks ? "park" : "bulldoze", {0, 0}, {kSide / 2 - 1, kSide / 2 - 1}};
    const pb::Reply reply = admin.ask(order("", drag));
    ASSERT_TRUE(reply.has_applied()) << reply.error().message();
  }
  const std::uint64_t last_sequence = admin.stream.back().delta().sequence();

  // The system may grow its buffers meanwhile, so there can be a keyframe part of the way too.
  int keyframes = 0;
  std::uint64_t sequence = 0;
  while (sequence < last_sequence) {
    const pb::ServerMessage message = stalled.receive().value();
    if (message.has_keyframe()) {
      ++keyframes;
      sequence = message.keyframe().sequence();
    } else {
      ASSERT_EQ(message.delta().sequence(), ++sequence);
    }
  }
  EXPECT_GE(keyframes, 1);
  EXPECT_EQ(sequence, last_sequence);
  EXPECT_LT(stalled.bytes_received, admin.bytes_received - limits::kQueuedBytes);
  admin.ask(order("", SetCommand{"tax", 3}));
  EXPECT_EQ(stalled.receive().value().delta().sequence(), last_sequence + 1);
}

TEST_F(Protocol, RefusesPagesOfAnotherOrigin) {
  const Address& address = server.link().address;
  const auto upgrade = [&](const std::string& host, const std::string& origin) {
    return test::http_exchange(
        address, "GET / HTTP/1.1\r\nHost: " + host + "\r\nOrigin: " + origin +
                     "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13"
                     "\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
  };
  const std::string own = to_string(address);
  EXPECT_THAT(upgrade(own, "http://" + own), StartsWith("HTTP/1.1 101"));
  EXPECT_THAT(upgrade(own, "https://other.example"), StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(upgrade(own, "null"), StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(upgrade("rebound.example", "http://rebound.example"), StartsWith("HTTP/1.1 403"));
}

TEST_F(Protocol, ServesHealthAndMetrics) {
  const Address& address = server.link().address;
  admin.join(city);
  admin.ask(order("", SetCommand{"tax", 3}));
  EXPECT_THAT(test::http_get(address, "/healthz"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(test::http_get(address, "/readyz"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(test::http_get(address, "/admin.link"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(test::http_exchange(address, "nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(test::http_get(address, "/metrics"),
              testing::AllOf(HasSubstr("\nborough_commands_total 1\n"),
                             HasSubstr("\nborough_viewers 1\n")));
}

TEST_F(Protocol, KeepsMetricsFromAProxyThatItWasNotToldOf) {
  for (const std::string header : {"X-Forwarded-For", "x-real-ip", "Forwarded", "Via"})
    EXPECT_THAT(
        test::http_exchange(server.link().address, "GET /metrics HTTP/1.1\r\nHost: localhost\r\n" +
                                                       header + ": 192.0.2.1\r\n\r\n"),
        StartsWith("HTTP/1.1 403"));
}

TEST_F(Protocol, TakesAnEmptyCityOutOfMemoryAndBringsItBack) {
  ASSERT_TRUE(admin.ask(order(city, BuildCommand{"road", {1, 1}, {1, 1}})).has_applied());
  ASSERT_TRUE(test::eventually([&] {
    return test::http_get(server.link().address, "/metrics").contains("\nborough_awake_cities 0\n");
  }));
  admin.join(city);
  const pb::Keyframe& keyframe = admin.stream.at(0).keyframe();
  EXPECT_NE(codec::unpack_tiles(keyframe.tiles()).at({1, 1}), Tile{});
  EXPECT_EQ(keyframe.epoch(), 2);
}

}  // namespace
}  // namespace borough::server
