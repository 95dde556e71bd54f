#include "core/classic/road_sweep.hpp"

#include <algorithm>
#include <bit>

#include "core/classic/movers/train.hpp"

namespace borough::classic {
namespace {

using Byte = std::uint8_t;

constexpr int kRun = TileMap::kSpareTiles;

constexpr Byte kNoTraffic = number_of(tiles::kRoads.first);
constexpr Byte kLight = number_of(tiles::kLightTraffic);
constexpr Byte kHeavy = number_of(tiles::kHeavyTraffic);
constexpr Byte kPieceMask = tiles::kRoadPieces - 1;
constexpr Byte kLightFrom = 64, kHeavyFrom = 192;

constexpr Byte mask_if(bool condition) { return condition ? 0xFF : 0; }

constexpr Byte mask_in(TileRange range, Byte number) {
  return mask_if(static_cast<Byte>(number - number_of(range.first)) < range.count());
}

// kRun bytes from (kRun - n) are all ones from the nth on.
constexpr auto kOnesFrom = [] {
  std::array<Byte, std::size_t{2} * kRun> bytes{};
  std::fill(bytes.begin() + kRun, bytes.end(), 0xFF);
  return bytes;
}();

// A fixed length, bytes, and masks for branches: this compiles to a few dozen vector instructions.
[[gnu::always_inline]] inline void sweep_run(TileId* __restrict ids, TileFlags* __restrict flags,
                                             const Byte* __restrict blocks, int first, int end,
                                             Byte* __restrict roads, Byte* __restrict rails) {
  static_assert(kCentre == 1, "a rail counts 1 unless it is a centre");
  std::array<std::uint16_t, kRun / 2> doubled;
  for (int block = 0; block < kRun / 2; ++block) doubled[block] = blocks[block] * 0x0101;
  const auto traffic = std::bit_cast<std::array<Byte, kRun>>(doubled);
  const Byte* from_first = &kOnesFrom[kRun - first];
  const Byte* from_end = &kOnesFrom[kRun - end];
  for (int row = 0; row < kRun; ++row) {
    const auto id = static_cast<std::int16_t>(ids[row]);
    const Byte number =
        static_cast<Byte>(std::min<std::int16_t>(id, 0xFF)) & from_first[row] & ~from_end[row];
    const Byte is_road = mask_in(tiles::kRoads, number);
    roads[row] += is_road & road_weight(number, flags[row]);
    rails[row] += mask_in(tiles::kRails, number) & ~flags[row] & kCentre;

    const Byte piece = number & kPieceMask;
    const Byte is_busy = mask_if(traffic[row] >= kLightFrom);
    const Byte is_heavy = mask_if(traffic[row] >= kHeavyFrom);
    const Byte graded =
        kNoTraffic + (is_busy & (kLight - kNoTraffic)) + (is_heavy & (kHeavy - kLight)) + piece;
    // The last piece is an open drawbridge, which has no grades.
    const Byte has_grades = is_road & mask_if(piece != kPieceMask);
    ids[row] = static_cast<TileId>(id ^ static_cast<Byte>((number ^ graded) & has_grades));
    flags[row] ^= (flags[row] ^ is_busy) & kAnimated & has_grades;
  }
}

struct Counts {
  int roads = 0, rails = 0;
};

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(BOROUGH_NO_DISPATCH)
[[gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#endif
Counts sweep_rows(Land::Column column, const Byte* traffic, int first_row, int end_row) {
  // Each lane sums one row in kRun: at most 16 rows of weight 6.
  std::array<Byte, kRun> roads{};
  std::array<Byte, kRun> rails{};
  for (int top = first_row & ~1, first = first_row & 1; top < end_row; top += kRun, first = 0) {
    sweep_run(column.ids + top, column.flags + top, traffic + top / 2, first,
              std::min(end_row - top, kRun), roads.data(), rails.data());
  }
  unsigned both = 0;
  for (int lane = 0; lane < kRun; ++lane) both += roads[lane] | (rails[lane] << 16U);
  return {static_cast<int>(both & 0xFFFFU), static_cast<int>(both >> 16U)};
}

}  // namespace

void sweep_roads(City& city, int x, int first_row, int end_row, const PassingTraffic& traffic) {
  const auto [top, bottom] = city.land.road_and_rail_rows(x);
  first_row = std::max(first_row, top);
  end_row = std::min(end_row, bottom);
  if (first_row >= end_row) return;
  const Land::Column column = city.land.column_for_traffic(x);
  const Counts counts = sweep_rows(column, traffic.data(), first_row, end_row);
  city.counting.roads += counts.roads;
  city.counting.rails += counts.rails;
  if (!wants_train(city) || counts.rails == 0) return;
  for (int row = first_row; row < end_row; ++row)
    if (tiles::kRails.contains(column.ids[row]) && (column.flags[row] & kCentre) == 0)
      offer_train(city, {x, row});
}

}  // namespace borough::classic
