#include "core/classic/smoothing.hpp"
#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

using testing::ElementsAre;

bool supply(City& city, const std::vector<TilePos>& plants, int capacity) {
  return city.power.supply(city.land, plants, capacity);
}

int count_lit(const City& city) {
  int lit = 0;
  city.land.lit().for_each([&](TilePos) { ++lit; });
  return lit;
}

// C31.
TEST(Power, CostsAUnitATileAndStopsWhenTheyRunOut) {
  City city = bare_city();
  fill(city, {0, 5}, {9, 5}, kWire);
  EXPECT_TRUE(supply(city, {{0, 5}}, 10));
  EXPECT_EQ(count_lit(city), 10);
  EXPECT_FALSE(supply(city, {{0, 5}}, 9));
  EXPECT_FALSE(city.land.lit().contains({9, 5}));
}

TEST(Power, TakesTheSecondWayAtAForkAndPaysToComeBack) {
  City city = bare_city();
  fill(city, {16, 14}, {16, 18}, kWire);
  fill(city, {17, 16}, {18, 16}, kWire);
  supply(city, {kMiddle}, 5);
  EXPECT_TRUE(city.land.lit().contains({18, 16}));
  EXPECT_TRUE(city.land.lit().contains({16, 17}));
  EXPECT_EQ(count_lit(city), 4);
  EXPECT_FALSE(supply(city, {kMiddle}, 8));
  EXPECT_TRUE(supply(city, {kMiddle}, 9));
}

TEST(Power, IsPooledBetweenGridsAndGivenToTheLastPlantFirst) {
  City city = bare_city({512, 32});
  place(city, {1, 1}, tiles::kCoalPlant);
  place(city, {1, 10}, tiles::kCoalPlant);
  fill(city, {4, 1}, {511, 1}, kWire);
  fill(city, {4, 10}, {511, 10}, kWire);
  fill(city, {511, 11}, {511, 11}, kWire);
  fill(city, {0, 14}, {511, 14}, kWire);
  fill(city, {511, 12}, {511, 13}, kWire);
  run_steps(city, 5 * kPhases);
  EXPECT_TRUE(city.land.lit().contains({0, 14}));
  EXPECT_FALSE(city.land.lit().contains({511, 1}));
  EXPECT_THAT(take_subjects(city), testing::Contains("power_shortage"));
}

// D4.
TEST(Power, FlowsFromAPlantOnTheVeryLastTile) {
  City city = bare_city({200, 200});
  fill(city, {130, 199}, {199, 199}, kWire);
  place(city, {199, 199}, tiles::kNuclearPlant);
  run_steps(city, 5 * kPhases);
  EXPECT_TRUE(city.land.lit().contains({130, 199}));
}

// C32.
TEST(Power, ReachesABuildingInTheCycleAfterTheWalk) {
  City city = bare_city();
  place(city, {2, 2}, tiles::kCoalPlant);
  place(city, {6, 2}, tiles::kPoliceStation);
  run_steps(city, 5 * kPhases);
  EXPECT_TRUE(city.land.lit().contains({6, 2}));
  EXPECT_FALSE(city.land.at({6, 2}).has(kPowered));
  EXPECT_EQ(city.census.powered, 1);
  run_steps(city, kPhases);
  EXPECT_TRUE(city.land.at({6, 2}).has(kPowered));
  EXPECT_EQ(city.census.powered, 2);
}

// C33.
TEST(Grids, RoundUpAndBlurAmplifiesWhereSpreadDoesNot) {
  EXPECT_EQ(Maps(kDefaultSize).police.size(), (Size{15, 13}));
  EXPECT_EQ(Maps({33, 35}).density.size(), (Size{17, 18}));

  Grid<std::uint8_t> blurred({3, 3});
  std::ranges::fill(blurred.cells(), 100);
  Grid<std::uint8_t> spreading = blurred;
  blur(blurred, 1);
  spread(spreading, 1);
  EXPECT_THAT(blurred.cells(), ElementsAre(75, 100, 75, 100, 125, 100, 75, 100, 75));
  EXPECT_THAT(spreading.cells(), ElementsAre(75, 87, 75, 87, 100, 87, 75, 87, 75));
}

// C34. Three blurs take 254 to 63, then 78 among 31s, then 50.
TEST(Density, IsTwiceTheBlurredCrowdingAndWraps) {
  City city = bare_city();
  place(city, kMiddle, zone_centre(Zone::Commercial, 5, 0));
  rebuild_density(city.maps, city.land);
  EXPECT_EQ(city.maps.density.at(kMiddle), 100);

  fill(city, {0, 0}, {31, 31}, zone_centre(Zone::Industrial, 2, 0));
  rebuild_density(city.maps, city.land);
  EXPECT_EQ(city.maps.density.at(kMiddle), 250 * 2 - 256);
}

// C35.
TEST(CityCentre, MovesToTheMeanOfAllCentresAfterSettingCommerce) {
  City city = bare_city(kDefaultSize);
  place(city, {8, 8}, tiles::kChurch);
  place(city, {25, 8}, tiles::kFireStation);
  rebuild_density(city.maps, city.land);
  EXPECT_EQ(city.maps.centre, (TilePos{16, 8}));
  EXPECT_EQ(city.maps.commerce.at({56, 48}), 64 - 4 * 3);
  rebuild_density(city.maps, city.land);
  EXPECT_EQ(city.maps.commerce.at({16, 8}), 64);
  EXPECT_EQ(city.maps.commerce.at({119, 99}), -64);
}

// C36.
TEST(LandValue, ReadsThePreviousTerrainAndPollution) {
  City city = bare_city();
  city.land.set({20, 16}, fresh(kWire));
  city.land.set({16, 16}, fresh(kWire));
  city.maps.terrain.at({20, 16}) = 30;
  city.maps.pollution.at({20, 16}) = 7;
  city.maps.crime.at({20, 16}) = 191;
  city.maps.pollution.at({16, 16}) = 200;
  rebuild_land_value_and_pollution(city.maps, city.land, city.random);
  EXPECT_EQ(city.maps.land_value.at({20, 16}), 4 * 32 + 30 - 7 - 20);
  EXPECT_EQ(city.maps.land_value.at({16, 16}), 1);
  EXPECT_EQ(city.maps.land_value.at({18, 16}), 0);
  EXPECT_EQ(city.maps.averages.land_value, 66);
}

// C37. Two blurs take 100 to 25, then 31.
TEST(Pollution, SumsItsSourcesAndFindsItsPeak) {
  City city = bare_city({33, 33});
  city.land.set({9, 11}, fresh(tiles::kSeaport));
  city.land.set({32, 32}, fresh(tiles::kLightTraffic + 2));
  rebuild_land_value_and_pollution(city.maps, city.land, city.random);
  EXPECT_EQ(city.maps.pollution.at({8, 10}), 31);
  EXPECT_EQ(city.maps.pollution.at({32, 32}), 9);
  EXPECT_EQ(city.maps.pollution_peak, (TilePos{8, 10}));

  city.land.set({20, 20}, fresh(tiles::kSeaport));
  EXPECT_TRUE(happens(0.25, 1000, [&] {
    rebuild_land_value_and_pollution(city.maps, city.land, city.random);
    return city.maps.pollution_peak == TilePos{20, 20};
  }));
}

// C38.
TEST(Terrain, WrapsInDeepForest) {
  City city = bare_city();
  fill(city, {0, 0}, {23, 23}, tiles::kForest);
  rebuild_land_value_and_pollution(city.maps, city.land, city.random);
  EXPECT_EQ(city.maps.terrain.at({8, 8}), 112);
  EXPECT_EQ(city.maps.terrain.at({24, 8}), 30);
}

// C39.
TEST(Stations, WorkFromTheirAccessTileAndAreHalvedWithoutPowerOrRoad) {
  City city = bare_city();
  place(city, kMiddle, tiles::kFireStation);
  scan(city);
  EXPECT_EQ(city.maps.fire_stations.at(kMiddle), 250);

  light_everything(city);
  city.land.set({14, 16}, fresh(kRoad));
  city.budget.effects[Service::Fire] = 800;
  scan(city);
  EXPECT_EQ(city.maps.fire_stations.at(kMiddle), 0);
  EXPECT_EQ(city.maps.fire_stations.at({14, 16}), 800);
  rebuild_fire_coverage(city.maps);
  EXPECT_EQ(city.maps.fire.at({14, 16}), 175);
}

// C40.
TEST(Crime, RisesWithDensityAndFallsWithLandValueAndPolice) {
  Maps maps(kSmall);
  maps.land_value.at({0, 0}) = 28;
  maps.density.at({0, 0}) = 30;
  maps.land_value.at({2, 0}) = 1;
  maps.density.at({2, 0}) = 254;
  maps.land_value.at({4, 0}) = 250;
  maps.density.at({6, 0}) = 200;
  rebuild_police_and_crime(maps);
  const auto crime = [&] {
    return std::array{maps.crime.at({0, 0}), maps.crime.at({2, 0}), maps.crime.at({4, 0}),
                      maps.crime.at({6, 0})};
  };
  EXPECT_THAT(crime(), ElementsAre(130, 250, 0, 0));
  EXPECT_EQ(maps.averages.crime, 380 / 3);

  maps.police_stations.at({0, 0}) = 1000;
  rebuild_police_and_crime(maps);
  EXPECT_THAT(crime(), ElementsAre(0, 300 - maps.police.at({0, 0}), 0, 0));
}

// C42.
TEST(GrowthRate, FadesEveryFifthCycle) {
  City city = bare_city();
  std::ranges::copy(std::array{900, 200, -3, -201}, city.maps.growth.cells().begin());
  run_steps(city, 9 * kPhases);
  EXPECT_THAT(city.maps.growth.cells().first(5), ElementsAre(200, 199, -2, -200, 0));
}

}  // namespace
}  // namespace borough::classic
