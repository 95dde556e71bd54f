#pragma once

#include <array>
#include <string_view>

#include "core/city/command.hpp"
#include "core/world/small_terrain.hpp"

// Every figure of the town rules. The rulebook prints them from here, and the comments cite the
// numbers of docs/rules/town.md.
namespace borough::town {

inline constexpr Size kSize = kSmallMapSize;

// T3.
inline constexpr Money kOpeningFunds = 2500;
inline constexpr int kOpeningMonth = 12;  // January of year 1.
inline constexpr int kUsualTax = 7, kMaxTax = 20;

// T4.
inline constexpr Money kRoadPrice = 10, kHomePrice = 40, kShopPrice = 60, kWorkshopPrice = 80;
inline constexpr Money kPlantPrice = 500, kParkPrice = 60;

// T5, by speed. Speed 0 waits for a builder.
inline constexpr std::array kFramesPerMonth{0, 60, 30, 10};
inline constexpr int kFramesPerSecond = 20;

// T8.
inline constexpr int kGlut = -20;

// T9.
inline constexpr int kPeoplePerLevel = 8, kShopJobsPerLevel = 6, kWorkshopJobsPerLevel = 10;

// T10.
inline constexpr int kPioneers = 40, kPeoplePerJob = 2;
inline constexpr int kShopJobsPer100 = 20, kWorkshopJobsPer100 = 35;
inline constexpr int kContent = 60, kPercentLeavingPerPoint = 2;
inline constexpr int kFullDemandBar = 40;

// T11.
inline constexpr int kZonesPerPlant = 24;

// T12.
inline constexpr int kReach = 2;
inline constexpr int kWorkshopSmoke = 2, kPlantSmoke = 3, kSmokeClearedByPark = 2;

// T14.
inline constexpr int kParkValue = 4, kWaterValue = 2, kTreesValue = 2;
inline constexpr int kTopLandValue = kParkValue + kWaterValue + kTreesValue;

// T15.
inline constexpr Money kRoadUpkeep = 2, kParkUpkeep = 2, kPlantUpkeep = 25;

// T16.
inline constexpr int kBaseHappiness = 50;
inline constexpr int kWorkHappiness = 15, kParkHappiness = 12, kSmokeUnhappiness = 30;
inline constexpr int kPeoplePerPark = 40;
inline constexpr int kUnhappinessPerTaxPoint = 3, kMostLowTaxHappiness = 3;

// T19.
struct Rank {
  std::string_view name;
  int people;
};
inline constexpr std::array<Rank, 6> kRanks{{{"Empty", 0},
                                             {"Hamlet", 1},
                                             {"Village", 50},
                                             {"Town", 200},
                                             {"City", 500},
                                             {"Metropolis", 1000}}};

// T20. A century.
inline constexpr std::size_t kLedgerMonths = 1200;

inline constexpr std::size_t kLessonCount = 12;
inline constexpr int kSolventMonthsToLearn = 12;

}  // namespace borough::town
