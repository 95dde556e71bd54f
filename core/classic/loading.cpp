#include "core/classic/loading.hpp"

#include <algorithm>
#include <utility>

#include "core/classic/scan.hpp"

namespace borough::classic {
namespace {

constexpr int kSurveyRounds = 3;

City on_land(TileMap map, std::uint64_t seed) {
  City city;
  const Size size = map.size();
  // Nothing is lit before the first walk, whatever the file says.
  for (TileFlags& flags : map.flags()) flags &= ~kPowered;
  city.random = Random(seed);
  city.land = Land(std::move(map), TileSet(size));
  city.maps = Maps(size);
  return city;
}

void survey(City& city) {
  // The walk needs the plants, and the census and the stations need the walk.
  count_everything(city);
  city.power.supply(city.land, city.plants, power_capacity(city.census));
  count_everything(city);
  for (int round = 0; round < kSurveyRounds; ++round) {
    rebuild_density(city.maps, city.land);
    rebuild_land_value_and_pollution(city.maps, city.land, city.random);
    rebuild_police_and_crime(city.maps);
    rebuild_fire_coverage(city.maps);
  }
  city.total_population = city.census.total_population();
}

int percent_of(std::int32_t share) {
  return (share * 100 + CityFile::kFullShare / 2) / CityFile::kFullShare;
}
std::int32_t share_of(int percent) { return (percent * CityFile::kFullShare + 50) / 100; }

}  // namespace

City new_city(TileMap terrain, int level, std::uint64_t seed) {
  City city = on_land(std::move(terrain), seed);
  city.settings.level = level;
  city.budget.funds = kStartingFunds[level];
  city.history = empty_history();
  return city;
}

City load_city(CityFile file, std::uint64_t seed) {
  City city = on_land(std::move(file.map), seed);
  city.time.clock = file.clock;
  city.settings = {.speed = file.speed, .level = file.level, .auto_bulldoze = file.auto_bulldoze};
  city.demand.valves = {file.valves};
  city.budget = {.funds = file.funds,
                 .tax = file.tax,
                 .funding = {percent_of(file.shares.road), percent_of(file.shares.fire),
                             percent_of(file.shares.police)}};
  city.evaluation = {.score = file.score, .city_class = file.city_class};
  city.history = {{file.histories}, file.crime_trend, file.pollution_trend};
  survey(city);
  return city;
}

CityFile to_file(const City& city) {
  const ByService<int>& funding = city.budget.funding;
  return {.map = city.land.map(),
          .histories = city.history.records,
          .valves = city.demand.valves,
          .clock = city.time.clock,
          .funds = city.budget.funds,
          .crime_trend = city.history.crime_trend,
          .pollution_trend = city.history.pollution_trend,
          .level = city.settings.level,
          .city_class = city.evaluation.city_class,
          .score = std::clamp(city.evaluation.score, 1, 999),
          .tax = city.budget.tax,
          .speed = std::min(city.settings.speed, 3),
          .auto_bulldoze = city.settings.auto_bulldoze,
          .shares = {share_of(funding[Service::Roads]), share_of(funding[Service::Fire]),
                     share_of(funding[Service::Police])},
          .populations = city.census.population,
          .average_land_value = city.maps.averages.land_value,
          .average_crime = city.maps.averages.crime,
          .average_pollution = city.maps.averages.pollution};
}

}  // namespace borough::classic
