#pragma once

#include <algorithm>
#include <array>

#include "core/metro/workforce/people.hpp"

// The figures behind W10 and W11. Sums are for one worker.
namespace borough::metro {

inline constexpr Money kWage = 100;  // For a whole shift.
inline constexpr Money kNewcomersSavings = 200;
// What is saved beyond this goes in rent.
inline constexpr Money kMostSavings = 1000;
// By class of wealth.
inline constexpr std::array<Money, kWealthClasses> kLeastSavings{0, 100, 300, 600};
inline constexpr std::array<Money, kWealthClasses> kDailyRent{25, 35, 50, 65};

// A unit of goods is what one worker needs in a day.
inline constexpr Money kPriceOfGoods = 25;
inline constexpr int kGoodsMadeInAShift = 4;
inline constexpr int kGoodsInABasket = 16, kGoodsInALoad = 32;

inline constexpr int kEasyCommute = 200 * kTicksPerSecond;
inline constexpr int kHappinessWithoutShopping = 25;
// Below these a home stops growing, and declines.
inline constexpr int kHappinessToGrow = 30, kHappinessToStay = 15;

constexpr int wealth_for(Money savings) {
  return static_cast<int>(std::ranges::upper_bound(kLeastSavings, savings) -
                          kLeastSavings.begin()) -
         1;
}
static_assert(wealth_for(kNewcomersSavings) == Home{}.wealth);

constexpr bool has_car(int wealth) { return wealth > 0; }

// Short commutes are free, so that a village needs no planning.
constexpr int commute_penalty(int ticks) { return std::max(ticks - kEasyCommute, 0) / 4; }

constexpr bool lacks_income(const Home& home) {
  return home.in_arrears || home.days_without_wages >= 2;
}

}  // namespace borough::metro
