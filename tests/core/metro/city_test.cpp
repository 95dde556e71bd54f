#include <algorithm>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/classic/scan.hpp"
#include "core/metro/hosting/inspection.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "tests/core/metro/towns.hpp"

namespace borough::metro {
namespace {

int count_vehicles(const Traffic& traffic, VehicleKind kind, bool parked = false) {
  int count = 0;
  for_each_car(traffic, [&](LinkId, int, const Car& car) {
    count += traffic.trips[car.trip].kind == kind && (car.parked || !parked) ? 1 : 0;
  });
  return count;
}

TEST(StreetTools, V1UpgradeARoadInPlaceAtThePriceOfItsClass) {
  const Town town;
  EXPECT_EQ(town.build("road", {0, 5}, {9, 5}), 100);
  EXPECT_EQ(town.build("avenue", {5, 5}, {14, 5}), 350);
  EXPECT_EQ(street_at(town.city->streets, {4, 5}).road, RoadClass::Street);
  EXPECT_EQ(street_at(town.city->streets, {5, 5}).road, RoadClass::Avenue);
  EXPECT_EQ(town.try_to("avenue", {5, 5}, {14, 5}).error().cause, RefusalCause::NothingToDo);

  EXPECT_THAT(town.try_to("bulldoze", {14, 5}, {14, 5}).value().streets,
              testing::ElementsAre(StreetEdit{{14, 5}, Street{RoadClass::Avenue}.byte(), 0}));
  EXPECT_EQ(street_at(town.city->streets, {14, 5}), Street{});
}

TEST(StreetTools, V1ANarrowerRoadDrawnAcrossLeavesTheWiderAsItWas) {
  const Town town;
  town.build("avenue", {0, 5}, {20, 5});
  EXPECT_EQ(town.build("road", {10, 0}, {10, 10}), 100);
  EXPECT_EQ(inspect_tile(*town.city, {10, 5}).title, "Side-street stop");
  EXPECT_EQ(town.build("road", {0, 5}, {20, 5}), 210);
  EXPECT_EQ(inspect_tile(*town.city, {10, 5}).title, "All-way stop");
}

TEST(StreetTools, V1WiderRoadsCostMoreToKeep) {
  const auto upkeep_of = [](const std::string& tool) {
    const Town town;
    town.build(tool, {0, 5}, {19, 5});
    for (int frame = 0; frame < kTicksPerCycle; ++frame) run_frame(*town.city);
    return town.city->base.census.roads;
  };
  EXPECT_EQ(upkeep_of("dirt_road"), 10);
  EXPECT_EQ(upkeep_of("road"), 20);
  EXPECT_EQ(upkeep_of("boulevard"), 70);
}

TEST(StreetTools, V10AJunctionOffersTheOtherControlsAndTakesOne) {
  const Town town;
  town.build("road", {0, 5}, {20, 5});
  town.build("road", {10, 0}, {10, 10});
  EXPECT_THAT(inspect_tile(*town.city, {10, 5}).tools,
              testing::ElementsAre("lights", "side_street_stop"));
  EXPECT_THAT(inspect_tile(*town.city, {10, 5}).readings,
              testing::Not(testing::Contains(testing::Field(&Reading::label, "Traffic"))));
  EXPECT_EQ(town.build("lights", {10, 5}), 100);
  EXPECT_EQ(inspect_tile(*town.city, {10, 5}).title, "Traffic lights");
  EXPECT_THAT(inspect_tile(*town.city, {10, 5}).tools,
              testing::ElementsAre("all_way_stop", "side_street_stop", "usual_control"));
  EXPECT_EQ(town.try_to("lights", {3, 5}, {3, 5}).error().cause, RefusalCause::Blocked);
  EXPECT_EQ(town.try_to("bus_stop", {10, 5}, {10, 5}).error().cause, RefusalCause::Blocked);
  EXPECT_EQ(town.try_to("bus_stop", {3, 8}, {3, 8}).error().cause, RefusalCause::Blocked);
}

TEST(Dispatch, M2OneEngineComesFromTheStationNearestByTimeAndPutsTheFireOut) {
  const Town town;
  town.build("road", {0, 16}, {63, 16});
  town.build("fire", {50, 14});
  // Nearer as the crow flies, but at the end of a long dirt road.
  town.build("dirt_road", {0, 15}, {0, 4});
  town.build("dirt_road", {1, 4}, {32, 4});
  town.build("fire", {30, 6});
  for (const int x : {30, 31}) town.city->base.land.set({x, 18}, fresh(tiles::kFire.first));

  const Traffic& roads = town.city->roads;
  ASSERT_TRUE(town.run_traffic_until(
      [&] { return count_vehicles(roads, VehicleKind::FireEngine, true) > 0; }));
  ASSERT_EQ(town.city->dispatch.incidents.size(), 1U);
  EXPECT_EQ(town.city->dispatch.incidents[0].station, (TilePos{50, 14}));
  EXPECT_TRUE(tiles::kFire.contains(town.city->base.land.at({31, 18}).id));
  ASSERT_TRUE(town.run_traffic_until([&] { return town.city->dispatch.incidents.empty(); }));
  EXPECT_TRUE(tiles::kRubble.contains(town.city->base.land.at({31, 18}).id));
  EXPECT_EQ(roads.totals.departed, 1);
}

TEST(Dispatch, M2CrimesCallPoliceCarsAndIllnessAmbulances) {
  const Town town;
  town.lay_out_street(true);
  town.build("road", {63, 16}, {63, 2});
  town.build("police", {61, 4});
  town.build("clinic", {61, 8});
  town.city->base.maps.crime.at({20, 14}) = 100;
  report(*town.city, Emergency::Crime, {20, 14});
  report(*town.city, Emergency::Illness, {26, 14});
  for (const VehicleKind kind : {VehicleKind::Ambulance, VehicleKind::PoliceCar})
    EXPECT_TRUE(town.run_traffic_until([&] { return count_vehicles(town.city->roads, kind) > 0; }));
  ASSERT_TRUE(town.run_traffic_until([&] { return town.city->dispatch.answered == 2; }));
  EXPECT_GT(town.city->base.maps.crime.at({20, 14}), 100);
  town.run_traffic(30);
  EXPECT_LT(town.city->base.maps.crime.at({20, 14}), 100);
}

TEST(Dispatch, M2PollutionMakesMoreIllness) {
  const auto cases_with = [](std::uint8_t pollution) {
    const Town town;
    town.city->base.maps.pollution.at({5, 5}) = pollution;
    int cases = 0;
    for (int turn = 0; turn < 30'000; ++turn) {
      risk_emergencies(*town.city, {5, 5}, true);
      cases += static_cast<int>(std::exchange(town.city->dispatch.incidents, {}).size());
    }
    return cases;
  };
  EXPECT_GT(cases_with(200), 4 * cases_with(0));
}

TEST(Transit, M5BusesRunFromADepotAndTakeCarsOffTheRoad) {
  const Town by_car;
  const Town by_bus;
  by_car.lay_out_street(false, "road", 1);
  by_bus.lay_out_street(false, "road", 1);
  for (int x = 10; x < 64; x += 8) by_bus.build("bus_stop", {x, 16});
  EXPECT_EQ(line_at(*by_bus.city, {10, 16}), std::nullopt);
  by_bus.build("bus_depot", {2, 16});
  by_bus.run_traffic(2000);
  by_car.run_traffic(2000);
  EXPECT_GT(by_bus.city->transit.buses.carried, 50);
  EXPECT_EQ(by_bus.city->transit.buses.let_down, 0);
  EXPECT_LT(by_bus.city->roads.totals.departed, by_car.city->roads.totals.departed / 2);
}

TEST(Transit, M5AndM7TrainsServeADistrictThatHasOnlyRail) {
  const Town town;
  town.lay_out_street(false, "rail");
  classic::count_everything(town.city->base);
  town.run_traffic(2000);
  EXPECT_GT(town.city->transit.trains.carried, 100);
  EXPECT_EQ(town.city->transit.trains.let_down, 0);
}

TEST(Errands, V2AndV14FactoriesSendTrucksToShopsAndRefuseTrucksToHomes) {
  const Town town;
  town.lay_out_street(true);
  for (int x = 2; x < 60; x += 3) town.grow({x, 18}, Zone::Industrial);
  for (const VehicleKind kind : {VehicleKind::Truck, VehicleKind::RefuseTruck})
    EXPECT_TRUE(
        town.run_traffic_until([&] { return count_vehicles(town.city->roads, kind, true) > 0; }));
}

TEST(Errands, M6MeasuredFlowIsTheTrafficMap) {
  const Town town;
  town.lay_out_street(false);
  town.build("road", {0, 26}, {63, 26});
  town.run_traffic(1000);
  EXPECT_GT(town.city->base.maps.traffic.at({31, 16}), 40);
  EXPECT_EQ(town.city->base.maps.traffic.at({31, 26}), 0);
}

}  // namespace
}  // namespace borough::metro
