#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "client/desktop/view/projection.hpp"

namespace borough::view {

using Quad = std::array<Vec2, 4>;

// A value that changes evenly across the plane.
struct Slope {
  float per_x = 0, per_y = 0, base = 0;
  constexpr float at(Vec2 point) const { return per_x * point.x + per_y * point.y + base; }
};

// Where a convex shape begins and ends on each of a number of rows. Row n is at y = n + 0.5.
class Spans {
 public:
  // The corners run clockwise.
  void trace(const Quad& corners, int rows) {
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
    limit(top.y, bottom.y, rows);
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const Vec2 a = corners[index];
      const Vec2 b = corners[(index + 1) % corners.size()];
      if (a.y < b.y) trace_edge(a, b, rights_.data());
      if (b.y < a.y) trace_edge(b, a, lefts_.data());
    }
  }

  void trace(Vec2 centre, Vec2 radii, int rows) {
    limit(centre.y - radii.y, centre.y + radii.y, rows);
    for (int row = first_; row < end_; ++row) {
      const float down = (static_cast<float>(row) + 0.5F - centre.y) / radii.y;
      const float half = radii.x * std::sqrt(std::max(1 - down * down, 0.F));
      lefts_[row] = centre.x - half;
      rights_[row] = centre.x + half;
    }
  }

  // Visits (row, first column, end column). On row n, a column is sampled inset(n) from its left.
  void for_each(int columns, auto&& inset, auto&& visit) const {
    const auto width = static_cast<float>(columns);
    for (int row = first_; row < end_; ++row) {
      const float shift = 1 - inset(row);
      const int first = static_cast<int>(std::clamp(lefts_[row] + shift, 0.F, width));
      const int end = static_cast<int>(std::clamp(rights_[row] + shift, 0.F, width));
      if (first < end) visit(row, first, end);
    }
  }

 private:
  static int row_below(float y) { return ceiling_of(y - 0.5F); }

  void limit(float top, float bottom, int rows) {
    if (std::ssize(lefts_) < rows) {
      lefts_.resize(rows);
      rights_.resize(rows);
    }
    first_ = std::max(row_below(top), 0);
    end_ = std::min(row_below(bottom), rows);
  }

  void trace_edge(Vec2 top, Vec2 bottom, float* xs) const {
    const float lean = (bottom.x - top.x) / (bottom.y - top.y);
    const int end = std::min(row_below(bottom.y), end_);
    for (int row = std::max(row_below(top.y), first_); row < end; ++row)
      xs[row] = top.x + (static_cast<float>(row) + 0.5F - top.y) * lean;
  }

  std::vector<float> lefts_, rights_;
  int first_ = 0, end_ = 0;
};

// A line as a quad, with the slope of a value that runs from one end to the other.
struct Stroke {
  Quad corners{};
  Slope value{};

  Stroke(Vec2 from, Vec2 to, float width, float from_value, float to_value) {
    if (length(to - from) < 0.01F) to.y += 0.01F;
    const Vec2 along = to - from;
    const Vec2 aside = right_of(unit(along)) * (width / 2);
    const Vec2 rate = along * ((to_value - from_value) / dot(along, along));
    corners = {from - aside, to - aside, to + aside, from + aside};
    value = {rate.x, rate.y, from_value - dot(rate, from)};
  }
};

}  // namespace borough::view
