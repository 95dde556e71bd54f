#pragma once

#include <cstdint>

namespace borough::classic {

inline constexpr int kPhases = 16;
inline constexpr int kTicksPerMonth = 4;
inline constexpr int kTicksPerYear = 48;
inline constexpr int kStepsPerYear = kPhases * kTicksPerYear;
inline constexpr int kFirstYear = 1900;

// Since January of year 0 (C4).
constexpr std::int64_t month_at(std::int64_t clock) {
  return std::int64_t{kFirstYear} * 12 + clock / kTicksPerMonth;
}

struct Time {
  std::int64_t frame = 0;       // Of 50 ms each.
  std::int64_t rule_frame = 0;  // The rulebook's frames, of which fast-forward runs several in one.
  std::int64_t step = 0;
  std::int64_t clock = 0;
  bool operator==(const Time&) const = default;

  // Counted from 1. Within a step, `step` already includes it.
  std::int64_t cycle() const { return (step + kPhases - 1) / kPhases; }
};

}  // namespace borough::classic
