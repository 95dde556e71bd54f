// Runs a Metro city for a day, tick by tick: one from a file, or one that fills a square map of a
// given side. Prints one line of JSON.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <sys/resource.h>

#include "core/classic/buildings.hpp"
#include "core/metro/hosting/rule_set.hpp"
#include "tests/support/paths.hpp"

namespace borough::metro {
namespace {

// A block has two rows of eight zones, and every fourth row of blocks is built on.
constexpr int kBlockWidth = 25, kBlockHeight = 7, kBuiltRows = 4;
constexpr std::string_view kUses = "RRCRIIIRRI";
constexpr int kTicksOfRequests = 8;

std::unique_ptr<City> open_city(CityOptions options) {
  std::vector<std::string> repairs;
  options.funds = kMaxStartingFunds;
  options.settings = {{"speed", 3}, {"disasters", 0}};
  return found_city(options, repairs).value();
}

void build(City& city, const std::string& tool, TilePos from, TilePos to) {
  if (const Outcome outcome = carry_out(city, BuildCommand{tool, from, to}); !outcome)
    throw std::runtime_error(outcome.error().message);
}

void fill_block(City& city, TilePos corner, char use) {
  const Zone zone = kZones[std::string_view("RCI").find(use)];
  for (int x = 2; x < kBlockWidth; x += 3)
    for (const int y : {2, 5})
      classic::write_building(city.base.land, corner + Offset{x, y}, zone_centre(zone, 4, 1));
}

std::unique_ptr<City> lay_out_metropolis(int side) {
  constexpr int kWest = 9;  // The plants stand west of this column.
  auto city = open_city({.size = Size{side, side}, .flat = true});
  const int east = kWest + (side - 1 - kWest) / kBlockWidth * kBlockWidth;
  const int south = (side - 1) / kBlockHeight * kBlockHeight;
  for (int y = 0; y <= south; y += kBlockHeight) build(*city, "wide_street", {kWest, y}, {east, y});
  for (int x = kWest; x <= east; x += kBlockWidth) build(*city, "avenue", {x, 0}, {x, south});
  for (int y = 0; y < south; y += kBuiltRows * kBlockHeight) {
    for (const int x : {2, 6}) build(*city, "nuclear", {x, y + 2}, {x, y + 2});
    for (int x = kWest; x < east; x += kBlockWidth) {
      fill_block(*city, {x, y}, kUses[x / kBlockWidth % kUses.size()]);
      build(*city, "wire", {x, y + 2}, {x, y + 2});
    }
  }
  return city;
}

double cpu_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Roadworks {
  double edit_ms = 0, next_tick_ms = 0;
};

// The slowest of cutting a road and mending it, in places all over the map.
Roadworks time_roadworks(City& city) {
  constexpr std::size_t kPlaces = 20;
  std::vector<TilePos> roads;
  whole(city.base.land.size()).for_each([&](TilePos pos) {
    if (traits(city.base.land.at(pos).id).kind == TileKind::Road) roads.push_back(pos);
  });
  Roadworks worst;
  for (std::size_t place = 0; place < kPlaces; ++place) {
    const TilePos pos = roads.at(place * roads.size() / kPlaces);
    for (const char* tool : {"bulldoze", "road"}) {
      const double start = cpu_ms();
      build(city, tool, pos, pos);
      const double built = cpu_ms();
      run_frame(city);
      worst = {std::max(worst.edit_ms, built - start),
               std::max(worst.next_tick_ms, cpu_ms() - built)};
    }
  }
  return worst;
}

// The day that is measured begins after the first shift, so that people go home at both changes.
void run_a_day(City& city) {
  // The first requests, which find everybody at home and nothing on the roads.
  const double founded = cpu_ms();
  while (city.roads.now < kTicksOfRequests) run_frame(city);
  const double hiring = cpu_ms() - founded;
  while (city.roads.now < kTicksPerShift) run_frame(city);
  const int workers = Headcount(city).workers;
  std::vector<double> times;
  std::int64_t vehicles = 0;
  for (int tick = 0; tick < kTicksPerDay; ++tick) {
    const double start = cpu_ms();
    run_frame(city);
    times.push_back(cpu_ms() - start);
    vehicles = std::max(vehicles, city.roads.totals.travelling());
  }
  if (const auto fault = audit_workforce(city)) throw std::runtime_error(std::string(*fault));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);

  const Roadworks works = time_roadworks(city);
  std::vector<double> rush(times.begin() + kTicksPerShift, times.end() - kTicksPerShift / 2);
  std::ranges::sort(rush);
  fmt::print(
      "{{\"workers\":{},\"most_vehicles\":{},\"mean_ms\":{:.3f},\"rush_p99_ms\":{:.1f},"
      "\"worst_ms\":{:.1f},\"hiring_ms\":{:.1f},\"peak_mb\":{},\"road_edit_ms\":{:.1f},"
      "\"tick_after_edit_ms\":{:.1f}}}\n",
      workers, vehicles, std::reduce(times.begin(), times.end()) / kTicksPerDay,
      rush[rush.size() * 99 / 100], std::ranges::max(times), hiring, usage.ru_maxrss / 1024,
      works.edit_ms, works.next_tick_ms);
}

}  // namespace
}  // namespace borough::metro

int main(int argc, char** argv) try {
  using namespace borough::metro;
  if (argc != 2) throw std::runtime_error("give a .cty file, or the side of a map");
  const std::string what = argv[1];
  run_a_day(what.ends_with(".cty") ? *open_city({.file = borough::test::read_file(what)})
                                   : *lay_out_metropolis(std::stoi(what)));
} catch (const std::exception& error) {
  std::fprintf(stderr, "workers-bench: %s\n", error.what());
  return 1;
}
