#include "core/classic/power.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "core/world/hash.hpp"

namespace borough::classic {
namespace {

constexpr int kCoalCapacity = 700;
constexpr int kNuclearCapacity = 2000;
// Matches come round every 32 cycles.
constexpr std::size_t kWalksRemembered = 32;

// One byte a tile, with a border, so that the walk needs no bounds check.
class PowerWalk {
 public:
  explicit PowerWalk(const TileMap& map)
      : size_(map.size()),
        stride_(size_.height + 1),
        tiles_(static_cast<std::size_t>(size_.width + 2) * stride_) {
    for (int x = 0; x < size_.width; ++x) {
      std::ranges::transform(map.flags().subspan(map.index_of({x, 0}), size_.height),
                             &tiles_[index_of({x, 0})],
                             [](TileFlags flags) { return (flags & kConducts) != 0 ? kOpen : 0; });
    }
  }

  // False if it runs out of capacity.
  bool run(const std::vector<TilePos>& plants, int capacity) {
    // By the open sides: the second of them, or the only one.
    std::array<int, 16> steps{};
    for (unsigned open = 1; open < steps.size(); ++open) {
      const unsigned later = open & (open - 1);
      const Offset way = toward(kSides[std::countr_zero(later != 0 ? later : open)]);
      steps[open] = way.dx * stride_ + way.dy;
    }
    std::uint8_t* const tiles = tiles_.data();
    const std::ptrdiff_t stride = stride_;
    std::vector<int> stack(plants.size());
    std::ranges::transform(plants, stack.begin(), [this](TilePos pos) { return index_of(pos); });
    while (!stack.empty()) {
      std::uint8_t* at = tiles + stack.back();
      stack.pop_back();
      for (unsigned open = 1; open != 0; at += steps[open]) {
        if (--capacity < 0) return false;
        *at = kLit;
        open = (at[-1] + 2 * at[stride] + 4 * at[1] + 8 * at[-stride]) % kLit;
        if ((open & (open - 1)) != 0) stack.push_back(static_cast<int>(at - tiles));
      }
    }
    return true;
  }

  TileSet lit() const {
    TileSet lit(size_);
    for (int x = 0; x < size_.width; ++x)
      lit.assign_column(x, {&tiles_[index_of({x, 0})], static_cast<std::size_t>(size_.height)},
                        kLit);
    return lit;
  }

 private:
  // Lit is a bit above those of the four open sides.
  static constexpr std::uint8_t kOpen = 1, kLit = 16;

  int index_of(TilePos pos) const { return (pos.x + 1) * stride_ + pos.y; }

  Size size_;
  int stride_;
  std::vector<std::uint8_t> tiles_;
};

}  // namespace

int power_capacity(const Census& census) {
  return kCoalCapacity * census.buildings[Building::CoalPlant] +
         kNuclearCapacity * census.buildings[Building::NuclearPlant];
}

const PowerGrid::Walk& PowerGrid::recall_or_walk(const Land& land,
                                                 const std::vector<TilePos>& plants, int capacity) {
  const std::span<const TileSet::Word> conductors = land.conductors().words();
  const std::uint64_t inputs =
      hash_of(std::as_bytes(conductors), hash_of(std::as_bytes(std::span(plants)), capacity));
  if (const auto known = std::ranges::find(recent_, inputs, &Walk::inputs); known != recent_.end())
    return *known;

  PowerWalk walker(land.map());
  Walk walk{.inputs = inputs, .dark = {}, .sufficed = walker.run(plants, capacity)};
  const TileSet lit = walker.lit();
  for (std::size_t word = 0; word < conductors.size(); ++word)
    if (lit.words()[word] != conductors[word])
      walk.dark.emplace_back(word, lit.words()[word] ^ conductors[word]);
  walk.dark.shrink_to_fit();

  // Older walks together get no more memory than one set of tiles would take.
  std::size_t older_words = 0;
  auto kept = recent_.rbegin();
  while (kept != recent_.rend() && std::cmp_less(kept - recent_.rbegin() + 1, kWalksRemembered) &&
         (older_words += 2 * kept->dark.size()) <= conductors.size())
    ++kept;
  recent_.erase(recent_.begin(), kept.base());
  return recent_.emplace_back(std::move(walk));
}

bool PowerGrid::supply(Land& land, const std::vector<TilePos>& plants, int capacity) {
  const Walk& walk = recall_or_walk(land, plants, capacity);
  TileSet lit = land.conductors();
  for (const auto& [word, difference] : walk.dark) lit.words()[word] ^= difference;
  land.light(lit);
  return walk.sufficed;
}

}  // namespace borough::classic
