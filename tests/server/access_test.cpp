#include <deque>
#include <thread>

#include <gmock/gmock.h>

#include "proto/codec/convert.hpp"
#include "server/access/limits.hpp"
#include "tests/server/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace borough::server {
namespace {

using test::RawClient;
using testing::HasSubstr;

// Each may do all that those before may.
enum class Rung : std::uint8_t {
  Banned,
  Outsider,
  Newcomer,
  Spectator,
  Builder,
  Owner,
  Administrator
};

struct Rule {
  Rung least;
  pb::Error::Code otherwise = pb::Error::OTHER;  // For those allowed, where it cannot succeed.
};

// Fills the request in. A new kind of request fails to compile here until it has a row.
std::optional<Rule> rule_for(pb::Request& request, std::uint64_t bystander) {
  switch (request.kind_case()) {
    case pb::Request::KIND_NOT_SET: return std::nullopt;
    case pb::Request::kHello: return Rule{Rung::Banned, pb::Error::INVALID};
    case pb::Request::kList:
    case pb::Request::kLeave: return Rule{Rung::Banned};
    case pb::Request::kPost: request.mutable_post()->set_text("Hello"); [[fallthrough]];
    case pb::Request::kView:
    case pb::Request::kResync:
    case pb::Request::kJoin:
    case pb::Request::kInspect:
    case pb::Request::kPoint:
    case pb::Request::kHistory: return Rule{Rung::Newcomer};
    case pb::Request::kInspectWorker:
    case pb::Request::kInspectTraffic:
    case pb::Request::kInspectVehicle: return Rule{Rung::Newcomer, pb::Error::NOT_FOUND};
    case pb::Request::kOrder:
      *request.mutable_order()->mutable_command() = codec::to_pb(Command(SetCommand{"tax", 9}));
      return Rule{Rung::Builder};
    case pb::Request::kExportAs:
      request.mutable_export_as()->set_format("borough");
      return Rule{Rung::Builder};
    case pb::Request::kUnmark:
    case pb::Request::kVote: return Rule{Rung::Builder, pb::Error::NOT_FOUND};
    case pb::Request::kInvite:
      request.mutable_invite()->set_role(pb::BUILDER);
      return Rule{Rung::Owner};
    case pb::Request::kRename: request.mutable_rename()->set_name("New"); return Rule{Rung::Owner};
    case pb::Request::kModerate:
      request.mutable_moderate()->set_player(bystander);
      request.mutable_moderate()->set_measure(pb::Moderate::MUTE);
      return Rule{Rung::Owner};
    case pb::Request::kGovern: request.mutable_govern()->set_frozen(true); [[fallthrough]];
    case pb::Request::kInvitations:
    case pb::Request::kMembers:
    case pb::Request::kRemove: return Rule{Rung::Owner};
    case pb::Request::kRevoke: return Rule{Rung::Owner, pb::Error::NOT_FOUND};
    case pb::Request::kRegion: return Rule{Rung::Newcomer};
    case pb::Request::kLinkTo:
    case pb::Request::kUnlink: return Rule{Rung::Owner, pb::Error::NOT_FOUND};
    case pb::Request::kTimeline:
    case pb::Request::kSeek:
    case pb::Request::kLog:
    case pb::Request::kAbsence: return Rule{Rung::Newcomer};
    case pb::Request::kCheckpoint:
      request.mutable_checkpoint()->set_name("Here");
      return Rule{Rung::Builder};
    case pb::Request::kRemoveCheckpoint: return Rule{Rung::Owner, pb::Error::NOT_FOUND};
    case pb::Request::kRevert:
      request.mutable_revert()->mutable_span()->set_player(bystander);
      request.mutable_revert()->set_preview(true);
      [[fallthrough]];
    case pb::Request::kRollBack: return Rule{Rung::Owner};
    case pb::Request::kUndelete: return Rule{Rung::Banned, pb::Error::NOT_FOUND};
    case pb::Request::kFork:  // It founds a city, which here only the administrator may.
      request.mutable_fork()->set_name("Fork");
      return Rule{Rung::Administrator};
    case pb::Request::kCreate:
      request.mutable_create()->set_name("New");
      request.mutable_create()->set_flat(true);
      return Rule{Rung::Administrator};
  }
  return std::nullopt;
}

pb::Request chat_line(const std::string& text, pb::Post::Kind kind = pb::Post::CHAT) {
  pb::Request request;
  request.mutable_post()->set_kind(kind);
  request.mutable_post()->set_text(text);
  return request;
}

class Access : public testing::Test {
 protected:
  Access() {
    admin.hello();
    city = admin.create("Testham");
  }

  void open_up(const std::string& which, pb::Policy::Visibility visibility) {
    pb::Request request;
    request.set_city(which);
    request.mutable_govern()->set_visibility(visibility);
    ASSERT_TRUE(admin.ask(request).has_policy());
  }

  void take_measure(const std::string& which, std::uint64_t player, pb::Moderate::Measure measure) {
    pb::Request request;
    request.set_city(which);
    request.mutable_moderate()->set_player(player);
    request.mutable_moderate()->set_measure(measure);
    ASSERT_TRUE(admin.ask(request).has_done());
  }

  // A new player, who has tried to join.
  RawClient& arrive(const Link& link, const std::string& which) {
    RawClient& client = clients.emplace_back(link);
    last_player =
        client.hello("the secret of player " + std::to_string(++arrivals)).welcome().player();
    client.join(which);
    return client;
  }

  RawClient& arrive_as(Rung rung, const std::string& target) {
    open_up(target, rung == Rung::Outsider ? pb::Policy::PRIVATE : pb::Policy::EVERYONE);
    if (rung == Rung::Administrator) return arrive(server.link(), target);
    if (rung <= Rung::Newcomer) {
      RawClient& client = arrive(admin.invite(city, pb::BUILDER), target);
      if (rung == Rung::Banned) take_measure(target, last_player, pb::Moderate::BAN);
      client.join(target);
      return client;
    }
    RawClient& client =
        arrive(admin.invite(target, rung == Rung::Spectator ? pb::SPECTATOR : pb::BUILDER), target);
    if (rung == Rung::Owner) take_measure(target, last_player, pb::Moderate::MAKE_OWNER);
    client.join(target);
    return client;
  }

  Link keyless() const { return {.address = server.link().address}; }
  std::string page() const { return test::http_get(server.link().address, "/"); }

  test::ServerProcess server;
  RawClient admin{server.link()};
  std::string city;
  std::deque<RawClient> clients;
  std::uint64_t last_player = 0;
  int arrivals = 0;
};

class EveryRequest : public Access, public testing::WithParamInterface<Rung> {};

TEST_P(EveryRequest, IsAllowedToItsRolesAlone) {
  constexpr int kLastField = 255;
  for (int field = pb::Request::kHello; field <= kLastField; ++field) {
    // Only a field of the oneof leaves it set, which finds every kind without listing them.
    const int tag = field * 8 + 2;
    pb::Request request;
    ASSERT_TRUE(request.ParseFromString(
        std::string{static_cast<char>(tag | 0x80), static_cast<char>(tag >> 7), '\0'}));
    if (request.kind_case() == pb::Request::KIND_NOT_SET) continue;

    const std::string target = admin.create("Target");
    arrive(admin.invite(target, pb::BUILDER), target);
    const auto rule = rule_for(request, last_player);
    ASSERT_TRUE(rule) << "request " << field << " has no row";
    request.set_city(target);
    const pb::Reply reply = arrive_as(GetParam(), target).ask(request);
    if (GetParam() >= rule->least) {
      EXPECT_EQ(reply.has_error(), rule->otherwise != pb::Error::OTHER) << field;
      EXPECT_EQ(reply.error().code(), rule->otherwise) << field << reply.error().message();
    } else if (GetParam() >= Rung::Newcomer || request.has_create()) {
      EXPECT_EQ(reply.error().code(), pb::Error::FORBIDDEN) << field;
    } else {
      EXPECT_THAT(reply.error().message(),
                  testing::AnyOf(HasSubstr("there is no city"), HasSubstr("joined")))
          << field;
    }
    clients.clear();
  }
}

INSTANTIATE_TEST_SUITE_P(InRole, EveryRequest,
                         testing::Values(Rung::Banned, Rung::Outsider, Rung::Newcomer,
                                         Rung::Spectator, Rung::Builder, Rung::Owner,
                                         Rung::Administrator));

TEST_F(Access, SlowsAFloodOfBadKeysAndStillLetsAClassInFromThatAddress) {
  Link guess = keyless();
  guess.key = "0123456789abcdef0123456789abcdef";
  const Link invitation = admin.invite(city, pb::BUILDER);
  int tries = 0;
  ASSERT_TRUE(test::eventually([&] {
    ++tries;
    return RawClient(guess).hello().error().code() == pb::Error::OVER_LIMIT;
  }));
  EXPECT_GT(tries, limits::kBadKeys.at_once);
  for (int pupil = 0; pupil < 35; ++pupil)
    EXPECT_EQ(arrive(invitation, city).join(city).joined().visitor_count(), pupil + 1);
}

// Even a loaded machine outruns the rate of chat. The other kinds are held to theirs in
// rates_test.cpp, by a clock that stands still.
TEST_F(Access, RefusesAFloodAndServesOthersOn) {
  RawClient& flooder = arrive_as(Rung::Builder, city);
  int served = 0;
  while (!flooder.ask(chat_line("again")).error().message().contains("slow down"))
    ASSERT_LT(++served, 200);
  EXPECT_GE(served, limits::kPosts.at_once);
  EXPECT_TRUE(arrive_as(Rung::Builder, city).ask(chat_line("Hello")).has_posted());
}

TEST_F(Access, BoundsTextMarkersAndDrags) {
  admin.join(city);
  std::string longest;
  for (std::size_t count = 0; count < limits::kChatCharacters; ++count) longest += "서";
  EXPECT_EQ(admin.ask(chat_line(longest)).posted().text(), longest);
  EXPECT_EQ(admin.ask(chat_line(longest + "!")).error().code(), pb::Error::OVER_LIMIT);
  EXPECT_EQ(admin.ask(chat_line("\x1b[2J")).error().code(), pb::Error::INVALID);
  for (int count = 0; count < limits::kMarkersPerPlayer; ++count)
    ASSERT_TRUE(admin.ask(chat_line("Here", pb::Post::MARKER)).has_posted());
  EXPECT_EQ(admin.ask(chat_line("Here", pb::Post::MARKER)).error().code(), pb::Error::OVER_LIMIT);

  pb::Request drag;
  drag.set_city(admin.create("Large", 256));
  *drag.mutable_order()->mutable_command() =
      codec::to_pb(Command(BuildCommand{"park", {0, 0}, {128, 127}}));
  EXPECT_EQ(admin.ask(drag).error().code(), pb::Error::OVER_LIMIT);
}

TEST_F(Access, KeepsANewcomerToACityOfSpectatorsSilent) {
  open_up(city, pb::Policy::SPECTATORS);
  EXPECT_EQ(arrive(keyless(), city).ask(chat_line("Hello")).error().code(), pb::Error::FORBIDDEN);
}

TEST_F(Access, ListsOnlySomeOfACrowdAndSendsNothingToThoseWhoDidNotAsk) {
  open_up(city, pb::Policy::EVERYONE);
  for (int count = 0; count < limits::kPresentListed + 5; ++count) arrive(keyless(), city);
  pb::Request join;
  join.set_city(city);
  join.mutable_join()->mutable_view()->set_company(true);
  admin.ask(join);
  const pb::People present = admin.stream.at(1).company().present();
  EXPECT_EQ(present.total(), limits::kPresentListed + 6);
  EXPECT_EQ(present.first_size(), limits::kPresentListed);
  EXPECT_EQ(present.first(0).role(), pb::OWNER);

  admin.ask(chat_line("Hello"));
  while (admin.stream.back().company().posts().empty())
    admin.stream.push_back(admin.receive().value());
  clients.front().ask(chat_line("Unseen"));
  EXPECT_EQ(clients.front().stream.size(), 1);
}

TEST_F(Access, LetsAViewerOnASlowLineJoinABusyCityAndKeepUp) {
  constexpr double kBytesPerSecond = 20'000;
  pb::Request request;
  request.mutable_create()->set_name("Busy");
  request.mutable_create()->set_start("demo");
  *request.mutable_create()->add_settings() = codec::to_pb(SetCommand{"speed", 3});
  const std::string busy = admin.ask(request).created().city().id();
  const Link invitation = admin.invite(busy, pb::BUILDER);
  for (int count = 0; count < 30; ++count) arrive(invitation, busy);

  RawClient slow(invitation);
  slow.hello("the slow viewer's secret");
  request.set_city(busy);
  pb::Subscription& view = *request.mutable_join()->mutable_view();
  view.set_all_overlays(true);
  view.set_movers(true);
  view.set_company(true);
  slow.ask(request);
  EXPECT_LT(slow.bytes_received, 2 * kBytesPerSecond);

  // A loaded machine only sends less, so this bound does not depend on its speed.
  const auto began = wire::Clock::now();
  slow.bytes_received = 0;
  for (int cursors = 0, round = 0; cursors < 500; ++round) {
    request.mutable_point()->set_tool("residential");
    *request.mutable_point()->mutable_at() = codec::to_pb(TilePos{round % 90, 70});
    *request.mutable_point()->mutable_looking_at() = request.point().at();
    for (RawClient& builder : clients) builder.ask(request);
    slow.stream.clear();
    slow.ask(request);
    for (const pb::ServerMessage& message : slow.stream) {
      ASSERT_FALSE(message.has_keyframe());
      cursors += message.company().cursors_size();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  const std::chrono::duration<double> taken = wire::Clock::now() - began;
  EXPECT_LT(slow.bytes_received, taken.count() * kBytesPerSecond);
}

TEST_F(Access, ShowsOpenCitiesAloneOnItsPageWithTheirNamesAsText) {
  const std::string open = admin.create("<img src=x onerror=alert(1)> & \"서버\"");
  open_up(open, pb::Policy::SPECTATORS);
  const std::string html = page();
  EXPECT_THAT(html, HasSubstr("&lt;img src=x onerror=alert(1)&gt; &amp; &quot;서버&quot;"));
  EXPECT_THAT(html, HasSubstr(to_string(Link{.address = server.link().address, .city = open})));
  EXPECT_THAT(html, HasSubstr("data:image/svg+xml;base64,PHN2Zy"));
  EXPECT_THAT(html, HasSubstr("Content-Security-Policy: default-src 'none'"));
  for (const std::string& secret : {std::string("Testham"), city, server.link().key})
    EXPECT_THAT(html, testing::Not(HasSubstr(secret)));

  open_up(open, pb::Policy::PRIVATE);
  EXPECT_TRUE(test::eventually([&] { return !page().contains(open); }));
}

}  // namespace
}  // namespace borough::server
