#include "core/classic/power.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "core/world/hash.hpp"

namespace borough::classic {
namespace {

constexpr int kCoalCapacity = 700;
constexpr int kNuclearCapacity = 2000;
constexpr std::size_t kWalksRemembered = 4;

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

bool PowerGrid::supply(Land& land, const std::vector<TilePos>& plants, int capacity) {
  const std::uint64_t inputs = hash_of(std::as_bytes(land.conductors().words()),
                                       hash_of(std::as_bytes(std::span(plants)), capacity));
  auto known = std::ranges::find(recent_, inputs, &Walk::inputs);
  if (known == recent_.end()) {
    PowerWalk walk(land.map());
    const bool sufficed = walk.run(plants, capacity);
    if (recent_.size() == kWalksRemembered) recent_.pop_back();
    known = recent_.insert(recent_.end(), {inputs, walk.lit(), sufficed});
  }
  std::rotate(recent_.begin(), known, known + 1);
  land.light(recent_.front().lit);
  return recent_.front().sufficed;
}

}  // namespace borough::classic
