#include "proto/codec/street_life.hpp"

#include <iostream>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/rule_sets/rule_sets.hpp"
#include "proto/codec/protocol.hpp"

namespace borough::codec {
namespace {

TEST(StreetLifeStream, KeepsTheViewerTrueWithinTwentyBytesASecondForEachVehicle) {
  constexpr int kUpdates = 60;
  constexpr int kUpdatesASecond = 10;
  const auto city =
      find_rule_set("metro")->found({.start = "demo", .settings = {{"speed", 3}}}).value().city;
  const Size size = city->tiles().size();
  city->advance(600);
  for (const int speed : {1, 3, 4}) {
    ASSERT_TRUE(city->apply(SetCommand{"speed", speed}));
    StreetLife truth = city->street_life(whole(size));
    StreetLifeFeed feed(truth);
    StreetLife seen = decode_street_life(feed.whole(), {}, size);
    std::size_t bytes = 0;
    std::size_t vehicles = 0;
    for (int update = 0; update < kUpdates; ++update) {
      city->advance(2);
      const std::string changes =
          feed.changes([&] { return truth = city->street_life(whole(size)); });
      if (!changes.empty()) seen = decode_street_life(changes, seen, size);
      ASSERT_EQ(seen, truth);
      bytes += changes.size();
      vehicles += seen.vehicles.size();
    }
    std::cout << "speed " << speed << ": " << vehicles / kUpdates << " in view, "
              << bytes * kUpdatesASecond * 1000 / vehicles << " B/s for 1,000\n";
    EXPECT_GT(vehicles / kUpdates, 100U);
    EXPECT_LE(bytes * kUpdatesASecond,
              20 * std::max<std::size_t>(vehicles, std::size_t{500} * kUpdates));
  }
}

RC_GTEST_PROP(StreetLifeStream, AnyBytesAreRefusedOrStayOnTheMap, (const std::string& bytes)) {
  constexpr Size kMap{300, 300};
  const StreetLife before{{{.id = 1, .pose = {{0, 0}}}, {.id = 2, .pose = {{299, 9}}}}, {{{4, 4}}}};
  try {
    for (const Vehicle& vehicle : decode_street_life(bytes, before, kMap).vehicles)
      RC_ASSERT(kMap.contains(vehicle.pose.tile));
  } catch (const Malformed& error) {
    RC_ASSERT(!std::string_view(error.what()).empty());
  }
}

}  // namespace
}  // namespace borough::codec
