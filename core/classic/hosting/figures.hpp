#pragma once

#include <cstdint>
#include <vector>

#include "core/city/description.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {

struct Figure {
  FigureSpec spec;
  std::int64_t (*get)(const City&);
  void (*set)(City&, int) = nullptr;
};

const std::vector<Figure>& figure_table();

// The graphs. Residents and jobs are as the status shows them, and money is cash flow.
std::vector<Series> history_of(const City& city);

}  // namespace borough::classic
