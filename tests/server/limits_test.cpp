// The limits of docs/hosting.md that no test of a feature reaches.
#include "server/access/limits.hpp"

#include <deque>
#include <future>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "proto/codec/convert.hpp"
#include "server/access/members.hpp"
#include "server/host/builds.hpp"
#include "server/host/journal.hpp"
#include "server/host/room.hpp"
#include "tests/server/raw_client.hpp"
#include "tests/support/server_process.hpp"
#include "tests/support/stored.hpp"

namespace borough::server {
namespace {

using test::RawClient;
using testing::HasSubstr;
using testing::StartsWith;

class Limits : public testing::Test {
 protected:
  Limits() {
    admin.hello();
    city = admin.create("Testham");
  }

  Database database() const { return test::database_of(server); }

  // Rows in the number that only years of play would bring. The statement selects from `numbers`.
  void add_rows(int count, const std::string& statement) {
    database().change(
        fmt::format("WITH RECURSIVE numbers (n) AS (SELECT 1001 UNION ALL "
                    "SELECT n + 1 FROM numbers WHERE n < {}) {}",
                    1000 + count, statement));
  }
  void add_members(int count, pb::Role role) {
    add_rows(count,
             "INSERT INTO players (id, secret_hash, name) SELECT n, n, 'P' || n FROM numbers");
    add_rows(count, fmt::format("INSERT INTO members (player, city, role, since) "
                                "SELECT n, '{}', {}, n FROM numbers",
                                city, int{role}));
  }

  pb::Request about_city() const {
    pb::Request request;
    request.set_city(city);
    return request;
  }
  Link keyless() const { return {.address = server.link().address}; }
  bool has_metric(const std::string& line) const {
    return test::http_get(server.link().address, "/metrics").contains("\nborough_" + line + "\n");
  }

  test::ServerProcess server{{"--creators", "anyone"}};
  RawClient admin{server.link()};
  std::string city;
};

TEST_F(Limits, APlayerPastTheLastNeedsAnInvitation) {
  BOROUGH_REQUIRE_SQLITE();
  database().change(
      "INSERT INTO players (id, secret_hash, name) VALUES (?, 'hash', 'Last but one')",
      {limits::kPlayersWithoutKey - 1});
  const std::string last = "the secret of the last";
  const std::string next = "the secret of the next";
  EXPECT_TRUE(RawClient(keyless()).hello(last).has_welcome());
  EXPECT_THAT(RawClient(keyless()).hello(next).error().message(), HasSubstr("no more players"));
  EXPECT_TRUE(RawClient(keyless()).hello(last).has_welcome());
  EXPECT_TRUE(RawClient(admin.invite(city, pb::BUILDER)).hello(next).has_welcome());
}

TEST_F(Limits, AFullCityTakesNoNewMemberAndListsOnlySome) {
  BOROUGH_REQUIRE_SQLITE();
  add_members(limits::kMembersPerCity - 1, pb::SPECTATOR);
  const Link link = admin.invite(city, pb::BUILDER);
  const std::string last = "the secret of the last";
  EXPECT_TRUE(RawClient(link).hello(last).has_welcome());
  EXPECT_THAT(RawClient(link).hello("the secret of the next").error().message(),
              HasSubstr("limit of 50000 members"));
  EXPECT_TRUE(RawClient(link).hello(last).has_welcome());

  pb::Request request = about_city();
  request.mutable_members();
  const pb::People people = admin.ask(request).members();
  EXPECT_EQ(people.first_size(), limits::kPeopleListed);
  EXPECT_EQ(people.total(), limits::kMembersPerCity + 1);  // And the administrator, who asks.
  request.mutable_members()->set_search("1001");
  EXPECT_THAT(admin.ask(request).members().first(),
              testing::Contains(testing::Property(&pb::Person::player, 1001)));
}

TEST_F(Limits, InvitationsAreRefusedUntilOneHasLapsed) {
  BOROUGH_REQUIRE_SQLITE();
  add_rows(
      limits::kInvitesPerCity - 1,
      "INSERT INTO link_keys (id, hash, city, role) SELECT n, n, '" + city + "', 1 FROM numbers");
  pb::Request invite = about_city();
  invite.mutable_invite()->set_role(pb::BUILDER);
  EXPECT_TRUE(admin.ask(invite).has_invitation());
  EXPECT_THAT(admin.ask(invite).error().message(), HasSubstr("limit of 10000 invitations"));

  pb::Request revoke = about_city();
  revoke.mutable_revoke()->set_number(1001);
  ASSERT_TRUE(admin.ask(revoke).has_done());
  EXPECT_TRUE(admin.ask(invite).has_invitation());
}

TEST_F(Limits, TheOldestNewcomersAreForgottenUnlessTheyWereModerated) {
  BOROUGH_REQUIRE_SQLITE();
  constexpr int kMore = 1000;
  add_members(limits::kNewcomersRemembered + kMore, pb::NO_ROLE);
  Database db = database();
  db.change("UPDATE members SET banned = 1 WHERE player = 1001");
  db.change("UPDATE members SET muted = 1 WHERE player = 1002");
  db.script("BEGIN IMMEDIATE");
  for (int count = 0; count < kMore; ++count)
    remember_newcomer(
        db, city,
        db.number(
            "INSERT INTO players (secret_hash, name) VALUES (randomblob(32), 'New') RETURNING id"));
  db.script("COMMIT");
  EXPECT_NEAR(db.number("SELECT count(*) FROM members"), limits::kNewcomersRemembered, 300);
  EXPECT_EQ(db.number("SELECT count(*) FROM members WHERE player BETWEEN 1001 AND 1100"), 2);
}

TEST_F(Limits, APageOfTheLobbyNamesOnlySomeCitiesAndVisitors) {
  for (int count = 0; count < limits::kPageSize; ++count) admin.create("Town");
  const Link link = admin.invite(city, pb::BUILDER);
  std::deque<RawClient> visitors;
  for (int count = 0; count <= limits::kVisitorsListed; ++count) {
    visitors.emplace_back(link).hello("the secret of visitor " + std::to_string(count));
    visitors.back().join(city);
  }
  pb::Request request;
  request.mutable_list()->set_count(1000);
  const pb::Lobby lobby = admin.ask(request).lobby();
  EXPECT_EQ(lobby.total(), limits::kPageSize + 1);
  ASSERT_EQ(lobby.cities_size(), limits::kPageSize);
  EXPECT_EQ(lobby.cities(0).visitor_count(), limits::kVisitorsListed + 1);
  EXPECT_EQ(lobby.cities(0).visitors_size(), limits::kVisitorsListed);
}

TEST_F(Limits, TheServersPageShowsTheFirst24OpenCities) {
  for (int number = 101; number <= 125; ++number) {
    pb::Request request;
    request.set_city(admin.create("Open " + std::to_string(number)));
    request.mutable_govern()->set_visibility(pb::Policy::SPECTATORS);
    ASSERT_TRUE(admin.ask(request).has_policy());
  }
  EXPECT_THAT(test::http_get(server.link().address, "/"),
              testing::AllOf(HasSubstr("Open 124"), testing::Not(HasSubstr("Open 125"))));
}

TEST_F(Limits, AnUploadIsSmallerForAGuestThanForTheAdministrator) {
  for (const auto& [link, most] :
       {std::pair{keyless(), limits::kGuestFileBytes}, {server.link(), limits::kFileBytes}}) {
    RawClient founder(link);
    EXPECT_EQ(founder.hello().welcome().limits().file_bytes(), most);
    pb::Request request;
    request.mutable_create()->set_name("Upload");
    request.mutable_create()->set_file(std::string(most, 'x'));
    EXPECT_EQ(founder.ask(request).error().code(), pb::Error::INVALID);
    request.mutable_create()->set_file(std::string(most + limits::kMessageBytes, 'x'));
    EXPECT_EQ(founder.ask(request).error().code(), pb::Error::OVER_LIMIT);
    EXPECT_FALSE(founder.receive());
  }
  pb::Request request;
  request.mutable_list()->set_search(std::string(limits::kMessageBytes, 'x'));
  EXPECT_THAT(admin.ask(request).error().message(), HasSubstr("only a request to create"));
}

TEST_F(Limits, AMapHasSidesOf32To512) {
  for (const int side : {32, 512}) EXPECT_NO_THROW(admin.create("Fits", side));
  for (const int side : {31, 513}) EXPECT_THROW(admin.create("Does not", side), std::runtime_error);
}

TEST_F(Limits, AnHttpHeaderHasAtMost8KiB) {
  const auto response_to = [&](std::size_t padding) {
    return test::http_exchange(server.link().address, "GET /healthz HTTP/1.1\r\nPadding: " +
                                                          std::string(padding, 'x') + "\r\n\r\n");
  };
  EXPECT_THAT(response_to(8000), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(response_to(8300), StartsWith("HTTP/1.1 400"));
}

// A slow machine may never reach the rate, so this holds the server to the bound alone.
TEST_F(Limits, NotEvenTheAdministratorIsServedFasterThanTheRateOfRequests) {
  constexpr int kBatches = 40;
  constexpr int kBatch = 200;
  pb::Request request;
  request.set_id(1);
  request.mutable_leave();
  const auto began = wire::Clock::now();
  int served = 0;
  for (int batch = 0; batch < kBatches; ++batch) {
    for (int count = 0; count < kBatch; ++count) admin.send(request.SerializeAsString());
    for (int count = 0; count < kBatch; ++count) {
      const pb::Reply reply = admin.receive().value().reply();
      ASSERT_TRUE(reply.has_done() || reply.error().code() == pb::Error::BUSY);
      served += reply.has_done() ? 1 : 0;
    }
  }
  const std::chrono::duration<double> taken = wire::Clock::now() - began;
  EXPECT_GE(served, limits::kRequests.at_once - 2);
  EXPECT_LE(served, limits::kRequests.at_once + taken.count() * limits::kRequests.per_second);
}

TEST_F(Limits, OrdersPastTheUnansweredOnesWaitTheirTurn) {
  BOROUGH_REQUIRE_SQLITE();
  constexpr int kOrders = limits::kPendingCommandsPerCity + 50;
  admin.join(city);
  pb::Request request;
  Database stalling = database();
  stalling.script("BEGIN IMMEDIATE");
  for (int count = 0; count < kOrders; ++count) {
    request.set_id(100 + count);
    *request.mutable_order()->mutable_command() =
        codec::to_pb(Command(SetCommand{"tax", count % 2}));
    admin.send(request.SerializeAsString());
  }
  EXPECT_TRUE(test::eventually([&] {
    return has_metric(fmt::format("pending_commands {}", limits::kUnansweredPerConnection));
  }));
  stalling.script("COMMIT");
  for (int applied = 0; applied < kOrders;) {
    const pb::ServerMessage message = admin.receive().value();
    ASSERT_FALSE(message.reply().has_error()) << message.reply().error().message();
    applied += message.has_reply() ? 1 : 0;
  }
}

// It takes a minute, nearly all of it asleep.
TEST_F(Limits, ThoseWhoSayNothingAreDropped) {
  using namespace std::string_literals;
  pb::Request request;
  request.set_id(1);
  request.mutable_hello()->set_version(1);
  request.mutable_hello()->set_secret("the secret of the silent");
  request.mutable_hello()->set_name("Silent");
  // One short binary frame, masked with zeros.
  const std::string frame = "\x82"s + static_cast<char>(0x80U | request.ByteSizeLong()) +
                            std::string(4, '\0') + request.SerializeAsString();
  auto welcomed = std::async(
      std::launch::async, test::http_exchange, server.link().address,
      "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
      frame);

  RawClient without_hello(server.link());
  EXPECT_EQ(test::http_exchange(server.link().address, "GET / HTTP/1.1\r\n"), "");
  EXPECT_THAT(without_hello.receive().value().reply().error().message(), HasSubstr("no hello"));
  const std::string ping = "\x89\x00"s;
  EXPECT_TRUE(welcomed.get().ends_with(ping));
}

class RoomLimits : public testing::Test {
 protected:
  OrError<pb::Post> post(PlayerId player, pb::Post::Kind kind, pb::Role role = pb::BUILDER,
                         const std::string& text = "Here") {
    pb::Post draft;
    draft.set_kind(kind);
    draft.set_text(text);
    return room.post({.player = player, .role = role}, draft, {32, 32}, now);
  }

  Room room{{}};
  wire::Clock::time_point now = wire::Clock::now();
};

TEST_F(RoomLimits, ACityTakesOnlySoMuchChatButAlwaysItsOwners) {
  PlayerId next = 1;
  for (const int allowed : {limits::kPostsPerCity.at_once, limits::kPostsPerCity.per_second}) {
    for (int count = 0; count < allowed; ++count) ASSERT_TRUE(post(++next, pb::Post::CHAT));
    EXPECT_EQ(post(++next, pb::Post::PING).error().code(), pb::Error::BUSY);
    EXPECT_TRUE(post(1, pb::Post::CHAT, pb::OWNER));
    now += std::chrono::seconds(1);
  }
}

TEST_F(RoomLimits, ACityHoldsOnlySoManyMarkersWithShortNotes) {
  const std::string longest(limits::kNameCharacters, 'x');
  EXPECT_EQ(post(1, pb::Post::MARKER, pb::BUILDER, longest + "x").error().code(),
            pb::Error::OVER_LIMIT);
  for (int player = 1; player <= limits::kMarkersPerCity; ++player, now += std::chrono::seconds(1))
    ASSERT_TRUE(post(player, pb::Post::MARKER, pb::BUILDER, longest));
  EXPECT_THAT(post(999, pb::Post::MARKER).error().message(), HasSubstr("limit of 100 markers"));
  ASSERT_TRUE(room.unmark({.player = 1}, 1));
  EXPECT_TRUE(post(999, pb::Post::MARKER));
}

TEST(UndoLimits, TheOldestBuildIsForgottenPastSoManyRecordsOrTiles) {
  const auto edits = [](int row, int count) {
    Effect effect;
    for (int x = 0; x < count; ++x) effect.tiles.push_back({{x, row}, {}, {}});
    return effect;
  };
  constexpr int kTilesEach = 4096;
  for (const auto& [builds_kept, tiles_each] :
       {std::pair<int, int>{limits::kRememberedCommands, 1},
        {limits::kUndoTilesPerCity / kTilesEach, kTilesEach}}) {
    Builds builds;
    for (int row = 0; row < builds_kept; ++row)
      builds.add({{1, row + 1, 0}, 7}, edits(row, tiles_each), 0);
    EXPECT_EQ(builds.last_builder_at({0, 0}), 7);
    builds.add({{1, builds_kept + 1, 0}, 7}, edits(builds_kept, 1), 0);
    EXPECT_EQ(builds.last_builder_at({0, 0}), std::nullopt);
    EXPECT_EQ(builds.last_builder_at({0, 1}), 7);
  }
}

TEST(ResendLimits, AnOrderIsRecognisedAmongTheLastRecordsAlone) {
  Receipts receipts;
  for (int record = 1; record <= limits::kRememberedCommands + 1; ++record)
    receipts.add({{1, record, 0}, 7, static_cast<std::uint64_t>(record)}, {});
  EXPECT_FALSE(receipts.find(7, 1));
  EXPECT_TRUE(receipts.find(7, 2));
}

}  // namespace
}  // namespace borough::server
