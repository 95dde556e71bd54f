#include <deque>

#include <gtest/gtest.h>

#include "proto/wire/loop.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

// Enough for merged deltas, and for more than one turn of writing on each of two loops.
constexpr int kSpectators = 600;

TEST(Crowd, SeesTheSameCityAsItsBuilderWithoutAResync) {
  ServerProcess server;
  Player builder(server.link());
  const std::string id = builder.create("Arena");
  const Link invitation = builder.invite(id, client::Role::Spectator);
  const client::Replica& built = builder.join(id);
  ASSERT_TRUE(builder.order(SetCommand{"speed", 3}));

  const auto loop = std::make_shared<wire::Loop>();
  const client::Identity identity = client::new_identity("Fan");
  std::deque<client::Session> crowd;
  for (int i = 0; i < kSpectators; ++i) {
    crowd.emplace_back(invitation, identity, client::SessionEvents{}, loop).join(id, {}, {});
    if (i % 10 == 0) {
      ASSERT_TRUE(builder.order(road_at({i / 10, 5})));
    }
    for (client::Session& spectator : crowd) spectator.poll();
  }
  for (client::Session& spectator : crowd)
    ASSERT_TRUE(spectator.run_until([&] { return spectator.city() != nullptr; }, kPatience));
  ASSERT_TRUE(builder.order(road_at({9, 9})));
  ASSERT_TRUE(builder.order(SetCommand{"speed", 0}));
  ASSERT_TRUE(builder.until([&] { return built.figure("speed") == 0; }));

  for (client::Session& spectator : crowd) {
    ASSERT_TRUE(
        spectator.run_until([&] { return spectator.city()->figures == built.figures; }, kPatience));
    EXPECT_EQ(spectator.city()->tiles, built.tiles);
    EXPECT_EQ(spectator.stats().resyncs, 0);
  }
}

}  // namespace
}  // namespace borough::test
