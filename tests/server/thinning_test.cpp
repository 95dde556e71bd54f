#include "server/store/thinning.hpp"

#include <algorithm>
#include <vector>

#include <gmock/gmock.h>

namespace borough::server {
namespace {

TEST(Thinning, KeepsTheLastHourDenseAndOlderTimesEverSparser) {
  constexpr Moment kMinute = 1200;
  std::vector<Stop> stops;
  for (Moment minute = 0; minute <= 600; ++minute)
    stops.push_back({.moment = minute * kMinute, .bytes = 20'000});
  const auto dropped = stops_to_drop(stops, {7 * kMinute}, 2'000'000);
  const auto dropped_in_hour = [&](int hour) {
    return std::ranges::count_if(dropped, [&](Moment at) { return at / (60 * kMinute) == hour; });
  };
  EXPECT_EQ(dropped.size(), 501);
  EXPECT_EQ(dropped_in_hour(9), 0);
  EXPECT_LT(dropped_in_hour(8), dropped_in_hour(1));
  EXPECT_THAT(dropped, testing::Each(testing::Not(testing::AnyOf(0, 7 * kMinute))));
}

TEST(Thinning, LeavesABoundedNumberOfTheSmallestStops) {
  std::vector<Stop> stops(80'000);
  for (Moment moment = 0; moment < std::ssize(stops); ++moment)
    stops[moment] = {.moment = moment, .bytes = 243};
  EXPECT_EQ(stops.size() - stops_to_drop(stops, {}, 20'000'000).size(), 1250);
}

}  // namespace
}  // namespace borough::server
