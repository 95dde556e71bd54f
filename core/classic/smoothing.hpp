#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/world/grid.hpp"

namespace borough::classic {

// Replaces each block by combine(itself, the sum of its four neighbours), so many times (C33).
template <typename Cell>
void smooth(Grid<Cell>& grid, int passes, auto combine) {
  // With a border of zeros a pass is one flat loop, which the compiler vectorises.
  const auto [width, height] = grid.size();
  const std::ptrdiff_t stride = height + 1;
  std::vector<Cell> before((width + 2) * stride);
  std::vector<Cell> after(before.size());
  for (int x = 0; x < width; ++x)
    std::ranges::copy(grid.column(x), before.begin() + (x + 1) * stride);

  for (int pass = 0; pass < passes; ++pass) {
    const Cell* __restrict from = before.data();
    Cell* __restrict to = after.data();
    for (std::ptrdiff_t i = stride; i < (width + 1) * stride; ++i) {
      const int around = from[i - 1] + from[i + 1] + from[i - stride] + from[i + stride];
      to[i] = static_cast<Cell>(combine(from[i], around));
    }
    for (int x = 1; x <= width; ++x) to[x * stride + height] = 0;
    std::swap(before, after);
  }

  for (int x = 0; x < width; ++x)
    std::copy_n(before.begin() + (x + 1) * stride, height, grid.column(x).begin());
}

template <typename Cell>
void blur(Grid<Cell>& grid, int passes) {
  smooth(grid, passes, [](int own, int around) {
    return std::min<std::uint16_t>(static_cast<std::uint16_t>(own + around) / 4, 255);
  });
}

template <typename Cell>
void spread(Grid<Cell>& grid, int passes) {
  smooth(grid, passes, [](int own, int around) { return (own + around / 4) / 2; });
}

}  // namespace borough::classic
