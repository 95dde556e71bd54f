#include <gmock/gmock.h>

#include "tests/server/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

using testing::HasSubstr;

double metric_of(const ServerProcess& node, const std::string& name) {
  const std::string page = http_get(node.link().address, "/metrics");
  const std::string line = "\nborough_" + name + " ";
  return std::stod(page.substr(page.find(line) + line.size()));
}

class Relayed : public testing::Test {
 protected:
  // The only node takes the city, and one city is too few to share.
  Relayed() {
    resident.hello();
    pb::Request request;
    request.mutable_create()->set_name("Town");
    resident.join(city = resident.ask(request).created().city().id());
    guest.emplace(edge.emplace(options).link()).hello("the second player's secret");
  }

  Postgres postgres;
  std::vector<std::string> options{"--database", postgres.url()};
  ServerProcess owner{options};
  RawClient resident{owner.link()};
  std::string city;
  std::optional<ServerProcess> edge;
  std::optional<RawClient> guest;
};

TEST_F(Relayed, PlayerWhoStopsReadingIsHeldUpAloneAndThenGetsEveryReplyInOrder) {
  constexpr int kExports = 300;
  RawClient& player = guest.value();
  ASSERT_TRUE(player.join(city).has_joined());
  EXPECT_EQ(player.stream.front().kind_case(), pb::ServerMessage::kKeyframe);
  player.stall();
  pb::Request request;
  request.mutable_export_as()->set_format("cty");
  for (int count = 0; count < kExports; ++count) {
    request.set_id(100 + count / 2);
    player.send(request.SerializeAsString());
  }
  EXPECT_TRUE(resident.ask(request).has_file());

  for (int count = 0; count < kExports;) {
    const pb::ServerMessage message = player.receive().value();
    if (!message.has_reply()) continue;
    ASSERT_TRUE(message.reply().has_file()) << message.reply().error().message();
    ASSERT_EQ(message.reply().id(), 100 + count++ / 2);
  }
  EXPECT_EQ(metric_of(owner, "viewers"), 2);
  request.mutable_leave();
  player.ask(request);
  EXPECT_TRUE(eventually([&] { return metric_of(owner, "connections") == 1; }));
}

TEST_F(Relayed, NodeIsAliveButNotReadyWhileTheDatabaseIsAway) {
  const auto answers = [&](const std::string& path, const std::string& status) {
    return eventually([&] { return http_get(owner.link().address, path).contains(status); });
  };
  postgres.stop();
  EXPECT_TRUE(answers("/readyz", " 503 "));
  EXPECT_TRUE(answers("/healthz", " 200 "));
  EXPECT_TRUE(eventually([&] { return metric_of(owner, "awake_cities") == 0; }));
  EXPECT_THAT(RawClient(owner.link()).hello().error().message(), HasSubstr("lost touch"));
  EXPECT_EQ(edge.value().stop(), 0);

  Process backup("borough-server",
                 {"backup", "--data", owner.data_dir(), owner.data_dir() / "copy"},
                 {{"BOROUGH_DATABASE", postgres.url()}});
  EXPECT_EQ(backup.wait(), 1);
  EXPECT_THAT(backup.errors(), HasSubstr("pg_dump"));
  postgres.start();
  EXPECT_TRUE(answers("/readyz", " 200 "));
}

}  // namespace
}  // namespace borough::test
