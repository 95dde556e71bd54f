#include <gmock/gmock.h>

#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

TEST(HeavyCity, IsPlayedListedStoredAndDeletedLikeAnyOther) {
  ServerProcess server;
  Player builder(server.link());
  const std::string id =
      builder
          .ask(&client::Session::create,
               client::NewCity{.name = "Sprawl", .size = Size{300, 300}, .flat = true})
          .city.id;
  const client::Replica& city = builder.join(id);
  ASSERT_TRUE(builder.order(road_at({299, 299})));
  ASSERT_TRUE(builder.until([&] { return city.figure("step") > 0; }));
  const Tile road = city.tiles.at({299, 299});
  EXPECT_EQ(builder.ask(&client::Session::list, client::LobbyQuery{}).cities.at(0).visitor_count,
            1);

  ASSERT_EQ(server.stop(), 0);
  EXPECT_THAT(server.process().errors(), testing::HasSubstr("is heavy"));
  server.start();
  Player returned(server.link());
  EXPECT_EQ((returned.join(id).tiles.at({299, 299})), road);

  returned.ask(&client::Session::remove, id);
  ASSERT_TRUE(returned.until([&] { return returned.left.has_value(); }));
  EXPECT_THAT(returned.left->message, testing::HasSubstr("deleted"));
}

}  // namespace
}  // namespace borough::test
