#include "server/offline/offline.hpp"

#include <ctime>
#include <fstream>
#include <numeric>
#include <stdexcept>
#include <utility>

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "core/classic/cycle.hpp"
#include "core/classic/hosting/founding.hpp"
#include "core/formats/borough_file.hpp"
#include "core/formats/city_link.hpp"
#include "core/metro/hosting/description.hpp"
#include "core/metro/hosting/rule_set.hpp"

namespace borough::offline {
namespace {

namespace json = boost::json;
using classic::City;

City open_city(const std::filesystem::path& path, CityOptions options) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw std::runtime_error(fmt::format("{}: {}", path.string(), error.message()));
  // One byte more than the limit is enough for the reader to refuse it.
  std::string bytes(std::min<std::uintmax_t>(size, kMaxCityFileBytes + 1), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw std::runtime_error(fmt::format("{}: cannot be read", path.string()));
  if (is_borough_file(bytes) || holds_city_link(bytes))
    throw std::runtime_error(fmt::format(
        "{} is a city of Borough's own, and this command reads classic files such as .cty; open it "
        "with \"boroughctl create NAME --from FILE\", and export it as one",
        path.string()));
  options.file = std::move(bytes);

  std::vector<std::string> repairs;
  auto city = classic::found_city(options, repairs);
  if (!city) throw std::runtime_error(fmt::format("{}: {}", path.string(), city.error()));
  return std::move(*city);
}

json::object census_of(const City& city) {
  const classic::Census& census = city.census;
  const classic::Averages& averages = city.maps.averages;
  return {{"residential", census.residential()},
          {"commercial", census.commercial()},
          {"industrial", census.industrial()},
          {"powered_zones", census.powered},
          {"unpowered_zones", census.unpowered()},
          {"roads", census.roads},
          {"rails", census.rails},
          {"funds", city.budget.funds},
          {"averages",
           {{"land_value", averages.land_value},
            {"pollution", averages.pollution},
            {"crime", averages.crime}}}};
}

template <typename Cell>
json::object layer_of(const Grid<Cell>& grid) {
  const auto [width, height] = grid.size();
  json::array cells;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) cells.push_back(int{grid[{x, y}]});
  return {{"width", width}, {"height", height}, {"cells", std::move(cells)}};
}

json::object survey_of(const City& city) {
  const classic::Maps& maps = city.maps;
  json::object survey = census_of(city);
  survey.insert({{"width", city.land.size().width},
                 {"height", city.land.size().height},
                 {"centre", json::array{maps.centre.x, maps.centre.y}},
                 {"clock", city.time.clock},
                 {"tax", city.budget.tax},
                 {"level", city.settings.level}});
  survey["layers"] = {{"density", layer_of(maps.density)},
                      {"pollution", layer_of(maps.pollution)},
                      {"land_value", layer_of(maps.land_value)},
                      {"crime", layer_of(maps.crime)},
                      {"terrain", layer_of(maps.terrain)},
                      {"police", layer_of(maps.police)},
                      {"fire", layer_of(maps.fire)},
                      {"commerce", layer_of(maps.commerce)}};
  return survey;
}

json::object year_of(const City& city, int year) {
  const std::span<const std::uint8_t> traffic = city.maps.traffic.cells();
  json::object line = census_of(city);
  line["year"] = year;
  line["valves"] = json::array(city.demand.valves.begin(), city.demand.valves.end());
  line["score"] = city.evaluation.score;
  line["averages"].as_object()["traffic"] =
      std::accumulate(traffic.begin(), traffic.end(), 0.0) / static_cast<double>(traffic.size());
  return line;
}

json::object traffic_of(const metro::City& city) {
  const std::vector<std::int64_t> values = metro::figures_of(city);
  json::object traffic;
  for (std::size_t index = 0; index < values.size(); ++index)
    if (const FigureSpec& figure = metro::description().figures[index]; figure.group == "traffic")
      traffic[figure.name] = values[index];
  return traffic;
}

std::string summary_of(const City& city) {
  const classic::Averages& averages = city.maps.averages;
  return fmt::format("{}: {} people, {}, score {}, land value {}, pollution {}, crime {}",
                     classic::month_at(city.time.clock) / 12,
                     fmt::group_digits(static_cast<std::uint64_t>(city.census.city_population())),
                     format_money(city.budget.funds), city.evaluation.score, averages.land_value,
                     averages.pollution, averages.crime);
}

}  // namespace

void survey(const SurveyOptions& options) {
  const City city = open_city(options.file, {});
  if (options.json) {
    fmt::print("{}\n", json::serialize(survey_of(city)));
    return;
  }
  fmt::print("{}\n{} x {} tiles, {} buildings with power and {} without\n", summary_of(city),
             city.land.size().width, city.land.size().height, city.census.powered,
             city.census.unpowered());
}

void simulate(const SimulateOptions& options) {
  if (options.speed < 1 || options.speed > 3) throw std::runtime_error("speed must be 1, 2 or 3");
  CityOptions founding{
      .seed = options.seed,
      .level = options.level,
      .funds = options.funds,
      .settings = {{"speed", options.speed}, {"disasters", options.disasters ? 1 : 0}}};
  if (options.tax) founding.settings.push_back({"tax", *options.tax});
  City classic_city = open_city(options.file, std::move(founding));
  std::optional<metro::City> metro_city;
  if (options.rules == "metro") {
    const Size size = classic_city.land.size();
    metro_city.emplace(std::exchange(classic_city, City()), StreetLayer(size));
  }
  City& city = metro_city ? metro_city->base : classic_city;

  std::clock_t stepping = 0;
  for (int year = 1; year <= options.years; ++year) {
    const std::clock_t start = std::clock();
    while (city.time.step < std::int64_t{year} * classic::kStepsPerYear)
      metro_city ? metro::run_frame(*metro_city) : classic::run_frame(city);
    stepping += std::clock() - start;
    json::object line = year_of(city, year);
    if (metro_city) line["traffic"] = traffic_of(*metro_city);
    fmt::print("{}\n", options.json ? json::serialize(line) : summary_of(city));
  }
  const double seconds = static_cast<double>(stepping) / CLOCKS_PER_SEC;
  fmt::print("{}\n", options.json
                         ? json::serialize(
                               json::object{{"steps", city.time.step}, {"cpu_seconds", seconds}})
                         : fmt::format("{} steps in {:.3f} s of CPU", city.time.step, seconds));
}

}  // namespace borough::offline
