#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <vector>

#include "core/world/coordinates.hpp"

namespace borough {

// A value for each block, stored in scan order.
template <typename Cell>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size) : size_(size), cells_(size.area()) {}
  bool operator==(const Grid&) const = default;

  Size size() const { return size_; }
  Cell& operator[](BlockPos pos) { return cells_[index_of(pos)]; }
  Cell operator[](BlockPos pos) const { return cells_[index_of(pos)]; }

  std::span<Cell> cells() { return cells_; }
  std::span<const Cell> cells() const { return cells_; }
  std::span<Cell> column(int x) { return cells().subspan(index_of({x, 0}), size_.height); }
  std::span<const Cell> column(int x) const {
    return cells().subspan(index_of({x, 0}), size_.height);
  }

  void clear() { std::ranges::fill(cells_, Cell{}); }

 private:
  std::size_t index_of(BlockPos pos) const {
    assert(size_.contains({pos.x, pos.y}));
    return static_cast<std::size_t>(pos.x) * size_.height + pos.y;
  }

  Size size_;
  std::vector<Cell> cells_;
};

}  // namespace borough
