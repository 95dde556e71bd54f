#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/classic/hosting/commands.hpp"
#include "core/classic/hosting/description.hpp"
#include "core/classic/hosting/inspection.hpp"
#include "core/classic/hosting/snapshot.hpp"
#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

Size random_size(Random& random) { return {random.between(32, 50), random.between(32, 70)}; }

// Any number with any flags on any tile, as a file may hold.
City junk_city(std::uint64_t seed) {
  Random random(seed);
  CityFile file = to_file(busy_city(random_size(random), seed));
  for (int tile = random.below(600); tile > 0; --tile) {
    file.map.set(random.tile_in(whole(file.map.size())),
                 {TileId{} + random.below(random.one_in(2) ? tiles::kClassicCount : 256),
                  static_cast<TileFlags>(random.below(kAllTileFlags + 1))});
  }
  file.level = 2;
  return load_city(std::move(file), seed);
}

void meddle(City& city, Random& random) {
  const RulesDescription& rules = description();
  const auto any_of = [&](const auto& list) {
    return list[random.below(static_cast<int>(list.size()))];
  };
  const TilePos from = random.tile_in(whole(city.land.size()));
  const TilePos to = random.tile_in({from - Offset{4, 4}, from + Offset{4, 4}});
  Command command = BuildCommand{any_of(rules.tools).name, from, to};
  if (random.one_in(10)) command = ActCommand{any_of(rules.actions).name};
  if (random.one_in(10)) command = SetCommand{"road_funding", random.below(101)};
  if (random.one_in(10)) command = SetCommand{"speed", random.between(1, 4)};
  std::visit([&city](const auto& which) { std::ignore = carry_out(city, which); }, command);
}

void play(City& city, std::uint64_t seed, int turns) {
  Random random(seed);
  for (int turn = 0; turn < turns; ++turn) {
    meddle(city, random);
    run_frames(city, random.below(40));
  }
}

RC_GTEST_PROP(Land, HasIndexesThatEqualARecount, (std::uint64_t seed)) {
  City city = junk_city(seed);
  play(city, seed, 20);
  RC_ASSERT(city.land == Land(city.land.map(), city.land.lit()));
}

RC_GTEST_PROP(Land, HasANewEditionOfEveryColumnWhoseViewChanged, (std::uint64_t seed)) {
  City city = junk_city(seed);
  Random random(seed);
  for (int turn = 0; turn < 8; ++turn) {
    const Land before = city.land;
    meddle(city, random);
    run_frames(city, random.below(30));
    whole(before.size()).for_each([&](TilePos pos) {
      if (before.column_editions()[pos.x] == city.land.column_editions()[pos.x])
        RC_ASSERT(view_of(before.at(pos)) == view_of(city.land.at(pos)));
    });
  }
}

RC_GTEST_PROP(Power, RemembersOnlyWalksThatEqualAFreshOne, (std::uint64_t seed)) {
  City city = busy_city(kSmall, seed);
  Random random(seed);
  const std::array cuts{random.tile_in(whole(kSmall)), random.tile_in(whole(kSmall)),
                        TilePos{0, 20}};
  for (int turn = 0; turn < 30; ++turn) {
    city.land.set(cuts[random.below(cuts.size())], fresh(random.one_in(2) ? kWire : kRoad));
    const int capacity = random.one_in(2) ? 700 : 2000;
    Land walked_afresh = city.land;
    RC_ASSERT(city.power.supply(city.land, city.plants, capacity) ==
              PowerGrid().supply(walked_afresh, city.plants, capacity));
    RC_ASSERT(city.land == walked_afresh);
  }
}

RC_GTEST_PROP(Scan, CountsTheRoadsAndShowsTheTrafficThatATileByTileVisitWould,
              (std::uint64_t seed)) {
  Random random(seed);
  City city = bare_city({random.between(32, 40), random.between(32, 200)});
  for (int tile = 0; tile < 500; ++tile) {
    const TileId id =
        tiles::kRoads.first + random.below(tiles::kRails.last - tiles::kRoads.first + 1);
    if (traits(id).kind != TileKind::OpenSpan)
      city.land.set(random.tile_in(whole(city.land.size())), fresh(id));
  }
  for (std::uint8_t& block : city.maps.traffic.cells()) block = random.below(256);
  City counted = city;
  count_everything(counted);
  scan(city);
  RC_ASSERT(city.census == counted.census);
  whole(city.land.size()).for_each([&](TilePos pos) {
    const TileId before = id_at(counted, pos);
    const int traffic = city.maps.traffic.at(pos);
    const int grade = (traffic >= 64 ? 16 : 0) + (traffic >= 192 ? 64 : 0);
    RC_ASSERT(id_at(city, pos) ==
              without_traffic(before) + (tiles::kRoads.contains(before) ? grade : 0));
  });
}

// C17 as the rulebook words it, with the same dice.
bool drive_by_the_book(const TileMap& map, TilePos at, Zone from, std::uint64_t dice,
                       std::vector<TilePos>& saved) {
  std::optional<Side> back;
  for (int move = 1; move <= 30; ++move, dice /= 4) {
    std::optional<Side> way;
    for (unsigned turn = 0; turn < 4 && !way; ++turn) {
      const Side side = kSides[(dice + turn) % 4];
      if (side != back && traits(map.at_or_dirt(at + toward(side)).id).drivable) way = side;
    }
    if (!way) return false;
    at = at + toward(*way);
    back = opposite(*way);
    if (move % 2 == 0) saved.insert(saved.begin(), at);
    for (const Side side : kSides)
      if ((traits(map.at_or_dirt(at + toward(side)).id).ends_trips & bit_of(from)) != 0)
        return true;
  }
  return false;
}

RC_GTEST_PROP(Trips, DrivenTogetherGoWhereEachWouldAlone, (std::uint64_t seed)) {
  Random random(seed);
  TileMap map(random_size(random));
  whole(map.size()).for_each([&](TilePos pos) {
    if (random.chance(3, 4)) map.set(pos, fresh(kRoad));
    if (random.one_in(60)) map.set(pos, fresh(tiles::kBuildings.first + random.below(600)));
  });
  const Routes routes(map);
  std::vector<Routes::Trip> trips(random.below(Routes::kMaxTripsAtOnce + 1));
  for (Routes::Trip& trip : trips)
    trip = {random.bits(), routes.place_of(random.tile_in(whole(map.size()))),
            kZones[random.below(3)]};
  std::vector<Routes::Journey> journeys(trips.size());
  routes.drive(trips, journeys);
  for (std::size_t i = 0; i < trips.size(); ++i) {
    std::vector<TilePos> saved;
    const bool arrived = drive_by_the_book(map, routes.pos_of(trips[i].access), trips[i].from,
                                           scramble(trips[i].seed), saved);
    RC_ASSERT(journeys[i].saved_count == (arrived ? std::ssize(saved) : -1));
    if (arrived)
      RC_ASSERT(std::ranges::equal(std::span(journeys[i].saved).last(saved.size()), saved, {},
                                   [&](Routes::Place place) { return routes.pos_of(place); }));
  }
}

RC_GTEST_PROP(Snapshot, ResumesAsTheUnbrokenRunWould, (std::uint64_t seed)) {
  City unbroken = junk_city(seed);
  play(unbroken, seed, 5);
  City resumed = load_snapshot(save_snapshot(unbroken)).value();
  play(unbroken, seed + 1, 8);
  play(resumed, seed + 1, 8);
  RC_ASSERT(save_snapshot(resumed) == save_snapshot(unbroken));
}

RC_GTEST_PROP(Inspection, NamesEveryTile, (std::uint64_t seed)) {
  const City city = junk_city(seed);
  Random random(seed);
  for (int tile = 0; tile < 30; ++tile)
    RC_ASSERT(!inspect(city, random.tile_in(whole(city.land.size()))).title.empty());
}

// D3. The sanitizers are what would notice a read past the map.
TEST(Edges, HoldEveryBuildingForACentury) {
  for (const TileId building :
       {tiles::kEmptyResidential, TileId{652}, tiles::kHospital, tiles::kAirport, tiles::kSeaport,
        tiles::kCoalPlant, tiles::kNuclearPlant, tiles::kStadium, tiles::kFireStation}) {
    City city = bare_city();
    fill(city, {0, 0}, {31, 31}, tiles::kRoadEastWestUnderWire);
    place(city, kMiddle, tiles::kNuclearPlant);
    for (const int x : {0, 16, 31})
      for (const int y : {0, 15, 31})
        if (x != 16 || y != 15) place(city, {x, y}, building);
    city.settings = {.level = 2};
    run_frames(city, 100 * kStepsPerYear);
    EXPECT_EQ(city.time.clock, 100 * kTicksPerYear);
    EXPECT_TRUE(city.land == Land(city.land.map(), city.land.lit())) << number_of(building);
  }
}

}  // namespace
}  // namespace borough::classic
