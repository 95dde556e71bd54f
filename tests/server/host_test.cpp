#include <future>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/rule_sets/rule_sets.hpp"
#include "core/world/random.hpp"
#include "proto/codec/compression.hpp"
#include "proto/codec/convert.hpp"
#include "server/access/limits.hpp"
#include "server/access/names.hpp"
#include "server/access/rate.hpp"
#include "server/host/live_city.hpp"
#include "server/net/http.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace borough::server {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using Time = std::chrono::steady_clock::time_point;

TEST(RateLimit, AllowsABurstAndThenItsRate) {
  RateLimit rate({10, 10});
  const auto allowed_at = [&](milliseconds time) {
    int count = 0;
    while (rate.allows(Time{} + time)) ++count;
    return count;
  };
  EXPECT_EQ(allowed_at(milliseconds(0)), 10);
  EXPECT_EQ(allowed_at(milliseconds(350)), 3);
  EXPECT_EQ(allowed_at(milliseconds(60'000)), 10);
}

TEST(Name, MayBeInAnyScriptButNotSteerWhatShowsIt) {
  EXPECT_EQ(*clean_name("\u00A0 Stäbchenfisch 서버\r\n"), "Stäbchenfisch 서버");
  std::string longest;
  for (std::size_t count = 0; count < limits::kNameCharacters; ++count) longest += "서";
  EXPECT_TRUE(clean_name(longest));
  for (const std::string& name : std::vector<std::string>{
           "", "  ", "a\nb", "\x1b[2J", {'a', '\xe2', '\x80', '\xae'}, longest + "x"})
    EXPECT_FALSE(clean_name(name)) << name;
}

TEST(MetricsPage, IsNotPublicUnlessAsked) {
  const Metrics metrics;
  const auto status = [&](bool from_loopback, const HttpPolicy& policy) {
    return response_to({.method = "GET", .path = "/metrics", .from_loopback = from_loopback},
                       policy, metrics)
        ->status;
  };
  EXPECT_EQ(status(true, {}), 200);
  EXPECT_EQ(status(false, {.loopback_only = false}), 403);
  EXPECT_EQ(status(true, {.loopback_only = false, .behind_proxy = true}), 403);
  EXPECT_EQ(status(false, {.loopback_only = false, .public_metrics = true}), 200);
}

std::unique_ptr<Simulation> bare_city(std::uint64_t seed) {
  return std::move(rule_sets()[0]->found({.seed = seed, .size = Size{32, 32}, .flat = true})->city);
}

// Plays at random, and returns what the store would hold after a crash.
StoredCity play_and_journal(Simulation& city, Random& random) {
  StoredCity stored{.facts = {"id", city.rules().name}, .snapshots = {snapshot_of(city, {})}};
  stored.snapshots[0].state = codec::compress(stored.snapshots[0].state);
  const auto record = [&](std::string entry) {
    stored.journal.push_back({{1, ++stored.progress.record, city.frame()}, 1, 0, std::move(entry)});
  };
  const auto& rules = city.rules();
  for (int turn = 0; turn < 40; ++turn) {
    city.advance(random.below(12));
    const TilePos pos = random.tile_in(whole(city.tiles().size()));
    Command command = BuildCommand{
        rules.tools[random.below(static_cast<int>(rules.tools.size()))].name, pos, pos};
    if (random.one_in(6)) command = SetCommand{"speed", random.below(5)};
    if (random.one_in(20)) command = ActCommand{"fire"};
    if (const Outcome outcome = city.apply(command)) record(entry_for(command, *outcome));
    if (!random.one_in(8)) continue;
    city.set_attended(!city.attended());
    record(entry_for_attendance(city.attended()));
  }
  city.advance(random.below(12));
  stored.progress.frame = city.frame();
  return stored;
}

RC_GTEST_PROP(Recovery, ReachesTheStateThatTheCityHad, (std::uint64_t seed)) {
  Random random(seed);
  const auto city = bare_city(seed);
  const auto recovered = recover(play_and_journal(*city, random));
  RC_ASSERT(recovered.has_value());
  RC_ASSERT(state_hash(*recovered->simulation) == state_hash(*city));
}

TEST(Recovery, KeepsRecordedEffectsUnderOtherRules) {
  const auto city = bare_city(1);
  StoredCity stored{.facts = {"id", "classic"}, .snapshots = {snapshot_of(*city, {})}};
  stored.snapshots[0].state = codec::compress(stored.snapshots[0].state);
  const BuildCommand road{"road", {1, 1}, {4, 1}};
  Effect effect = *city->apply(road);
  effect.cost = 7;
  stored.journal = {{{1, 1, 0}, 1, 0, entry_for(road, effect)}};
  stored.progress = {1, 1, 0};

  // Whether the version says so, or the replay shows it.
  for (const int older_by : {1, 0}) {
    stored.snapshots[0].rules_version = city->rules().version - older_by;
    const auto recovered = recover(stored);
    ASSERT_TRUE(recovered);
    EXPECT_EQ(recovered->simulation->tiles(), city->tiles());
    EXPECT_EQ(figure_of(*recovered->simulation, "funds"), figure_of(*city, "funds") + 40 - 7);
  }
  stored.snapshots[0].rules_version = city->rules().version + 1;
  EXPECT_THAT(recover(stored).error(), testing::HasSubstr("later version"));
}

struct CountingViewer final : Viewer {
  using Viewer::Viewer;
  void receive(StreamPart part, const wire::Bytes& message) override {
    (part == StreamPart::Keyframe ? joining : streamed) +=
        message->size() + wire::framing_bytes(message->size());
  }
  std::size_t joining = 0, streamed = 0;
};

TEST(LiveCity, StreamsRealCitiesWithinTheirBudgets) {
  BOROUGH_REQUIRE_REFERENCE();
  constexpr int kSeconds = 120;
  const test::TempDir data;
  Metrics metrics;
  wire::Loop loop;
  Store store(data.path(), metrics);
  const LiveCity::Surroundings surroundings{loop, store, metrics, {}};
  for (const auto& [name, budget] : {std::pair{"haight.cty", 900}, std::pair{"kobe.cty", 500}}) {
    auto founded =
        rule_sets()[0]->found({.file = test::read_file(*test::reference_dir() / "cities" / name),
                               .settings = {{"speed", 3}}});
    founded.value().city->set_attended(false);
    LiveCity city({{"id", "classic"}, std::move(founded->city), {.epoch = 1}}, surroundings);
    const auto plain =
        std::make_shared<CountingViewer>(loop, Standing{.name = "Plain", .role = pb::SPECTATOR});
    const auto greedy =
        std::make_shared<CountingViewer>(loop, Standing{.name = "Greedy", .role = pb::SPECTATOR});
    pb::Subscription overlays;
    overlays.set_all_overlays(true);
    loop.call([&] {
      city.add_viewer(plain, {});
      city.add_viewer(greedy, *city.layers_for(overlays));
      for (int frame = 0; frame < 20 * kSeconds; ++frame) city.advance(1);
    });
    loop.call([] {});

    std::cout << name << ": join " << plain->joining << " B, then " << plain->streamed / kSeconds
              << " B/s, or " << greedy->streamed / kSeconds << " B/s with every overlay\n";
    EXPECT_GT(plain->streamed, 0);
    EXPECT_GT(greedy->streamed, plain->streamed);
    EXPECT_LE(plain->joining, 10'000);
    EXPECT_LE(plain->streamed / kSeconds, budget);
    EXPECT_LE(greedy->streamed / kSeconds, 2200);
  }
}

TEST(LiveCity, PromisesNothingAndTakesOnlySoMuchWhileTheDiskStalls) {
  const test::TempDir data;
  Metrics metrics;
  wire::Loop loop;
  Store store(data.path(), metrics);
  RecoveredCity founded{{"id", "classic"}, bare_city(1), {.epoch = 1}};
  store.wait([&](Database& db) {
    insert_city(db, founded.facts, "Name", {32, 32}, kNoPlayer,
                snapshot_of(*founded.simulation, {}));
  });
  const LiveCity::Surroundings surroundings{loop, store, metrics, {}};
  const auto city = std::make_shared<LiveCity>(std::move(founded), surroundings);

  std::promise<void> disk_returns;
  store.write(
      loop, [stall = disk_returns.get_future()](Database&) { stall.wait(); }, [](const auto&) {});
  int acknowledged = 0;
  int busy = 0;
  loop.call([&] {
    for (int count = 0; count < limits::kPendingCommandsPerCity + 5; ++count) {
      pb::Order order;
      const TilePos pos{count % 32, count / 32};
      *order.mutable_command() = codec::to_pb(BuildCommand{"road", pos, pos});
      city->submit({}, order, [&](const OrError<pb::Applied>& answer) {
        acknowledged += answer ? 1 : 0;
        busy += !answer && answer.error().code() == pb::Error::BUSY ? 1 : 0;
      });
    }
    city->advance(5);
  });
  loop.call([&] {
    EXPECT_EQ(acknowledged, 0);
    EXPECT_EQ(busy, 5);
    EXPECT_EQ(city->simulation().frame(), 5);
    EXPECT_EQ(figure_of(city->simulation(), "funds"),
              20'000 - 10 * limits::kPendingCommandsPerCity);
  });

  disk_returns.set_value();
  store.wait();
  loop.call([&] { EXPECT_EQ(acknowledged, limits::kPendingCommandsPerCity); });
}

}  // namespace
}  // namespace borough::server
