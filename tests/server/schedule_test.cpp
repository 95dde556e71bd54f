#include "server/host/schedule.hpp"

#include <chrono>
#include <vector>

#include <gmock/gmock.h>

namespace borough::server {
namespace {

using std::chrono::microseconds;

// Time passes only when a city works or the loop waits.
struct ModelClock {
  static inline std::chrono::steady_clock::time_point time{};
  static std::chrono::steady_clock::time_point now() { return time; }
};

struct CountingCity {
  void advance(std::int64_t count) {
    frames += count;
    longest_run = std::max(longest_run, count);
    ModelClock::time += count * frame_cost;
  }
  microseconds frame_cost{2};
  std::int64_t frames = 0, longest_run = 0;
};

struct ModelLoop {
  void add(std::vector<CountingCity>& cities, Pace pace) {
    for (CountingCity& city : cities) schedule.set_pace(city, pace);
  }

  // Each timer fires a little late, as on a real clock.
  void run_for(int seconds) {
    const auto end = ModelClock::time + std::chrono::seconds(seconds);
    while (ModelClock::time < end) {
      const auto due = schedule.next_due().value_or(end) + microseconds(100);
      ModelClock::time = std::max(ModelClock::time, std::min(due, end));
      const auto began = ModelClock::time;
      schedule.run_due([this](auto late) { worst_lateness = std::max(worst_lateness, late); });
      longest_slice = std::max(longest_slice, ModelClock::time - began);
    }
  }

  // The part of its frames that the first of each group runs in the next 32 s.
  std::vector<double> shares_of(const std::vector<std::vector<CountingCity>*>& groups) {
    constexpr int kSeconds = 32;
    for (auto* group : groups) group->front().frames = 0;
    worst_lateness = longest_slice = {};
    run_for(kSeconds);
    std::vector<double> shares;
    shares.reserve(groups.size());
    for (auto* group : groups)
      shares.push_back(static_cast<double>(group->front().frames) / (20 * kSeconds));
    return shares;
  }

  Schedule<CountingCity, ModelClock> schedule;
  std::chrono::nanoseconds worst_lateness{}, longest_slice{};
};

TEST(Schedule, RunsTwentyFramesASecondWithoutDrift) {
  ModelLoop loop;
  std::vector<CountingCity> watched(7);
  std::vector<CountingCity> unwatched(1);
  loop.add(watched, Pace::Watched);
  loop.add(unwatched, Pace::InRuns);
  loop.run_for(600);

  for (CountingCity& city : watched) {
    loop.schedule.catch_up(city);
    EXPECT_EQ(city.frames, 12'000);
    EXPECT_EQ(city.longest_run, 2);
  }
  loop.schedule.catch_up(unwatched[0]);
  EXPECT_EQ(unwatched[0].frames, 12'000);
  EXPECT_EQ(unwatched[0].longest_run, 64);
  EXPECT_EQ(loop.schedule.take_lost_time().count(), 0);
}

TEST(Schedule, GivesUpTheTimeOfAStallRatherThanBuildABacklog) {
  ModelLoop loop;
  std::vector<CountingCity> city(1);
  loop.add(city, Pace::Watched);
  ModelClock::time += std::chrono::seconds(10);
  loop.run_for(1);
  loop.schedule.catch_up(city[0]);
  EXPECT_EQ(city[0].frames, 27);
  EXPECT_DOUBLE_EQ(loop.schedule.take_lost_time().count(), 9.65);
  EXPECT_EQ(loop.schedule.strain_of(city[0]).share, 1);
}

TEST(Schedule, OwesNothingForTimeSpentStill) {
  ModelLoop loop;
  CountingCity city;
  loop.schedule.set_pace(city, Pace::Watched);
  loop.schedule.set_pace(city, Pace::Still);
  EXPECT_FALSE(loop.schedule.next_due());
  loop.run_for(5);
  loop.schedule.set_pace(city, Pace::InRuns);
  loop.run_for(1);
  loop.schedule.catch_up(city);
  EXPECT_EQ(city.frames, 20);
}

TEST(Schedule, KeepsCostlyUnwatchedCitiesFromMakingWatchedOnesLate) {
  ModelLoop loop;
  std::vector<CountingCity> watched(20);
  std::vector<CountingCity> costly(80, {.frame_cost = microseconds(400)});
  loop.add(watched, Pace::Watched);
  loop.add(costly, Pace::InRuns);
  EXPECT_THAT(loop.shares_of({&watched, &costly}), testing::Each(testing::DoubleNear(1, 0.01)));
  EXPECT_LT(loop.worst_lateness, microseconds(2000));
}

TEST(Schedule, AtTwiceItsLoadSlowsTheCostliestFirstAndRecovers) {
  for (const Pace pace : {Pace::Watched, Pace::InRuns}) {
    ModelLoop loop;
    std::vector<CountingCity> cheap(500, {.frame_cost = microseconds(20)});
    std::vector<CountingCity> costly(50, {.frame_cost = microseconds(600)});
    std::vector<CountingCity> costliest(50, {.frame_cost = microseconds(1200)});
    for (auto* group : {&cheap, &costly, &costliest}) loop.add(*group, pace);
    loop.run_for(10);
    const auto shares = loop.shares_of({&cheap, &costly, &costliest});
    EXPECT_GT(shares[0], 0.97);
    EXPECT_NEAR(shares[1], 0.62, 0.1);
    EXPECT_NEAR(shares[2], 0.31, 0.05);
    EXPECT_LT(loop.longest_slice, microseconds(5000));

    loop.add(costliest, Pace::Still);
    loop.run_for(5);
    EXPECT_THAT(loop.shares_of({&cheap, &costly}), testing::Each(testing::DoubleNear(1, 0.01)));
    EXPECT_EQ(loop.schedule.strain_of(costly[0]).share, 1);
  }
}

TEST(Schedule, InOverloadSparesWatchedCitiesThatCostAsMuchAsTheRest) {
  ModelLoop loop;
  std::vector<CountingCity> watched(100, {.frame_cost = microseconds(40)});
  std::vector<CountingCity> unwatched(2400, {.frame_cost = microseconds(40)});
  loop.add(watched, Pace::Watched);
  loop.add(unwatched, Pace::InRuns);
  loop.run_for(10);
  const auto shares = loop.shares_of({&watched, &unwatched});
  EXPECT_GT(shares[0], 0.99);
  EXPECT_NEAR(shares[1], 0.48, 0.06);
}

}  // namespace
}  // namespace borough::server
