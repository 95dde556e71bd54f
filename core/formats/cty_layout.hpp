#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/world/coordinates.hpp"

// Every binary form is six histories, a block of settings, and the map column by column.
namespace borough::formats {

inline constexpr std::size_t kHistoryCount = 6;
inline constexpr std::size_t kSettingCount = 120;

inline constexpr Size kClassicSize{120, 100};
inline constexpr std::array<Size, 3> kCtySizes{kClassicSize, Size{240, 200}, Size{360, 300}};

// Places in the block of settings. The clock, the funds and the shares take two words each.
enum class Setting : std::uint8_t {
  OutsideMarket = 1,
  ResidentialPopulation = 2,
  CommercialPopulation = 3,
  IndustrialPopulation = 4,
  ResidentialValve = 5,
  CommercialValve = 6,
  IndustrialValve = 7,
  Clock = 8,
  CrimeTrend = 10,
  PollutionTrend = 11,
  AverageLandValue = 12,
  AverageCrime = 13,
  AveragePollution = 14,
  Level = 15,
  CityClass = 16,
  Score = 17,
  Funds = 50,
  AutoBulldoze = 52,
  AutoBudget = 53,
  GoToEvents = 54,
  Sound = 55,
  Tax = 56,
  Speed = 57,
  PoliceShare = 58,
  FireShare = 60,
  RoadShare = 62,
};

}  // namespace borough::formats
