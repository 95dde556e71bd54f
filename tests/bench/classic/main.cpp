// What the command line cannot measure of a classic city: its memory, and how the cost of a step
// grows with the map. Prints a line of JSON for each figure.
#include <cstdio>
#include <ctime>
#include <exception>
#include <stdexcept>

#include <fmt/format.h>
#include <malloc.h>

#include "core/classic/cycle.hpp"
#include "core/classic/loading.hpp"
#include "tests/support/paths.hpp"

namespace borough::classic {
namespace {

constexpr int kYears = 10;

void print_figure(std::string_view name, double value) {
  fmt::print("{{\"name\":\"{}\",\"ours\":{:.1f},\"peer\":null}}\n", name, value);
}

double step_ns(City& city) {
  city.settings = {.disasters = false};
  city.budget.funds = 1'000'000'000;
  const std::clock_t start = std::clock();
  while (city.time.step < std::int64_t{kYears} * kStepsPerYear) run_frame(city);
  return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC / kYears / kStepsPerYear;
}

// So many copies of a city across and down, on a map of this size.
City copies_of(CityFile file, int across, int down, Size size) {
  const TileMap one = std::exchange(file.map, TileMap(size));
  const auto [width, height] = one.size();
  whole({across * width, down * height}).clipped_to(size).for_each([&](TilePos pos) {
    file.map.set(pos, one.at({pos.x % width, pos.y % height}));
  });
  return load_city(std::move(file), 1);
}

std::size_t heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

void run_benchmark(const CityFile& file) {
  constexpr int kCities = 20;
  std::vector<City> cities;
  const std::size_t before = heap_bytes();
  cities.reserve(kCities);
  double cost = 0;
  for (int seed = 0; seed < kCities; ++seed)
    cost += step_ns(cities.emplace_back(load_city(file, seed))) / kCities;
  print_figure("state_kb", static_cast<double>(heap_bytes() - before) / kCities / 1000);
  print_figure("step_ns_1_copy", cost);

  City four = copies_of(file, 2, 2, {240, 200});
  print_figure("step_ns_4_copies", step_ns(four));
  City twenty = copies_of(file, 4, 5, {kMaxMapSide, kMaxMapSide});
  print_figure("step_ns_20_copies_on_512", step_ns(twenty));
  City alone = copies_of(file, 1, 1, {kMaxMapSide, kMaxMapSide});
  print_figure("step_ns_1_copy_on_512", step_ns(alone));
}

}  // namespace
}  // namespace borough::classic

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give one city file");
  const auto imported = borough::read_city_file(borough::test::read_file(argv[1]));
  if (!imported) throw std::runtime_error(imported.error());
  borough::classic::run_benchmark(imported->city);
} catch (const std::exception& error) {
  std::fprintf(stderr, "classic-bench: %s\n", error.what());
  return 1;
}
