#include <future>

#include <gmock/gmock.h>

#include "core/rule_sets/rule_sets.hpp"
#include "server/host/history/past.hpp"
#include "server/host/shard.hpp"
#include "tests/support/process.hpp"

namespace borough::server {
namespace {

std::unique_ptr<Simulation> empty_city() {
  return std::move(rule_sets()[0]->found({.size = Size{32, 32}, .flat = true})->city);
}

// A join that was looked up before a ban must be looked up again, whichever copy of the city it
// meets.
TEST(Standing, IsStillKnownToHaveChangedOnceTheCityIsLoadedAgain) {
  const test::TempDir data;
  Metrics metrics;
  wire::Loop loop;
  Store store(data.path(), metrics);
  store.wait([](Database& db) {
    insert_city(db, {"id", "classic"}, "Name", {32, 32}, kNoPlayer, snapshot_of(*empty_city(), {}));
  });
  Shard shard(loop, store, metrics, {}, [](const std::string& /*neighbour*/) {});
  const auto in_city = [&](const std::function<void(LiveCity&)>& work) {
    std::promise<void> done;
    shard.visit("id", [&](const OrError<LiveCity*>& city) {
      EXPECT_TRUE(city);
      if (city) work(**city);
      done.set_value();
    });
    done.get_future().wait();
  };

  const auto looked_up_at = wire::Clock::now();
  std::int64_t epoch = 0;
  in_city([&](LiveCity& city) {
    epoch = city.epoch();
    city.enforce(pb::Moderate::BAN, {.players = {7}}, [](const auto& /*enforced*/) {});
    Past founding;
    founding.simulation = empty_city();
    city.roll_back({}, founding, [](const auto& /*rolled_back*/) {});
  });
  in_city([&](const LiveCity& city) {
    EXPECT_GT(city.epoch(), epoch);
    EXPECT_GE(city.standings_changed_at(), looked_up_at);
  });
  shard.stop();
  store.wait();
  loop.stop();
}

TEST(Hush, EndsAnHourAfterTheLatestBanAndCannotBeSetByARequest) {
  Council council{Society{}};
  const Standing fresh{.player = 8, .newcomer = true};
  council.hush_newcomers_after(7, 1000);
  council.hush_newcomers_after(9, 2000);
  pb::Policy echoed = council.policy();
  echoed.mutable_hush()->set_until(1);
  ASSERT_TRUE(council.amend(echoed));
  EXPECT_FALSE(council.check_voice(fresh, 2000 + 3599));
  EXPECT_TRUE(council.check_voice(fresh, 2000 + 3600));
  EXPECT_TRUE(council.check_voice({.player = 7, .newcomer = true}, 2000));
}

}  // namespace
}  // namespace borough::server
