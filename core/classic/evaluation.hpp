#pragma once

#include <cstdint>

#include "core/city/command.hpp"
#include "core/classic/census.hpp"

namespace borough::classic {

struct City;

enum class Problem : std::uint8_t { Crime, Pollution, Housing, Taxes, Traffic, Unemployment, Fire };
template <typename Value>
using ByProblem = Table<Problem, Value, 7>;

// The populations above which a city is of the next class, and at which it has a milestone.
inline constexpr std::array<std::int64_t, 5> kPopulationMarks{2'000, 10'000, 50'000, 100'000,
                                                              500'000};

struct Evaluation {
  int score = 500;
  int approval = 0;
  int city_class = 0;
  std::int64_t population = 0, change = 0;
  Money assessed_value = 0;
  int average_traffic = 0;
  ByProblem<int> votes{};
  bool operator==(const Evaluation&) const = default;
};

// C47 to C51.
void evaluate(City& city);

}  // namespace borough::classic
