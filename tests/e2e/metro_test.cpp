#include <gmock/gmock.h>

#include "core/world/streets.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

TEST(PlayingMetro, StreamsTheStreetsAndTheVehiclesInViewAndInspectsOne) {
  constexpr TileRect kView{{40, 30}, {79, 69}};
  const ServerProcess server;
  Player player(server.link());
  client::NewCity wanted{.name = "Lanes", .rules = "metro"};
  wanted.start = "demo";
  wanted.settings = {{"speed", 4}};
  const client::Replica& city =
      player.join(player.ask(&client::Session::create, wanted).city.id,
                  {.view = {.overlays = {"streets"}, .street_life = kView}});
  ASSERT_TRUE(player.until([&] { return city.street_life.vehicles.size() > 10; }));
  ASSERT_TRUE(player.order(SetCommand{"speed", 0}));
  for (const Vehicle& vehicle : city.street_life.vehicles)
    EXPECT_TRUE(kView.contains(vehicle.pose.tile));
  EXPECT_TRUE(
      std::ranges::any_of(std::vector(city.street_life.vehicles), [&](const Vehicle& vehicle) {
        const auto found = player.attempt(&client::Session::inspect_vehicle, "", vehicle.id);
        return found && !found->route.empty();
      }));

  const auto plain_road = std::ranges::find(city.tiles.ids(), tiles::kPlainRoads.first);
  const TilePos road = city.tiles.pos_of(static_cast<int>(plain_road - city.tiles.ids().begin()));
  ASSERT_TRUE(player.order(BuildCommand{"boulevard", road, road}));
  EXPECT_TRUE(
      player.until([&] { return street_at(*city.streets(), road).road == RoadClass::Boulevard; }));
}

}  // namespace
}  // namespace borough::test
