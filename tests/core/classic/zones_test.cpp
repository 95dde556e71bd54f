#include "core/classic/zones.hpp"

#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

using testing::ElementsAre;

// A powered zone whose trips arrive, with full demand on prime land.
class Lot : public testing::Test {
 protected:
  Lot() {
    light_everything(city);
    fill(city, {18, 16}, {20, 16}, kRoad);
    city.land.set({21, 16}, fresh(TileId{423}));
    city.demand.valves = kValveLimits;
    city.maps.land_value.at(kMiddle) = 250;
  }

  void zone(Zone type, int level) { place(city, kMiddle, zone_centre(type, level, 0)); }
  Site site() const { return *site_at(city.land, kMiddle); }
  const TileTraits& building() const { return traits(id_at(city, kMiddle)); }
  void grow() { weigh_prospects(city, kMiddle, site(), ZoneDice(0x8000)); }
  void shrink() { decline(city, kMiddle, site()); }

  std::function<bool()> becomes(Zone type, int from, int to) {
    return [=, this] {
      zone(type, from);
      scan(city);
      return building().level == to;
    };
  }

  City city = bare_city();
};

// C20.
TEST_F(Lot, TakesItsValueClassFromLandValueLessPollution) {
  std::vector<int> classes;
  city.maps.pollution.at(kMiddle) = 10;
  for (const int value : {39, 40, 89, 90, 159, 160}) {
    city.maps.land_value.at(kMiddle) = value;
    zone(Zone::Commercial, 3);
    shrink();
    classes.push_back(building().value_class);
  }
  EXPECT_THAT(classes, ElementsAre(0, 1, 1, 2, 2, 3));
  EXPECT_TRUE(happens(0.5, 400, [&] {
    zone(Zone::Industrial, 3);
    shrink();
    return building().value_class == 1;
  }));
}

// C21.
TEST_F(Lot, ScoresItsValvePlusALocalTerm) {
  city.demand.valves = {100, 200, 300};
  city.maps.commerce.at(kMiddle) = -8;
  EXPECT_EQ(zone_score(city, kMiddle, Zone::Residential), 3100);
  EXPECT_EQ(zone_score(city, kMiddle, Zone::Commercial), 192);
  EXPECT_EQ(zone_score(city, kMiddle, Zone::Industrial), 300);
  city.maps.pollution.at(kMiddle) = 255;
  EXPECT_EQ(zone_score(city, kMiddle, Zone::Residential), -2900);
}

TEST_F(Lot, GrowsAndDeclinesByItsScoreOnOneVisitInEight) {
  EXPECT_TRUE(happens((5000 + 6388) / 65536.0 / 8, 20'000, becomes(Zone::Residential, 2, 3)));
  EXPECT_TRUE(happens(0, 2000, becomes(Zone::Residential, 2, 1)));
  city.demand.valves[Zone::Residential] = -2000;
  city.maps.land_value.at(kMiddle) = 0;
  EXPECT_TRUE(happens((5000 + 6387) / 65536.0 / 8, 20'000, becomes(Zone::Residential, 2, 1)));
  EXPECT_TRUE(happens(0, 2000, becomes(Zone::Residential, 2, 3)));
}

TEST_F(Lot, OnlyDeclinesWithoutPower) {
  city.land.light(TileSet(kSmall));
  EXPECT_TRUE(happens(6887 / 65536.0 / 8, 20'000, becomes(Zone::Industrial, 2, 1)));
  EXPECT_TRUE(happens(0, 2000, becomes(Zone::Industrial, 2, 3)));
}

TEST_F(Lot, DeclinesAtOnceWhenATripFindsNoRoad) {
  city.land.set({18, 16}, fresh(tiles::kDirt));
  EXPECT_TRUE(happens(3.0 / 6, 2000, becomes(Zone::Industrial, 3, 2)));
}

TEST_F(Lot, OfShopsGrowsOnlyOnVisitsWithoutAFailedTrip) {
  city.land.set({21, 16}, fresh(tiles::kDirt));
  const double growth = (1500 + 6388) / 65536.0 / 8;
  EXPECT_TRUE(happens(growth * 2 / 6, 20'000, becomes(Zone::Commercial, 4, 5)));
}

// C22.
TEST_F(Lot, FillsWithHousesAndThenNeedsDensity) {
  zone(Zone::Residential, 0);
  for (int visit = 0; visit < 30; ++visit) grow();
  EXPECT_EQ(count_tiles(city, tiles::range(258, 260)), 8);
  city.maps.density.at(kMiddle) = 64;
  grow();
  EXPECT_EQ(building().level, 0);
  city.maps.density.at(kMiddle) = 65;
  std::vector<int> populations;
  for (int visit = 0; visit < 5; ++visit) {
    grow();
    populations.push_back(site().population);
  }
  EXPECT_THAT(populations, ElementsAre(16, 24, 32, 40, 40));
}

TEST_F(Lot, PutsItsFirstHouseBesideTheRoad) {
  zone(Zone::Residential, 0);
  while (site().population == 0) grow();
  EXPECT_TRUE(tiles::kHouses.contains(id_at(city, {17, 16})));
}

TEST_F(Lot, OfHomesDoesNotGrowInFoulAir) {
  zone(Zone::Residential, 1);
  city.maps.pollution.at(kMiddle) = 129;
  grow();
  EXPECT_EQ(building().level, 1);
  city.maps.pollution.at(kMiddle) = 128;
  grow();
  EXPECT_EQ(building().level, 2);
}

TEST_F(Lot, OfShopsStopsOneLevelAboveWhatTheLandBears) {
  city.maps.land_value.at(kMiddle) = 95;
  zone(Zone::Commercial, 0);
  for (int visit = 0; visit < 6; ++visit) grow();
  EXPECT_EQ(building().level, 3);
}

TEST_F(Lot, IsRebuiltOverRubbleButNotOverFire) {
  zone(Zone::Industrial, 1);
  city.land.set({15, 17}, fresh(tiles::kFire.first));
  grow();
  EXPECT_EQ(building().level, 1);
  city.land.set({15, 17}, fresh(tiles::kRubble.first));
  grow();
  EXPECT_EQ(id_at(city, {15, 17}), id_at(city, kMiddle) + 2);
  EXPECT_TRUE(city.land.at(kMiddle).has(kCentre | kPowered | kBulldozable));
}

// C23, C41.
TEST_F(Lot, DeclinesThroughEightHousesToNone) {
  zone(Zone::Residential, 2);
  shrink();
  shrink();
  EXPECT_EQ(count_tiles(city, tiles::range(252, 254)), 8);
  shrink();
  shrink();
  EXPECT_EQ(id_at(city, {15, 15}), TileId{240});
  EXPECT_EQ(id_at(city, {15, 16}), TileId{243});
  for (int visit = 0; visit < 10; ++visit) shrink();
  EXPECT_EQ(site().population, 0);
  EXPECT_EQ(city.maps.growth.at(kMiddle), -2 * 32 - 8 * 4);
}

// C10, C24.
TEST_F(Lot, BecomesAHospitalThenAChurchWhileTheyAreShort) {
  city.census.population[Zone::Residential] = 256;
  review_hospitals_and_churches(city);
  for (const TileId founded : {tiles::kHospital, tiles::kChurch, tiles::kEmptyResidential}) {
    zone(Zone::Residential, 0);
    found_hospital_or_church(city, kMiddle);
    EXPECT_EQ(id_at(city, kMiddle), founded);
  }
  EXPECT_TRUE(happens(0.25, 2000, [&] {
    city.hospitals = Supply::Shortage;
    zone(Zone::Residential, 0);
    grow();
    return id_at(city, kMiddle) == tiles::kHospital;
  }));
}

TEST_F(Lot, LosesItsChurchWhileThereAreTooMany) {
  city.census.buildings[Building::Church] = 1;
  review_hospitals_and_churches(city);
  EXPECT_TRUE(happens(1.0 / 21, 5000, [&] {
    place(city, kMiddle, tiles::kChurch);
    scan(city);
    return id_at(city, kMiddle) == tiles::kEmptyResidential;
  }));
}

// C25, D11.
TEST_F(Lot, SmokesAgainAfterAnOutage) {
  struct Chimney {
    std::uint16_t centre, part, smoke;
  };
  for (const auto [centre, part, smoke] : {Chimney{625, 621, 852},
                                           {643, 641, 884},
                                           {652, 649, 892},
                                           {679, 676, 900},
                                           {688, 686, 908}}) {
    place(city, kMiddle, TileId{centre});
    // Radiation keeps it from being rebuilt.
    city.land.set({17, 17}, fresh(tiles::kRadiation.first));
    const TilePos chimney = kMiddle + traits(TileId{part}).from_centre();
    for (const bool powered : {true, false, true}) {
      powered ? light_everything(city) : city.land.light(TileSet(kSmall));
      scan(city);
      EXPECT_EQ(id_at(city, chimney), TileId{powered ? smoke : part});
    }
  }
}

// C26.
TEST(SpecialBuildings, AreRepairedOnTheirPeriodExceptOverRubble) {
  for (const auto& [building, period] : {std::pair{tiles::kPoliceStation, 8},
                                         {tiles::kSeaport, 16},
                                         {tiles::kHospital, 16},
                                         {tiles::kAirport, 8}}) {
    City city = bare_city();
    place(city, kMiddle, building);
    city.land.set({15, 15}, fresh(kRoad));
    city.land.set({15, 16}, fresh(tiles::kRubble.first));
    while (id_at(city, {15, 15}) == kRoad) run_steps(city, kPhases);
    EXPECT_EQ(city.time.clock, period);
    EXPECT_EQ(id_at(city, {15, 15}), part_of(building, {-1, -1}));
    EXPECT_EQ(id_at(city, {15, 16}), tiles::kRubble.first);
  }
}

TEST(SpecialBuildings, CoalPlantsSmoke) {
  City city = bare_city();
  place(city, kMiddle, tiles::kCoalPlant);
  scan(city);
  EXPECT_EQ(id_at(city, {17, 15}), TileId{916});
  EXPECT_EQ(id_at(city, {18, 16}), TileId{928});
  EXPECT_THAT(city.plants, ElementsAre(kMiddle));
}

TEST(SpecialBuildings, APoweredStadiumIsFullEightTicksInThirtyTwo) {
  City city = bare_city();
  place(city, {16, 17}, tiles::kStadium);
  light_everything(city);
  std::vector<std::int64_t> full;
  for (city.time.clock = 1; city.time.clock < 60; ++city.time.clock) {
    scan(city);
    if (id_at(city, {17, 17}) == TileId{932}) full.push_back(city.time.clock);
  }
  EXPECT_THAT(full, ElementsAre(31, 32, 33, 34, 35, 36, 37, 38));
}

TEST(SpecialBuildings, APoweredAirportTurnsItsRadarAndLaunchesAircraft) {
  City city = bare_city();
  place(city, kMiddle, tiles::kAirport);
  const auto launches = [&](auto Movers::* aircraft) {
    return [&city, aircraft] {
      city.movers = {};
      scan(city);
      city.land.animate();
      return (city.movers.*aircraft).has_value();
    };
  };
  light_everything(city);
  EXPECT_TRUE(happens(1.0 / 6, 3000, launches(&Movers::plane)));
  EXPECT_TRUE(happens(5.0 / 6 / 13, 3000, launches(&Movers::helicopter)));
  EXPECT_EQ(id_at(city, {17, 15}), TileId{832});
  city.land.light(TileSet(kSmall));
  EXPECT_TRUE(happens(0, 100, launches(&Movers::plane)));
  EXPECT_EQ(id_at(city, {17, 15}), tiles::kRadarPart);
}

TEST(SpecialBuildings, NuclearPlantsMeltDownOnlyWithDisastersOn) {
  City city = bare_city();
  city.settings.level = 2;
  place(city, kMiddle, tiles::kNuclearPlant);
  const Site plant = *site_at(city.land, kMiddle);
  city.time.clock = 1;
  const auto melts = [&] {
    city.plants.clear();
    visit_building(city, kMiddle, plant);
    return city.plants.empty();
  };
  EXPECT_TRUE(happens(0, 200'000, melts));
  city.settings.disasters = true;
  EXPECT_TRUE(happens(1.0 / 10'001, 600'000, melts));
}

}  // namespace
}  // namespace borough::classic
