#include "tests/core/classic/fixtures.hpp"

#include <algorithm>

namespace borough::classic {

City bare_city(Size size) {
  City city = new_city(TileMap(size), 0, 1);
  city.settings.disasters = false;
  return city;
}

City busy_city(Size size, std::uint64_t seed) {
  constexpr std::array kLots{tiles::kEmptyResidential, tiles::kFirstResidential,
                             tiles::kFirstResidential, tiles::kFirstCommercial,
                             tiles::kFirstIndustrial,  tiles::kFirstResidential};
  City city = bare_city(size);
  Random layout(seed);
  whole(size).for_each([&](TilePos pos) {
    if (pos.x % 4 == 3) {
      city.land.set(pos, fresh(pos.y % 8 == 1 ? tiles::kRoadNorthSouthUnderWire : kRoad + 1));
    } else if (pos.y % 10 == 9) {
      city.land.set(
          pos, fresh(pos.y == 9 ? tiles::kRailEastWestUnderWire : tiles::kRoadEastWestUnderWire));
    } else if (pos.x % 4 == 1 && pos.y % 10 % 3 == 1) {
      place(city, pos, kLots[layout.below(kLots.size())]);
    }
  });
  fill(city, {0, 20}, {size.width - 1, 20}, tiles::kShores.first);
  fill(city, {0, 21}, {size.width - 1, 21}, tiles::kChannel);
  fill(city, {0, 22}, {size.width - 1, 22}, tiles::kWater);
  fill(city, {15, 20}, {15, 22}, tiles::kBridgeNorthSouth);
  fill(city, {0, 20}, {0, 20}, kWire);
  fill(city, {0, 21}, {0, 22}, tiles::kSunkenWireNorthSouth);
  fill(city, {8, 9}, {size.width - 1, 9}, kRail);
  place(city, {1, 1}, tiles::kNuclearPlant);
  place(city, {9, 1}, tiles::kStadium);
  place(city, {17, 1}, tiles::kSeaport);
  place(city, {25, 1}, tiles::kAirport);
  place(city, {5, 14}, tiles::kPoliceStation);
  return load_city(to_file(city), seed);
}

void place(City& city, TilePos centre, TileId building) {
  write_building(city.land, centre, building);
}

void fill(City& city, TilePos first, TilePos last, TileId id) {
  TileRect{first, last}.for_each([&](TilePos pos) { city.land.set(pos, fresh(id)); });
}

void light_everything(City& city) {
  TileSet all(city.land.size());
  whole(city.land.size()).for_each([&](TilePos pos) { all.set(pos, true); });
  city.land.light(all);
}

void scan(City& city, int times) {
  for (int i = 0; i < times; ++i) {
    begin_scan(city);
    scan_columns(city, 0, city.land.size().width);
    city.census = city.counting;
  }
}

void run_steps(City& city, int steps) {
  for (int i = 0; i < steps; ++i) run_step(city);
}

void run_frames(City& city, int frames) {
  for (int i = 0; i < frames; ++i) run_frame(city);
}

void move_things(City& city, int frames) {
  for (int i = 0; i < frames; ++i) {
    ++city.time.rule_frame;
    move_all(city);
  }
}

TileId id_at(const City& city, TilePos pos) { return city.land.at(pos).id; }

int count_tiles(const City& city, TileRange ids) {
  return static_cast<int>(
      std::ranges::count_if(city.land.map().ids(), [ids](TileId id) { return ids.contains(id); }));
}

std::vector<std::string> take_subjects(City& city) {
  std::vector<std::string> subjects;
  for (const Notice& notice : city.news.take()) subjects.push_back(notice.subject);
  return subjects;
}

testing::AssertionResult happens(double chance, int trials, const std::function<bool()>& trial) {
  int times = 0;
  for (int i = 0; i < trials; ++i) times += trial() ? 1 : 0;
  const double expected = chance * trials;
  if (std::abs(times - expected) <= 4 * std::sqrt(expected * (1 - chance)))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << times << " times in " << trials << ", not about " << expected;
}

}  // namespace borough::classic
