#pragma once

#include <cstddef>
#include <cstdint>

#include "core/city/description.hpp"
#include "core/classic/calendar.hpp"
#include "core/metro/traffic/vehicles.hpp"

namespace borough::metro {

inline constexpr int kTicksPerStep = 4;
// In which every zone has its turn, as it does in a classic cycle.
inline constexpr int kTicksPerCycle = kTicksPerStep * classic::kPhases;
inline constexpr int kTicksPerDay = kTicksPerStep * classic::kStepsPerYear;
inline constexpr int kTicksPerShift = kTicksPerDay / 2;

// A city is founded at six in the morning, as the day shift begins.
constexpr int minute_of_day(Tick now) {
  return static_cast<int>(now % kTicksPerDay * kMinutesPerDay / kTicksPerDay + 360) %
         kMinutesPerDay;
}

// W7. Shifts are counted from the founding, so the even ones are by day.
using Shift = std::int64_t;
constexpr Shift shift_at(Tick now) { return now / kTicksPerShift; }

// Arrays by shift have the day first.
inline constexpr std::size_t kDay = 0, kNight = 1;
constexpr std::size_t day_or_night(Shift shift) { return shift % 2 == 0 ? kDay : kNight; }

}  // namespace borough::metro
