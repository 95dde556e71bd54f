#include <algorithm>

#include "tests/core/metro/roads.hpp"

namespace borough::metro {
namespace {

bool is_crossing(const Roads& roads, std::uint32_t id) {
  return roads.see(id) && roads.see(id)->car.crossing != Movement::None;
}

// Whether it stands still at any time near kCross.
bool stops_on_its_way(Roads& roads, std::uint32_t id) {
  bool stopped = false;
  EXPECT_TRUE(roads.run_until_over(id, [&](const Roads::Seen& seen) {
    stopped = stopped || (seen.car.speed == 0 && tiles_between(seen.pose.tile, kCross) <= 1);
  }));
  return stopped;
}

void keep_sending(Roads& roads, Side from) {
  if (roads.traffic.joining.size() < 8)
    roads.send(arm(from, 10 + static_cast<int>(roads.traffic.now % 7)), arm(opposite(from), 19));
}

TEST(AllWayStop, V7EveryoneStopsAndGoesInOrderOfArrival) {
  Roads roads;
  roads.cross(kStreet, kStreet);
  EXPECT_TRUE(stops_on_its_way(roads, roads.send(arm(West), arm(East))));

  std::vector<std::uint32_t> arrivals;
  for (const Side side : {South, East, West}) {
    arrivals.push_back(roads.send(arm(side, 4), arm(North)));
    roads.run(2);
  }
  ASSERT_TRUE(roads.run_until([&] { return roads.traffic.totals.travelling() == 0; }));
  EXPECT_TRUE(
      std::ranges::is_sorted(arrivals, {}, [&](std::uint32_t id) { return roads.ended[id]; }));
}

TEST(AllWayStop, V7MovementsThatDoNotCrossGoTogether) {
  Roads roads;
  roads.cross(kStreet, kStreet);
  const auto east = roads.send(arm(West), arm(East));
  const auto west = roads.send(arm(East), arm(West));
  EXPECT_TRUE(
      roads.run_until([&] { return is_crossing(roads, east) && is_crossing(roads, west); }, 200));
}

TEST(AllWayStop, V7AndM4OneWithNoRoomBeyondWaitsOutsideAndLosesItsTurn) {
  Roads roads;
  roads.cross(kStreet, kStreet);
  roads.park({22, 20}, 150, {30, 20});
  std::uint32_t last = 0;
  for (int car = 0; car < 8; ++car) last = roads.send(arm(West, 2 + car), arm(East));
  roads.run(90);
  EXPECT_EQ(roads.junction().held, 0U);
  const auto across = roads.send(arm(North, 2), arm(South, 2));
  roads.run(45);
  EXPECT_TRUE(roads.ended.contains(across));
  EXPECT_LT(roads.see(last)->pose.tile.x, kCross.x + 1);
}

TEST(Lights, V8ChangeForWhoeverComesAndThenStay) {
  Roads roads;
  roads.cross(kWide, kWide);
  ASSERT_FALSE(roads.junction().signal.east_west);
  roads.run_until_over(roads.send(arm(West), arm(East)));
  roads.run(400);
  EXPECT_TRUE(roads.junction().signal.east_west);
  EXPECT_FALSE(stops_on_its_way(roads, roads.send(arm(East), arm(West))));

  ASSERT_TRUE(walk(roads.traffic, arm(North, 2), arm(South, 2)));
  ASSERT_TRUE(roads.run_until([&] { return roads.junction().signal.east_west == false; }));
  EXPECT_TRUE(roads.run_until([&] { return roads.traffic.walkers.empty(); }));
}

TEST(Lights, V8GiveTheWiderRoadTheLongerGreen) {
  Roads roads;
  roads.cross(kBoulevard, kWide);
  std::array<int, 2> green{};
  for (int tick = 0; tick < 900; ++tick) {
    keep_sending(roads, tick % 2 == 0 ? West : North);
    roads.run(1);
    if (tick > 200 && !roads.junction().signal.amber)
      ++green[roads.junction().signal.east_west ? 1 : 0];
  }
  EXPECT_GT(green[0], 100);
  EXPECT_GT(green[1], green[0]);
}

TEST(SideStreet, V9TheMainRoadStopsOnlyForPedestrians) {
  Roads roads;
  roads.cross(kWide, kStreet);
  EXPECT_FALSE(stops_on_its_way(roads, roads.send(arm(West), arm(East))));
  EXPECT_TRUE(stops_on_its_way(roads, roads.send(arm(North), arm(South))));

  ASSERT_TRUE(walk(roads.traffic, arm(North, 1), arm(South, 1)));
  roads.run(8);
  EXPECT_TRUE(stops_on_its_way(roads, roads.send(arm(West, 2), arm(East))));
}

TEST(SideStreet, V9YieldsAndIsLetInAfterALongWait) {
  Roads roads;
  roads.cross(kWide, kStreet);
  std::uint32_t side = 0;
  int longest_wait = 0;
  for (int tick = 0; tick < 400 && !roads.ended.contains(side); ++tick) {
    keep_sending(roads, tick % 2 == 0 ? West : East);
    if (tick == 120) side = roads.send(arm(North, 2), arm(South, 2));
    roads.run(1);
    if (const auto seen = roads.see(side))
      longest_wait = std::max<int>(longest_wait, seen->car.stalled);
  }
  EXPECT_TRUE(roads.ended.contains(side));
  EXPECT_THAT(longest_wait, testing::AllOf(testing::Ge(40), testing::Le(60)));
}

TEST(Controls, V10FollowFromTheRoadsUnlessABuilderChooses) {
  EXPECT_EQ(Roads().cross(kStreet, kDirt).junction().shape.control, Control::AllWayStop);
  EXPECT_EQ(Roads().cross(kWide, kBoulevard).junction().shape.control, Control::Lights);
  Roads roads;
  roads.cross(kStreet, kAvenue);
  EXPECT_EQ(roads.junction().shape.control, Control::SideStreetStop);
  EXPECT_EQ(roads.junction().shape.main_road, kNorthSouth);
  roads.set_control(kCross, Control::AllWayStop);
  EXPECT_TRUE(stops_on_its_way(roads, roads.send(arm(North), arm(South))));
}

TEST(Lights, V11ALeftTurnYieldsToOncomingTraffic) {
  Roads roads;
  roads.cross(kWide, kWide);
  const auto turning = roads.send(arm(North, 7), arm(East));
  std::vector<std::uint32_t> oncoming;
  for (const int tiles : {6, 7, 8, 9})
    oncoming.push_back(roads.send(arm(South, tiles), arm(North)));
  ASSERT_TRUE(roads.run_until([&] { return is_crossing(roads, turning); }));
  for (const auto id : oncoming) EXPECT_LT(roads.see(id)->pose.tile.y, kCross.y + 1);
}

TEST(Lights, V11ALeftTurnWaitsInTheGapOfAMedianWhileThoseBehindPass) {
  for (const RoadClass road : {kAvenue, kBoulevard}) {
    Roads roads;
    roads.cross(road, road);
    const auto run_against_oncoming = [&](const std::function<bool()>& done) {
      return roads.run_until(
          [&] {
            keep_sending(roads, South);
            return done();
          },
          200);
    };
    run_against_oncoming([&] { return roads.traffic.now == 80; });
    const auto turning = roads.send(arm(North, 7), arm(East));
    ASSERT_TRUE(run_against_oncoming(
        [&] { return is_crossing(roads, turning) && roads.see(turning)->car.speed == 0; }));
    EXPECT_EQ(
        roads.traffic.network.lanes(link_into(roads.traffic.network.junction_at(kCross), North))
            .back()
            .overhang,
        0);
    EXPECT_EQ(roads.junction().held & coming_from(North), 0U);
    EXPECT_TRUE(roads.run_until_over(turning));
    EXPECT_EQ(roads.junction().bayed, 0U);
  }
}

TEST(Lights, V13TurnGreenAheadOfASiren) {
  for (const VehicleKind kind : {VehicleKind::Car, VehicleKind::FireEngine}) {
    Roads roads;
    roads.cross(kWide, kWide);
    const auto vehicle = roads.send(arm(West, 15), arm(East), kind);
    ASSERT_TRUE(roads.run_until(
        [&] { return roads.see(vehicle) && roads.see(vehicle)->pose.tile == arm(West, 4); }));
    EXPECT_EQ(roads.junction().signal.east_west, kind == VehicleKind::FireEngine);
  }
}

TEST(Lights, V13AreLetGoIfTheSirenStillCannotMove) {
  Roads roads;
  roads.cross(kStreet, kStreet).set_control(kCross, Control::Lights);
  roads.park(arm(West, 3), 250, arm(East));
  const auto engine = roads.send(arm(West, 6), arm(East), VehicleKind::FireEngine);
  roads.run(20);
  const auto car = roads.send(arm(North, 3), arm(South, 3));
  roads.run(35);
  EXPECT_TRUE(roads.junction().signal.east_west);
  EXPECT_LE(roads.see(car)->pose.tile.y, kCross.y);
  roads.run(80);
  EXPECT_TRUE(roads.ended.contains(car));
  EXPECT_GT(roads.see(engine)->car.stalled, 40);
}

TEST(LevelCrossing, NobodyEntersWhileItIsBarred) {
  Roads roads;
  roads.map.set(kCross, fresh(tiles::kRailNorthSouthOverRoad));
  roads.lay({0, 20}, {19, 20}).lay({21, 20}, {40, 20});
  const auto car = roads.send(arm(West, 3), arm(East));
  for (int tick = 0; tick < 80; ++tick) {
    bar_crossing(roads.traffic, kCross);
    roads.run(1);
  }
  EXPECT_EQ(roads.see(car)->pose.tile, kCross);
  EXPECT_EQ(roads.see(car)->car.speed, 0);
  EXPECT_TRUE(roads.run_until_over(car));
}

}  // namespace
}  // namespace borough::metro
