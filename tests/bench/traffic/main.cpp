// Runs the peer's trips on the peer's grid, or times road edits under traffic on the largest map.
// Prints one line of JSON.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/metro/traffic/records.hpp"
#include "core/world/random.hpp"

namespace borough::metro {
namespace {

constexpr int kBlockTiles = 4;

struct Grounds {
  TileMap map;
  StreetLayer streets;
};

// Wide streets have the peer's two lanes each way, its 50 km/h and lights at every junction.
Grounds grid_of(int side) {
  Grounds grounds{TileMap({side, side}), StreetLayer({side, side})};
  whole({side, side}).for_each([&](TilePos pos) {
    if (pos.x % kBlockTiles == 0 || pos.y % kBlockTiles == 0)
      grounds.map.set(pos, fresh(tiles::kPlainRoads.first));
    grounds.streets[{pos.x, pos.y}] = Street{RoadClass::Wide}.byte();
  });
  return grounds;
}

struct Departure {
  int second = 0;
  TilePos from, to;
};

// Like the peer's, a vehicle starts just outside its first junction and ends at its last.
std::vector<Departure> read_trips(const char* path) {
  std::ifstream file(path);
  std::string header;
  if (!std::getline(file, header)) throw std::runtime_error("cannot read the trips");
  std::vector<Departure> trips;
  char comma = 0;
  for (Departure trip; file >> trip.second >> comma >> trip.from.x >> comma >> trip.from.y >>
                       comma >> trip.to.x >> comma >> trip.to.y;) {
    Offset out{std::clamp(trip.to.x - trip.from.x, -1, 1),
               std::clamp(trip.to.y - trip.from.y, -1, 1)};
    if (out.dx != 0 && out.dy != 0) (trips.size() % 2 == 0 ? out.dy : out.dx) = 0;
    trips.push_back({trip.second,
                     TilePos{trip.from.x * kBlockTiles, trip.from.y * kBlockTiles} + out,
                     {trip.to.x * kBlockTiles, trip.to.y * kBlockTiles}});
  }
  return trips;
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void check(const Traffic& traffic) {
  if (const auto fault = audit(traffic)) throw std::runtime_error(std::string(*fault));
}

void run_trips(const std::vector<Departure>& trips, int junctions, int seconds) {
  const Grounds grounds = grid_of((junctions - 1) * kBlockTiles + 1);
  Traffic traffic(Network::Road, grounds.map, grounds.streets);
  const double start = cpu_seconds();
  for (auto next = trips.begin(); traffic.now < Tick{seconds} * kTicksPerSecond;) {
    for (; next != trips.end() && next->second <= traffic.now / kTicksPerSecond; ++next)
      if (!depart(traffic, {.home = {next->from}, .calls = {{{next->to}}}}))
        throw std::runtime_error("a trip has no route");
    run_tick(traffic);
    traffic.events.clear();
  }
  const double cpu = cpu_seconds() - start;
  check(traffic);
  fmt::print(
      "{{\"updates_per_s\":{:.0f},\"vehicle_updates\":{},\"trips_completed\":{},\"diverted\":{}}}"
      "\n",
      static_cast<double>(traffic.updates) / cpu, traffic.updates, traffic.totals.arrived,
      traffic.totals.diverted);
}

// An edit bulldozes or rebuilds 16 tiles of road. Its time includes the first route after it.
void time_edits() {
  constexpr int kEdits = 200;
  Grounds grounds = grid_of(kMaxMapSide);
  Traffic traffic(Network::Road, grounds.map, grounds.streets);
  Random random(1);
  const auto on_a_road = [&] {
    return TilePos{random.between(32, 470), kBlockTiles * random.between(8, 118)};
  };
  const auto send_one = [&] {
    const TilePos from = on_a_road();
    depart(traffic, {.home = {from}, .calls = {{{from + Offset{24, 24}}}}});
  };
  for (int vehicle = 0; vehicle < 50'000; ++vehicle) send_one();
  for (int tick = 0; tick < 30; ++tick) run_tick(traffic);

  std::vector<double> times;
  std::vector<TilePos> line;
  for (int edit = 0; edit < kEdits; ++edit) {
    if (edit % 2 == 0) {
      const TilePos first = on_a_road();
      line.clear();
      TileRect{first, first + Offset{15, 0}}.for_each([&](TilePos pos) { line.push_back(pos); });
    }
    for (const TilePos pos : line)
      grounds.map.set(pos, fresh(edit % 2 == 0 ? tiles::kDirt : tiles::kPlainRoads.first));
    const double start = cpu_seconds();
    mend(traffic, grounds.map, grounds.streets, line);
    send_one();
    times.push_back((cpu_seconds() - start) * 1000);
    run_tick(traffic);
  }
  check(traffic);
  fmt::print("{{\"worst_ms\":{:.2f}}}\n", std::ranges::max(times));
}

}  // namespace
}  // namespace borough::metro

int main(int argc, char** argv) try {
  using namespace borough::metro;
  if (argc == 1) {
    time_edits();
  } else if (argc == 4) {
    run_trips(read_trips(argv[1]), std::stoi(argv[2]), std::stoi(argv[3]));
  } else {
    throw std::runtime_error(
        "give the trips, the junctions along a side and the seconds, or nothing");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "traffic-bench: %s\n", error.what());
  return 1;
}
