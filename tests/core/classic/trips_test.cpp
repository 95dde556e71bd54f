#include "core/classic/movers/aircraft.hpp"
#include "core/classic/traffic.hpp"
#include "core/classic/zones.hpp"
#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

using testing::ElementsAre;

constexpr TileId kFullHomes{292};
constexpr TileId kShopPart{430};

TilePos access_tile(const City& city, TilePos centre) {
  return city.land.routes().pos_of(city.land.routes().access_of(centre));
}

bool arrives(City& city, TilePos start, Zone from) {
  const Routes& routes = city.land.routes();
  return routes.arrives({city.random.bits(), routes.place_of(start), from});
}

// Homes that always travel, at the west end of a street with a shop beside its last tile.
City street_of(int moves, TileId paving = kRoad) {
  City city = bare_city({48, 32});
  place(city, {2, 10}, kFullHomes);
  fill(city, {4, 10}, {4 + moves, 10}, paving);
  city.land.set({4 + moves, 11}, fresh(kShopPart));
  return city;
}

// C15.
TEST(Trips, AreMadeInProportionToPopulation) {
  Random random;
  const auto travels = [&](Zone zone, std::uint8_t population) {
    return [&random, site = Site{.zone = zone, .population = population}] {
      return ZoneDice(random.bits()).travels(site);
    };
  };
  EXPECT_TRUE(happens(16.0 / 36, 20'000, travels(Zone::Residential, 16)));
  EXPECT_TRUE(happens(1, 1000, travels(Zone::Residential, 40)));
  EXPECT_TRUE(happens(5.0 / 6, 20'000, travels(Zone::Commercial, 5)));
  EXPECT_TRUE(happens(0, 1000, travels(Zone::Industrial, 0)));
}

// C16.
TEST(Trips, StartOnTheFirstDrivableTileClockwiseFromTheNorthWest) {
  City city = bare_city();
  fill(city, {14, 14}, {14, 14}, kRoad);
  EXPECT_EQ(city.land.routes().access_of(kMiddle), Routes::kNowhere);
  for (const Offset offset : {Offset{-2, -1},
                              {-2, 0},
                              {-2, 1},
                              {-1, 2},
                              {0, 2},
                              {1, 2},
                              {2, 1},
                              {2, 0},
                              {2, -1},
                              {1, -2},
                              {0, -2},
                              {-1, -2}}) {
    city.land.set(kMiddle + offset, fresh(offset.dx < 0 ? kRail : kRoad));
    EXPECT_EQ(access_tile(city, kMiddle), kMiddle + offset);
  }
}

// C17.
TEST(Trips, ArriveWithinThirtyMovesButNotOnTheAccessTile) {
  for (const int moves : {0, 1, 2, 29, 30, 31}) {
    City city = street_of(moves);
    EXPECT_EQ(arrives(city, {4, 10}, Zone::Residential), moves >= 1 && moves <= 30) << moves;
  }
}

TEST(Trips, EndBesideTheDestinationsOfTheirKind) {
  const auto enders = [](std::uint16_t number) {
    City city = street_of(5);
    city.land.set({9, 11}, {TileId{number}});
    return std::array{arrives(city, {4, 10}, Zone::Residential),
                      arrives(city, {4, 10}, Zone::Commercial),
                      arrives(city, {4, 10}, Zone::Industrial)};
  };
  EXPECT_THAT(enders(248), ElementsAre(false, false, false));
  EXPECT_THAT(enders(249), ElementsAre(false, true, true));
  EXPECT_THAT(enders(423), ElementsAre(true, true, true));
  EXPECT_THAT(enders(424), ElementsAre(true, true, false));
  EXPECT_THAT(enders(699), ElementsAre(true, false, false));
  EXPECT_THAT(enders(817), ElementsAre(false, false, false));
}

// Going round from north, south or west reaches the spur before the way on.
TEST(Trips, FailAtADeadEndWhichTheyChooseByGoingRoundClockwise) {
  City city = street_of(10);
  city.land.set({8, 9}, fresh(kRoad));
  EXPECT_TRUE(happens(0.25, 4000, [&] { return arrives(city, {4, 10}, Zone::Residential); }));
}

// C18.
TEST(Trips, LayTrafficAfterEverySecondMove) {
  City city = street_of(7);
  scan(city);
  std::vector<int> blocks;
  for (int x = 4; x < 14; x += 2) blocks.push_back(city.maps.traffic.at({x, 10}));
  EXPECT_THAT(blocks, ElementsAre(0, 50, 50, 50, 0));
}

TEST(Trips, LayNoTrafficOnRailOrWhenTheyFail) {
  for (City city : {street_of(8, kRail), street_of(31)}) {
    scan(city);
    EXPECT_THAT(city.maps.traffic.cells(), testing::Each(0));
  }
}

TEST(Trips, JamOneTimeInSixAndOtherwiseWrapTheByte) {
  City city = street_of(2);
  launch_helicopter(city, kMiddle);
  EXPECT_TRUE(happens(1.0 / 6, 3000, [&] {
    place(city, {2, 10}, kFullHomes);
    city.maps.traffic.at({6, 10}) = 230;
    city.movers.helicopter->goal = {};
    scan(city);
    const bool jammed = city.movers.helicopter->goal == middle_of({6, 10});
    EXPECT_EQ(city.maps.traffic.at({6, 10}), jammed ? 240 : 24);
    return jammed;
  }));
}

TEST(Trips, AllArriveWhenThereAreMoreThanAreDrivenAtOnce) {
  City city = bare_city({64, 512});
  light_everything(city);
  int zones = 0;
  for (int x = 1; x < 56; x += 8) {
    for (int y = 1; y < 510; y += 4, ++zones) {
      place(city, {x, y}, kFullHomes);
      fill(city, {x + 2, y}, {x + 4, y}, kRoad);
      city.land.set({x + 5, y}, fresh(kShopPart));
    }
  }
  scan(city);
  EXPECT_EQ(std::ranges::count(city.maps.traffic.cells(), 50), zones);
}

// C19.
TEST(Traffic, FadesFasterWhenHeavy) {
  FineLayer traffic({2, 10});
  std::ranges::copy(std::array<std::uint8_t, 5>{255, 201, 200, 25, 24}, traffic.cells().begin());
  fade_traffic(traffic);
  EXPECT_THAT(traffic.cells(), ElementsAre(221, 167, 176, 1, 0));
}

// C29.
TEST(Traffic, IsShownOnRoadsInThreeGrades) {
  City city = bare_city({33, 75});
  const Tile crossing = fresh(tiles::kRoadEastWestUnderWire);
  for (const TilePos pos : {TilePos{0, 0}, {7, 31}, {7, 32}, {32, 74}}) {
    city.land.set(pos, crossing);
    for (const auto& [traffic, number] : {std::pair{64, 93}, {192, 157}, {191, 93}, {63, 77}}) {
      city.maps.traffic.at(pos) = traffic;
      scan(city);
      EXPECT_EQ(city.land.at(pos),
                (Tile{static_cast<TileId>(number), crossing.flags}.with(kAnimated, traffic > 63)));
    }
  }
}

TEST(Traffic, ShowsInTheSameCycleOnlyAheadOfTheScan) {
  const auto shows_at_once = [](Side side) {
    City city = bare_city();
    place(city, kMiddle, kFullHomes);
    for (int distance = 2; distance <= 4; ++distance)
      city.land.set(kMiddle + toward(side) * distance, fresh(kRoad));
    city.land.set(kMiddle + toward(side) * 5, fresh(kShopPart));
    const TilePos saved = kMiddle + toward(side) * 4;
    city.maps.traffic.at(saved) = 20;
    scan(city);
    EXPECT_EQ(city.maps.traffic.at(saved), 70);
    return id_at(city, saved) != kRoad;
  };
  EXPECT_FALSE(shows_at_once(Side::North));
  EXPECT_TRUE(shows_at_once(Side::East));
  EXPECT_TRUE(shows_at_once(Side::South));
  EXPECT_FALSE(shows_at_once(Side::West));
}

TEST(Trips, UseARoadThatBurnsLaterInTheSameScan) {
  for (std::uint64_t seed = 0;; ++seed) {
    City city = street_of(6);
    city.random = Random(seed);
    city.land.set({7, 9}, fresh(tiles::kFire.first));
    scan(city);
    ASSERT_EQ(city.maps.traffic.at({10, 10}), 50);
    if (!tiles::kRoads.contains(id_at(city, {7, 10}))) break;
  }
}

// C27, C30.
TEST(Wear, DestroysRoadAndRailOnlyWhenUnderfunded) {
  const auto lost = [](int effect, TileId paving) {
    City city = bare_city({128, 128});
    city.budget.effects[Service::Roads] = effect;
    fill(city, {0, 0}, {127, 127}, paving);
    scan(city, 16);
    return std::pair{count_tiles(city, tiles::kRubble),
                     count_tiles(city, {tiles::kWater, tiles::kWater})};
  };
  // 16,384 x (1 - (1 - (31 - effect) / 16,384) ^ 16)
  EXPECT_NEAR(lost(0, kRoad).first, 489, 90);
  EXPECT_NEAR(lost(23, kRail).first, 127, 45);
  EXPECT_NEAR(lost(0, tiles::kBridgeEastWest).second, 489, 90);
  EXPECT_NEAR(lost(0, tiles::kSunkenRailEastWest).second, 489, 90);
  EXPECT_EQ(lost(30, kRoad).first, 0);
  EXPECT_EQ(lost(0, tiles::kRoadEastWestUnderWire).first, 0);
}

TEST(Wear, CountsABridgeThatWearsAwayAsOne) {
  City city = bare_city({64, 64});
  city.budget.effects[Service::Roads] = 0;
  fill(city, {0, 0}, {63, 63}, tiles::kBridgeEastWest);
  scan(city);
  const int left = count_tiles(city, tiles::kRoads);
  ASSERT_LT(left, 64 * 64);
  EXPECT_EQ(city.census.roads, 5 * left + (64 * 64 - left));
}

// A bridge across the middle of a lake, with a channel beside the middle tile.
City bridge_over_channel(TileId piece) {
  City city = bare_city({64, 32});
  const bool east_west = piece == tiles::kBridgeEastWest;
  const Offset along = east_west ? Offset{3, 0} : Offset{0, 3};
  fill(city, {10, 10}, {22, 22}, tiles::kWater);
  fill(city, kMiddle - along, kMiddle + along, piece);
  city.land.set(kMiddle + toward(east_west ? Side::North : Side::East), fresh(tiles::kChannel));
  return city;
}

// C28.
TEST(Drawbridge, OpensForAShipAndClosesAfterItAsItWas) {
  for (const TileId piece : {tiles::kBridgeEastWest, tiles::kBridgeNorthSouth}) {
    City city = bridge_over_channel(piece);
    const TileMap closed = city.land.map();
    city.movers.ship = Ship{city.movers.new_body(middle_of({34, 16}))};
    scan(city);
    const TileId span = id_at(city, kMiddle);
    EXPECT_EQ(traits(span).kind, TileKind::OpenSpan);
    EXPECT_EQ(traits(span).road, traits(piece).road);
    EXPECT_EQ(count_tiles(city, tiles::kRaisedLeavesEastWest) +
                  count_tiles(city, tiles::kRaisedLeavesNorthSouth),
              4);
    // The three tiles already passed, the span itself and the far end.
    EXPECT_EQ(city.census.roads, 5 * 5);

    city.movers.ship->at = middle_of({37, 16});
    city.maps.traffic.at(kMiddle) = 200;
    scan(city, 50);
    EXPECT_EQ(id_at(city, kMiddle), span);
    EXPECT_EQ(city.census.roads, 3 * 5);

    city.movers.ship->at = middle_of({38, 16});
    city.maps.traffic.clear();
    while (id_at(city, kMiddle) == span) scan(city);
    EXPECT_EQ(city.land.map(), closed);
  }
}

// It opens one visit in eight and closes one in four.
TEST(Drawbridge, StandsOpenAThirdOfTheTimeWithNoShip) {
  City city = bridge_over_channel(tiles::kBridgeEastWest);
  EXPECT_TRUE(happens(1.0 / 3, 1000, [&] {
    scan(city, 10);
    return id_at(city, kMiddle) == tiles::kOpenSpanEastWest;
  }));
}

}  // namespace
}  // namespace borough::classic
