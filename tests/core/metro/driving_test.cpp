#include <algorithm>
#include <set>
#include <utility>

#include "core/metro/traffic/sights.hpp"
#include "core/world/lay_bys.hpp"
#include "tests/core/metro/roads.hpp"

namespace borough::metro {
namespace {

TEST(Driving, V1KeepsToTheLimitOfEachClassOfRoad) {
  for (const RoadClass road : {kDirt, kStreet, kWide, kAvenue, kBoulevard}) {
    Roads roads;
    roads.lay({0, 20}, {40, 20}, road);
    int top = 0;
    const auto car =
        roads.send({.wealth = 3, .home = {{2, 20}, South}, .calls = {{{{38, 20}, South}}}});
    ASSERT_TRUE(roads.run_until_over(car, [&](const Roads::Seen& seen) {
      top = std::max<int>(top, seen.car.speed);
      EXPECT_EQ(roads.traffic.network.link(seen.link).lanes, spec_of(road).lanes);
    }));
    EXPECT_EQ(top, speed_of(spec_of(road).km_per_hour));
  }
}

TEST(Driving, V2GainsAndLosesSpeedNoFasterThanItCan) {
  Roads roads;
  roads.cross(kStreet, kStreet);
  for (const VehicleKind kind :
       {VehicleKind::Scooter, VehicleKind::Car, VehicleKind::Truck, VehicleKind::Bus}) {
    int speed = 0;
    ASSERT_TRUE(
        roads.run_until_over(roads.send(arm(West), arm(North), kind), [&](const Roads::Seen& seen) {
          EXPECT_LE(seen.car.speed - speed, seen.car.acceleration);
          EXPECT_LE(speed - seen.car.speed, seen.car.braking * 5 / 4);
          speed = seen.car.speed;
        }));
  }
}

TEST(Driving, V2WealthAndAnEmptyTruckAreLivelier) {
  const auto built = [](const Trip& trip) {
    Car car;
    equip(car, trip);
    return std::tuple{car.top_speed, car.acceleration, car.braking};
  };
  const auto all_above = [](auto a, auto b) {
    return get<0>(a) > get<0>(b) && get<1>(a) > get<1>(b) && get<2>(a) > get<2>(b);
  };
  EXPECT_TRUE(all_above(built({.wealth = 3}), built({.wealth = 0})));
  EXPECT_TRUE(all_above(built({.kind = VehicleKind::Truck, .outbound = false}),
                        built({.kind = VehicleKind::Truck})));
}

TEST(Driving, V3TakesTheLaneForItsTurn) {
  for (const auto& [goal, lane] : {std::pair{North, 2}, std::pair{South, 0}}) {
    Roads roads;
    roads.cross(kBoulevard, kBoulevard);
    std::set<int> lanes;
    ASSERT_TRUE(
        roads.run_until_over(roads.send(arm(West), arm(goal)), [&](const Roads::Seen& seen) {
          if (seen.car.crossing != Movement::None) lanes.insert(lane_of(seen.car.crossing));
        }));
    EXPECT_THAT(lanes, testing::ElementsAre(lane));
  }
}

TEST(Driving, V4OvertakesOnTheLeftOnlyWhereThereIsALane) {
  for (const RoadClass road : {kStreet, kWide}) {
    Roads roads;
    roads.lay({0, 20}, {40, 20}, road).lay({36, 20}, {36, 25}, kStreet);
    const auto scooter = roads.send({5, 20}, {39, 20}, VehicleKind::Scooter);
    const auto car = roads.send({2, 20}, {39, 20});
    int leftmost = 0;
    roads.run_until_over(
        car, [&](const Roads::Seen& seen) { leftmost = std::max(leftmost, seen.lane); });
    ASSERT_TRUE(roads.run_until_over(scooter));
    EXPECT_EQ(roads.ended[car] < roads.ended[scooter], road == kWide);
    EXPECT_EQ(leftmost, road == kWide ? 1 : 0);
  }
}

TEST(Driving, V5KeepsRightOnItsLastStretchButPassesAnObstruction) {
  Roads roads;
  roads.lay({0, 20}, {40, 20}, kWide);
  const auto scooter = roads.send({5, 20}, {39, 20}, VehicleKind::Scooter);
  ASSERT_TRUE(roads.run_until_over(roads.send({2, 20}, {30, 20}),
                                   [](const Roads::Seen& seen) { EXPECT_EQ(seen.lane, 0); }));
  ASSERT_TRUE(roads.run_until_over(scooter));

  const auto truck = roads.park({15, 20}, 250, {39, 20});
  std::vector<int> lanes{0};
  ASSERT_TRUE(roads.run_until_over(roads.send({2, 20}, {30, 20}), [&](const Roads::Seen& seen) {
    if (seen.lane != lanes.back()) lanes.push_back(seen.lane);
  }));
  EXPECT_THAT(lanes, testing::ElementsAre(0, 1, 0));
  EXPECT_TRUE(roads.see(truck)->car.parked);
}

TEST(Driving, V6DrivesOnToTheNextJunctionRatherThanCrossAMedian) {
  for (const RoadClass road : {kWide, kAvenue}) {
    Roads roads;
    roads.cross(road, kStreet);
    int furthest = 0;
    const auto car = roads.send({.home = {{4, 20}, South}, .calls = {{{{12, 20}, North}}}});
    ASSERT_TRUE(roads.run_until_over(
        car, [&](const Roads::Seen& seen) { furthest = std::max(furthest, seen.pose.tile.x); }));
    EXPECT_EQ(furthest, road == kAvenue ? kCross.x : 12);
  }
}

TEST(Driving, V6DoesNotTurnRoundWhereTheClassOfRoadChanges) {
  Roads roads;
  roads.lay({0, 20}, {20, 20}, kAvenue).lay({21, 20}, {30, 20}, kStreet);
  int furthest = 0;
  const auto car = roads.send({.home = {{14, 20}, South}, .calls = {{{{16, 20}, North}}}});
  ASSERT_TRUE(roads.run_until_over(
      car, [&](const Roads::Seen& seen) { furthest = std::max(furthest, seen.pose.tile.x); }));
  EXPECT_EQ(furthest, 30);
}

TEST(Driving, V12AnEmergencyVehiclePassesOnTheRightAndTurnsFromAnyLane) {
  Roads roads;
  roads.cross(kWide, kWide);
  const auto scooter = roads.send(arm(West, 5), arm(North), VehicleKind::Scooter);
  const auto police = roads.send(arm(West, 7), arm(North), VehicleKind::PoliceCar);
  std::set<int> lanes;
  ASSERT_TRUE(roads.run_until_over(police, [&](const Roads::Seen& seen) {
    if (seen.car.crossing == Movement::None) return;
    lanes.insert(lane_of(seen.car.crossing));
    EXPECT_EQ(roads.see(scooter)->lane, 1);
    EXPECT_EQ(roads.see(scooter)->car.crossing, Movement::None);
  }));
  EXPECT_THAT(lanes, testing::ElementsAre(0));
}

TEST(Driving, V12TrafficHoldsBackForAnEngineLeavingItsGarage) {
  Roads roads;
  roads.lay({0, 20}, {40, 20});
  roads.park({14, 20}, 120, {39, 20});
  for (int car = 0; car < 90; ++car) roads.send({1 + car % 6, 20}, {39, 20});
  roads.run(110);
  const auto car = roads.send({12, 20}, {39, 20});
  const auto engine = roads.send({12, 20}, {39, 20}, VehicleKind::FireEngine);
  roads.run(5);
  ASSERT_FALSE(roads.see(engine)) << "the queue should be in its way";
  ASSERT_TRUE(roads.run_until([&] { return roads.see(engine).has_value(); }, 60));
  EXPECT_FALSE(roads.see(car));
}

TEST(Driving, M4AQueueLetsOutACarThatHasWaitedLongAtTheKerb) {
  Roads roads;
  roads.cross(kStreet, kStreet).set_control(kCross, Control::AllWayStop);
  for (int car = 0; car < 200; ++car) roads.send(arm(West, 12 + car % 6), arm(East));
  roads.run(240);
  const auto waiting = roads.send(arm(West, 3), arm(East));
  const auto is_out = [&] { return roads.see(waiting).has_value(); };
  ASSERT_FALSE(roads.run_until(is_out, kKerbPatience - 1)) << "the queue should be in its way";
  EXPECT_TRUE(roads.run_until(is_out, kKerbPatience / 2));
}

TEST(Driving, V14AParkedVehicleHoldsUpAStreetButNotAWideOne) {
  for (const RoadClass road : {kStreet, kWide}) {
    Roads roads;
    roads.lay({0, 20}, {40, 20}, road);
    const auto truck = roads.park({10, 20}, 200, {39, 20});
    const auto passing = roads.send({4, 20}, {16, 20});
    const auto visiting = roads.send({2, 20}, {10, 20});
    roads.run(150);
    EXPECT_TRUE(roads.see(truck)->car.parked);
    EXPECT_EQ(roads.ended.contains(passing), road == kWide);
    EXPECT_FALSE(roads.ended.contains(visiting));
    EXPECT_TRUE(roads.run_until_over(visiting) && roads.run_until_over(passing));
  }
}

// Two ways from (5, 10) to (35, 10). That by row 16 is longer, and that by row 6 turns left twice.
void lay_two_ways(Roads& roads) {
  roads.lay({2, 10}, {8, 10}).lay({32, 10}, {38, 10}).lay({8, 6}, {8, 16}).lay({32, 6}, {32, 16});
  roads.lay({8, 6}, {32, 6}).lay({8, 16}, {32, 16});
}

int count_by_the_north(Roads& roads, int cars) {
  std::set<std::uint32_t> north;
  for (int sent = 0; sent < cars; ++sent) {
    const auto car = roads.send({5, 10}, {35, 10});
    roads.run_until([&] { return roads.see(car) && roads.see(car)->pose.tile.y != 10; });
    if (roads.see(car)->pose.tile.y < 10) north.insert(car);
  }
  return static_cast<int>(north.size());
}

TEST(Routing, M1NearEqualRoutesShareTheLoad) {
  Roads roads;
  lay_two_ways(roads);
  EXPECT_THAT(count_by_the_north(roads, 40), testing::AllOf(testing::Ge(10), testing::Le(30)));
}

TEST(Routing, M1TakesTheLongerWayOnceTheShorterIsFoundSlow) {
  Roads roads;
  roads.lay({2, 10}, {38, 10}).lay({8, 4}, {8, 10}).lay({32, 4}, {32, 10}).lay({8, 4}, {32, 4});
  const auto goes_round = [&] {
    const auto car = roads.send({5, 10}, {35, 10});
    roads.run_until([&] { return roads.see(car) && roads.see(car)->pose.tile.x > 8; });
    return roads.see(car)->pose.tile.y < 10;
  };
  roads.park({30, 10}, 250, {36, 10});
  for (int car = 0; car < 4; ++car) EXPECT_FALSE(goes_round());
  roads.run(200);
  EXPECT_TRUE(goes_round());
}

TEST(Routing, M4BulldozingSendsItAnotherWayOrHome) {
  Roads roads;
  lay_two_ways(roads);
  const auto car = roads.send({5, 10}, {35, 10});
  roads.run_until([&] { return roads.see(car) && roads.see(car)->pose.tile.x == 12; });
  const TilePos ahead{20, roads.see(car)->pose.tile.y};
  const Pose before = roads.see(car)->pose;
  roads.bulldoze(ahead, ahead);
  EXPECT_EQ(roads.see(car)->pose, before);
  TilePos last;
  ASSERT_TRUE(roads.run_until_over(car, [&](const Roads::Seen& seen) { last = seen.pose.tile; }));
  EXPECT_EQ(last, (TilePos{35, 10}));
  EXPECT_EQ(roads.traffic.totals.turned_back, 0);

  const auto cut_off = roads.send({5, 10}, {35, 10});
  roads.run(40);
  roads.bulldoze({33, 10}, {33, 10});
  ASSERT_TRUE(
      roads.run_until_over(cut_off, [&](const Roads::Seen& seen) { last = seen.pose.tile; }));
  EXPECT_EQ(last, (TilePos{5, 10}));
  EXPECT_EQ(roads.traffic.totals.turned_back, 1);
}

TEST(Routing, M4ARingOfWaitingVehiclesResolves) {
  Roads roads;
  for (const int line : {19, 21}) roads.lay({12, line}, {28, line}).lay({line, 12}, {line, 28});
  // Each turns left round the one block in the middle.
  for (int round = 0; round < 40; ++round) {
    roads.send({14, 21}, {21, 14});
    roads.send({21, 26}, {14, 19});
    roads.send({26, 19}, {19, 26});
    roads.send({19, 14}, {26, 21});
  }
  EXPECT_TRUE(roads.run_until([&] { return roads.traffic.totals.travelling() == 0; }, 6000));
  EXPECT_EQ(roads.traffic.totals.turned_back, 0);
}

// Each way of this road holds one vehicle, and all have to turn at both ends.
TEST(Routing, M4RoomMadeByPullingInIsNotTakenBackFromTheKerb) {
  const Place north{{20, 17}, East};
  const Place south{{20, 18}, West};
  for (const VehicleKind kind : {VehicleKind::Car, VehicleKind::Bus, VehicleKind::FireEngine}) {
    for (int lead = 0; lead < 4; ++lead) {
      Roads roads;
      roads.lay(north.road, south.road);
      for (const auto& [home, goal] : {std::pair{north, south}, std::pair{south, north}}) {
        for (int vehicle = 0; vehicle < 3; ++vehicle)
          roads.send({.kind = kind, .home = home, .calls = {{goal, 2}, {home}}});
        roads.run(lead);
      }
      EXPECT_TRUE(roads.run_until([&] { return roads.traffic.totals.travelling() == 0; }, 6000))
          << "kind " << static_cast<int>(kind) << ", lead " << lead;
      EXPECT_EQ(roads.traffic.totals.turned_back, 0);
    }
  }
}

TEST(Routing, M4ThoseThatPullInToTheKerbStayInSightUntilTheyArrive) {
  Roads roads;
  roads.cross(kBoulevard, kStreet).set_control(kCross, Control::AllWayStop);
  for (int car = 0; car < 90; ++car) roads.send(arm(West, 4 + car % 15), arm(East));
  std::set<std::uint32_t> seen;
  int at_kerb = 0;
  for (int tick = 0; roads.traffic.totals.travelling() > 0 && tick < 3000; ++tick) {
    if (tick == 80)
      whole({20, 1}).for_each([&](TilePos pos) { roads.lay({pos.x, 20}, {pos.x, 20}); });
    roads.run(1);
    StreetLife life;
    look_at(roads.traffic, whole(roads.map.size()), life);
    for (const Vehicle& vehicle : life.vehicles) {
      seen.insert(vehicle.id);
      at_kerb += vehicle.pose.lane == kAtKerb ? 1 : 0;
    }
    ASSERT_EQ(life.vehicles.size(), seen.size() - roads.ended.size()) << "at tick " << tick;
  }
  EXPECT_GT(at_kerb, 0);
  EXPECT_EQ(roads.ended.size(), 90U);
}

TEST(Routing, M7DrivesDoubleRoadsStaircasesRingsAndTouchingJunctions) {
  Roads roads;
  roads.lay({2, 2}, {30, 3});
  for (int step = 0; step < 8; ++step) roads.lay({2 + step, 4 + step}, {3 + step, 4 + step});
  for (const int x : {11, 13})
    roads.lay({x, 11}, {x, 15}, kBoulevard).lay({x + 1, 7}, {x + 1, 11}, kBoulevard);
  roads.lay({10, 11}, {20, 11}, kBoulevard);
  EXPECT_EQ(roads.traffic.network.junction_at({15, 2}), kNoId);
  EXPECT_TRUE(roads.run_until_over(roads.send({25, 2}, {19, 11}, VehicleKind::Bus)));

  roads.lay({5, 30}, {9, 30}, kAvenue)
      .lay({9, 30}, {9, 34}, kAvenue)
      .lay({9, 34}, {5, 34}, kAvenue)
      .lay({5, 34}, {5, 30}, kAvenue);
  EXPECT_TRUE(
      roads.run_until_over(roads.send({.home = {{7, 30}, North}, .calls = {{{{7, 34}, North}}}})));
  EXPECT_EQ(roads.traffic.totals.turned_back, 0);
}

}  // namespace
}  // namespace borough::metro
