#include <fstream>
#include <list>
#include <thread>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"
#include "proto/link/files.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

using client::Session;
using std::chrono::milliseconds;
using testing::HasSubstr;

constexpr int kStepsPerSecond = 20;

std::string found_running(Player& founder, const std::string& rules) {
  client::NewCity city{.name = rules, .rules = rules, .flat = true, .funds = 1'000'000'000};
  if (rules != "town") {
    city.size = Size{32, 32};
    city.settings = {{"speed", 3}, {"disasters", 0}};
  }
  return founder.ask(&Session::create, city).city.id;
}

// Lays and clears one tile in turn, so that a command that is lost or doubled makes another fail.
struct Toiler {
  Toiler(const Link& link, const std::string& city, TilePos its_tile)
      : player(link), tile(its_tile) {
    player.join(city);
  }

  void keep_busy() {
    constexpr int kInFlight = 4;
    if (sent - answered >= kInFlight) return;
    player.session.command("", BuildCommand{sent++ % 2 == 0 ? "road" : "bulldoze", tile, tile},
                           [this](const auto& reply) {
                             EXPECT_TRUE(reply) << reply.error().message;
                             ++answered;
                           });
  }

  Player player;
  TilePos tile;
  int sent = 0, answered = 0;
};

class Crashes : public testing::Test {
 protected:
  Crashes() {
    for (const std::string rules : {"classic", "metro", "town"}) {
      const std::string city = found_running(watcher, rules);
      for (const int x : {2, 6, 10}) toilers.emplace_back(server.link(), city, TilePos{x, 2});
    }
    watcher.join(found_running(watcher, "classic"), {.spectate = true});
  }

  void toil_for(milliseconds time) {
    for (const auto end = std::chrono::steady_clock::now() + time;
         std::chrono::steady_clock::now() < end; std::this_thread::sleep_for(milliseconds(5))) {
      watcher.session.poll();
      for (Toiler& toiler : toilers) {
        toiler.player.session.poll();
        toiler.keep_busy();
      }
    }
  }

  std::int64_t step() const { return watcher.session.city()->figure("step"); }

  // Returns the steps that the watched city lost.
  std::int64_t crash_and_recover(std::optional<milliseconds> again_after) {
    server.kill();
    EXPECT_TRUE(watcher.until(
        [&] { return watcher.session.state() == client::ConnectionState::Reconnecting; }));
    const std::int64_t reached = step();
    const int resyncs = watcher.session.stats().resyncs;
    server.start();
    if (again_after) {
      for (Toiler& toiler : toilers) toiler.player.session.poll();
      std::this_thread::sleep_for(*again_after);
      server.kill();
      server.start();
    }
    EXPECT_TRUE(watcher.until([&] { return watcher.session.stats().resyncs > resyncs; }));
    const std::int64_t lost = reached - step();
    EXPECT_TRUE(eventually([&] {
      return std::ranges::count_if(toilers, [](Toiler& toiler) {
               toiler.player.session.poll();
               return toiler.answered < toiler.sent;
             }) == 0;
    }));
    return lost;
  }

  ServerProcess server;
  Player watcher{server.link()};
  std::list<Toiler> toilers;
};

// scripts/crash-soak asks for many more kills.
TEST_F(Crashes, LoseAndDoubleNoCommandUnderAnyRules) {
  const int kills = std::stoi(environment_variable("SOAK_KILLS").value_or("3"));
  Random random(std::stoull(environment_variable("SOAK_SEED").value_or("1")));
  std::int64_t most_lost = 0;
  for (int kill = 1; kill <= kills && !HasFailure(); ++kill) {
    // Some rounds outlast the bound, which a short one could not break.
    toil_for(milliseconds(kill % 20 == 0 ? 5000 + random.below(3000) : 20 + random.below(600)));
    const auto again_after =
        kill % 3 == 0 ? std::optional(milliseconds(random.below(100))) : std::nullopt;
    most_lost = std::max(most_lost, crash_and_recover(again_after));
  }
  EXPECT_LE(most_lost, 5 * kStepsPerSecond);

  int commands = 0;
  for (Toiler& toiler : toilers) {
    commands += toiler.sent;
    const client::LogQuery own{.span = {.player = toiler.player.session.server().player}};
    const client::Log log = toiler.player.ask(&Session::log, "", own);
    EXPECT_EQ(log.deeds.size(), std::min(toiler.sent, 200));
    EXPECT_EQ(
        traits(
            Player(server.link()).join(toiler.player.session.entry().id).tiles.at(toiler.tile).id)
            .kind,
        toiler.sent % 2 == 0 ? TileKind::Dirt : TileKind::Road);
  }
  std::cout << kills << " kills under load and " << kills / 3 << " in recovery, " << commands
            << " commands acknowledged, at most " << most_lost * 1000 / kStepsPerSecond
            << " ms of running lost\n";
}

TEST(Backup, IsTakenWhileTheServerRunsAndRestoredWhileItDoesNot) {
  BOROUGH_REQUIRE_SQLITE();
  ServerProcess server;
  const TempDir elsewhere;
  const std::string file = (elsewhere.path() / "monday.db").string();
  const auto run = [&](const std::string& command, const std::string& path) {
    Process process("borough-server", {command, path, "--data", server.data_dir().string()});
    return process.wait() == 0 ? "" : process.errors();
  };
  {
    Player builder(server.link());
    builder.join(builder.create("Town"));
    ASSERT_TRUE(builder.order(road_at({1, 1})));
    EXPECT_EQ(run("backup", file), "");
    EXPECT_THAT(run("backup", file), HasSubstr("exists"));
    ASSERT_TRUE(builder.order(road_at({5, 5})));
    EXPECT_THAT(run("restore", file), HasSubstr("stop it first"));
  }
  EXPECT_EQ(std::filesystem::status(file).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  server.kill();

  const auto torn = elsewhere.path() / "torn.db";
  std::filesystem::copy_file(file, torn);
  std::filesystem::resize_file(torn, std::filesystem::file_size(torn) / 2);
  EXPECT_THAT(run("restore", torn.string()), HasSubstr("cannot copy"));
  EXPECT_EQ(run("restore", file), "");
  server.start();
  Player witness(server.link());
  const client::Replica& city = witness.join("Town");
  EXPECT_EQ(traits(city.tiles.at({1, 1}).id).kind, TileKind::Road);
  EXPECT_EQ(traits(city.tiles.at({5, 5}).id).kind, TileKind::Dirt);
}

TEST(Backup, ByRootLeavesEveryFileToTheDirectorysOwner) {
  BOROUGH_REQUIRE_SQLITE();
  if (::geteuid() != 0) GTEST_SKIP() << "only root can give files away";
  constexpr uid_t kService = 4321;
  ServerProcess server;
  ASSERT_EQ(server.stop(), 0);
  const TempDir data;
  const TempDir elsewhere;
  ASSERT_EQ(::chown(data.path().c_str(), kService, kService), 0);
  const auto run = [&](const char* command, const char* file, const std::filesystem::path& on) {
    Process process("borough-server",
                    {command, (elsewhere.path() / file).string(), "--data", on.string()});
    EXPECT_EQ(process.wait(), 0) << process.errors();
    for (const auto& entry : std::filesystem::directory_iterator(data.path())) {
      struct stat status{};
      ASSERT_EQ(::stat(entry.path().c_str(), &status), 0);
      EXPECT_EQ(status.st_uid, kService) << command << " left " << entry.path();
    }
  };
  run("backup", "first.db", server.data_dir());
  run("restore", "first.db", data.path());
  EXPECT_TRUE(std::filesystem::exists(data.path() / "borough.db"));
  run("backup", "second.db", data.path());
  run("restore", "second.db", data.path());
}

#ifdef STALLING_DISK

TEST(Disk, WhenFullRefusesCommandsWithTheCauseAndServesAgainOnceThereIsRoom) {
  BOROUGH_REQUIRE_SQLITE();
  ServerProcess server;
  const auto limit_files_to = [&](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(::prlimit(server.process().id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  Player builder(server.link());
  const client::Replica& city = builder.join(builder.create("Town"));
  ASSERT_TRUE(builder.order(road_at({1, 1})));

  limit_files_to(std::filesystem::file_size(server.data_dir() / "borough.db-wal"));
  const auto refused = builder.order(road_at({9, 9}));
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().code, client::ErrorCode::Storage);
  EXPECT_THAT(refused.error().message, HasSubstr("File too large"));
  ASSERT_TRUE(builder.until([&] { return builder.session.stats().resyncs == 1; }));
  EXPECT_EQ(city.figure("funds"), Player::kFunds - 10);

  limit_files_to(RLIM_INFINITY);
  EXPECT_TRUE(builder.order(road_at({9, 9})));
  EXPECT_EQ(city.figure("funds"), Player::kFunds - 20);
}

TEST(Disk, StallingForTenSecondsHoldsUpAnswersAndNoFrame) {
  const TempDir data;
  const auto stall = data.path() / "stall";
  Process server("borough-server",
                 {"serve", "--data", data.path().string(), "--listen", "127.0.0.1:0"},
                 {{"LD_PRELOAD", STALLING_DISK}, {"STALL_WHILE", stall.string()}});
  ASSERT_TRUE(eventually([&] { return server.output().ends_with('\n'); }));
  Player builder(read_admin_link(data.path()).value());
  const client::Replica& city = builder.join(found_running(builder, "classic"));

  std::ofstream(stall).put('\n');
  std::optional<bool> applied;
  builder.session.command("", road_at({1, 1}),
                          [&](const auto& reply) { applied = reply.has_value(); });
  const std::int64_t end = city.figure("step") + 10 * kStepsPerSecond;
  std::chrono::steady_clock::duration longest_wait{};
  while (city.figure("step") < end) {
    const auto began = std::chrono::steady_clock::now();
    ASSERT_TRUE(
        builder.until([&, seen = city.figure("step")] { return city.figure("step") > seen; }));
    longest_wait = std::max(longest_wait, std::chrono::steady_clock::now() - began);
  }
  EXPECT_FALSE(applied);

  std::filesystem::remove(stall);
  ASSERT_TRUE(builder.until([&] { return applied.has_value(); }));
  EXPECT_TRUE(*applied);
  EXPECT_EQ(builder.session.stats().resyncs, 0);
  std::cout << "at most " << longest_wait / milliseconds(1) << " ms between two deltas\n";
}

#endif

}  // namespace
}  // namespace borough::test
