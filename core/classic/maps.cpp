#include "core/classic/maps.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/classic/smoothing.hpp"

namespace borough::classic {
namespace {

constexpr int kMaxDistance = 32;
constexpr int kTerrainPerTile = 15;
constexpr int kLawlessAbove = 190;
constexpr int kLawlessPenalty = 20;
constexpr int kMaxGrowthRate = 200;

int distance_from(TilePos centre, BlockPos block) {
  return std::min(std::abs(block.x - centre.x / 2) + std::abs(block.y - centre.y / 2),
                  kMaxDistance);
}

int average_of_nonzero(const FineLayer& values, const FineLayer& counted) {
  int sum = 0;
  int count = 0;
  for (const std::uint8_t value : values.cells()) sum += value;
  for (const std::uint8_t value : counted.cells()) count += value != 0 ? 1 : 0;
  return count == 0 ? 0 : sum / count;
}

int crowding_of(const Site& site, TileId id) {
  if (site.kind == Site::Kind::Zone)
    return site.population * (site.zone == Zone::Residential ? 8 : 64);
  if (id == tiles::kHospital) return 128;
  return id == tiles::kChurch ? 192 : 0;
}

// What the tiles of a 2 x 2 block add up to, in fields of one word so that one addition sums all.
class GroundSum {
 public:
  static constexpr unsigned kDevelopedShift = 10, kTerrainShift = 13;

  static std::uint16_t of(const TileTraits& tile) {
    return static_cast<std::uint16_t>(tile.pollution |
                                      (tile.developed ? 1U << kDevelopedShift : 0) |
                                      (tile.terrain ? 1U << kTerrainShift : 0));
  }
  static int pollution(std::uint16_t sum) { return sum % (1 << kDevelopedShift); }
  static bool developed(std::uint16_t sum) { return (sum >> kDevelopedShift) % 8 != 0; }
  static int terrain_tiles(std::uint16_t sum) { return sum >> kTerrainShift; }
};

using GroundSums = Layer<std::uint16_t, 2>;

GroundSums sum_ground(const TileMap& map) {
  static const auto by_id = [] {
    std::array<std::uint16_t, tiles::kCount> table{};
    std::ranges::transform(kCatalogue, table.begin(), GroundSum::of);
    return table;
  }();
  const auto [width, height] = map.size();
  GroundSums sums(map.size());
  for (int x = 0; x < width; ++x) {
    const TileId* ids = &map.ids()[map.index_of({x, 0})];
    const std::span<std::uint16_t> blocks = sums.column(x / 2);
    for (std::ptrdiff_t y = 0; y < height / 2; ++y)
      blocks[y] += by_id[number_of(ids[2 * y])] + by_id[number_of(ids[2 * y + 1])];
    if (height % 2 != 0) blocks.back() += by_id[number_of(ids[height - 1])];
  }
  return sums;
}

// One column of a coarser layer, with each value repeated for the 2 x 2 blocks that it covers.
template <typename Cell, int BlockSide>
std::array<Cell, kMaxMapSide / 2> refined_column(const Layer<Cell, BlockSide>& layer, int fine_x) {
  constexpr std::ptrdiff_t kRepeats = BlockSide / 2;
  std::array<Cell, kMaxMapSide / 2> refined;  // NOLINT(*-member-init): the rest is never read
  const std::span<const Cell> column = layer.column(fine_x / static_cast<int>(kRepeats));
  for (std::ptrdiff_t y = 0; y < std::ssize(column); ++y)
    std::fill_n(refined.begin() + y * kRepeats, kRepeats, column[y]);
  return refined;
}

void rebuild_land_value(Maps& maps, const GroundSums& ground) {
  const auto [width, height] = ground.size();
  const TilePos centre = maps.centre;
  for (int x = 0; x < width; ++x) {
    const auto terrain = refined_column(maps.terrain, x);
    const std::uint16_t* sums = ground.column(x).data();
    const std::uint8_t* pollution = maps.pollution.column(x).data();
    const std::uint8_t* crime = maps.crime.column(x).data();
    std::uint8_t* __restrict values = maps.land_value.column(x).data();
    for (int y = 0; y < height; ++y) {
      const int value = 4 * (34 - distance_from(centre, {x, y})) + terrain[y] - pollution[y] -
                        (crime[y] > kLawlessAbove ? kLawlessPenalty : 0);
      values[y] = GroundSum::developed(sums[y]) ? std::clamp(value, 1, 250) : 0;
    }
  }
  maps.averages.land_value = average_of_nonzero(maps.land_value, maps.land_value);
}

void find_pollution_peak(Maps& maps, Random& random) {
  const std::span<const std::uint8_t> cells = maps.pollution.cells();
  std::uint8_t peak = 0;
  for (const std::uint8_t value : cells) peak = std::max(peak, value);
  if (peak == 0) return;
  auto chosen = std::ranges::find(cells, peak);
  for (auto tie = chosen; (tie = std::find(tie + 1, cells.end(), peak)) != cells.end();)
    if (random.one_in(4)) chosen = tie;
  const auto index = static_cast<int>(chosen - cells.begin());
  const int height = maps.pollution.size().height;
  maps.pollution_peak = {index / height * 2, index % height * 2};
}

void rebuild_pollution(Maps& maps, const GroundSums& ground, Random& random) {
  std::ranges::transform(ground.cells(), maps.pollution.cells().begin(), [](std::uint16_t sum) {
    return static_cast<std::uint8_t>(std::min(GroundSum::pollution(sum), 255));
  });
  blur(maps.pollution, 2);
  maps.averages.pollution = average_of_nonzero(maps.pollution, maps.pollution);
  find_pollution_peak(maps, random);
}

void rebuild_terrain(Maps& maps, const GroundSums& ground) {
  maps.terrain.clear();
  const auto [width, height] = ground.size();
  for (int x = 0; x < width; ++x) {
    const std::uint16_t* sums = ground.column(x).data();
    std::uint8_t* __restrict terrain = maps.terrain.column(x / 2).data();
    const auto worth = [sums](int y) {
      return kTerrainPerTile * GroundSum::terrain_tiles(sums[y]);
    };
    for (int y = 0; y < height / 2; ++y) terrain[y] += worth(2 * y) + worth(2 * y + 1);
    if (height % 2 != 0) terrain[height / 2] += worth(height - 1);
  }
  smooth(maps.terrain, 1, [](int own, int around) { return (own + around / 4) % 256 / 2; });
}

}  // namespace

Maps::Maps(Size tiles)
    : density(tiles),
      traffic(tiles),
      pollution(tiles),
      land_value(tiles),
      crime(tiles),
      terrain(tiles),
      police_stations(tiles),
      fire_stations(tiles),
      police(tiles),
      fire(tiles),
      commerce(tiles),
      growth(tiles),
      centre{tiles.width / 2, tiles.height / 2} {}

void rebuild_density(Maps& maps, const Land& land) {
  maps.density.clear();
  Offset sum;
  int centres = 0;
  for (int x = 0; x < land.size().width; ++x) {
    for (const Site& site : land.sites(x)) {
      const TilePos pos{x, site.row};
      if (!land.at(pos).has(kCentre)) continue;
      maps.density.at(pos) = std::min(crowding_of(site, land.at(pos).id), 254);
      sum = {sum.dx + pos.x, sum.dy + pos.y};
      ++centres;
    }
  }
  blur(maps.density, 3);
  for (std::uint8_t& density : maps.density.cells()) density = density * 2 % 256;

  whole(maps.commerce.size()).for_each([&](TilePos block) {
    maps.commerce[{block.x, block.y}] =
        64 - 4 * distance_from(maps.centre, {4 * block.x, 4 * block.y});
  });
  maps.centre = centres == 0 ? TilePos{land.size().width / 2, land.size().height / 2}
                             : TilePos{sum.dx / centres, sum.dy / centres};
}

void rebuild_land_value_and_pollution(Maps& maps, const Land& land, Random& random) {
  const GroundSums ground = sum_ground(land.map());
  rebuild_land_value(maps, ground);
  rebuild_pollution(maps, ground, random);
  rebuild_terrain(maps, ground);
}

void rebuild_police_and_crime(Maps& maps) {
  maps.police = maps.police_stations;
  spread(maps.police, 3);
  const auto [width, height] = maps.crime.size();
  for (int x = 0; x < width; ++x) {
    const auto police = refined_column(maps.police, x);
    const std::uint8_t* land_value = maps.land_value.column(x).data();
    const std::uint8_t* density = maps.density.column(x).data();
    std::uint8_t* __restrict crime = maps.crime.column(x).data();
    for (int y = 0; y < height; ++y) {
      const int unchecked = std::min(128 - land_value[y] + density[y], 300);
      const int checked = std::clamp(unchecked - police[y], 0, 250);
      crime[y] = land_value[y] == 0 ? 0 : checked;
    }
  }
  maps.averages.crime = average_of_nonzero(maps.crime, maps.land_value);
}

void rebuild_fire_coverage(Maps& maps) {
  maps.fire = maps.fire_stations;
  spread(maps.fire, 3);
}

void fade_growth(Maps& maps) {
  for (std::int32_t& rate : maps.growth.cells())
    rate = std::clamp(rate - std::clamp(rate, -1, 1), -kMaxGrowthRate, kMaxGrowthRate);
}

}  // namespace borough::classic
