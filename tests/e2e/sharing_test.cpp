#include "tests/e2e/sharing.hpp"

#include <map>

#include "proto/link/files.hpp"
#include "proto/wire/tls.hpp"
#include "tests/support/stored.hpp"

namespace borough::test {
namespace {

using client::ErrorCode;
using client::Measure;
using client::Policy;
using client::Post;
using client::PostKind;
using client::Role;
using client::Session;
using client::Visibility;
using testing::HasSubstr;

TEST_F(Sharing, AnInvitationRunsOutForNewcomersButNotForThoseWhoUsedIt) {
  const Link once = parse_link(invite({.uses = 1}).link).value();
  const client::Identity first = client::new_identity("First");
  EXPECT_EQ(why_refused(once, first), "");
  EXPECT_THAT(why_refused(once), HasSubstr("used up"));
  EXPECT_EQ(why_refused(once, first), "");

  const Link brief = parse_link(invite({.lifetime = std::chrono::seconds(1)}).link).value();
  EXPECT_TRUE(eventually([&] { return why_refused(brief).contains("expired"); }));

  const auto working = admin.ask(&Session::invitations, city);
  ASSERT_EQ(working.size(), 1);
  EXPECT_EQ(working[0].used, 2);
  admin.ask(&Session::revoke, city, working[0].id);
  EXPECT_THAT(why_refused(link), HasSubstr("revoked"));
  EXPECT_EQ(why_refused(link, ann.identity), "");
}

TEST_F(Sharing, NewcomersWatchUntilPromotedAndLeaveWhenTheCityCloses) {
  EXPECT_THAT(why_refused(keyless()), HasSubstr("private"));
  govern({.visibility = Visibility::Everyone});
  Guest cy(keyless(), "Cy");
  Guest di(keyless(), "Di");
  EXPECT_EQ(cy.order(road_at({1, 1})).error().code, ErrorCode::Forbidden);
  moderate(cy.id(), Measure::MakeBuilder);
  ASSERT_TRUE(cy.becomes(Role::Builder));
  EXPECT_TRUE(cy.order(road_at({1, 1})));

  govern({.newcomers_build = true});
  ASSERT_TRUE(di.becomes(Role::Builder));
  EXPECT_TRUE(di.order(road_at({5, 5})));
  EXPECT_EQ(di.order(ActCommand{"tornado"}).error().code, ErrorCode::Forbidden);

  govern({.visibility = Visibility::Private});
  EXPECT_TRUE(di.is_turned_out());
  EXPECT_TRUE(cy.order(road_at({9, 9})));
}

TEST_F(Sharing, CitiesAndMembersAreFoundInAnyCaseOfAnyScript) {
  for (const auto& [name, typed] : std::map<std::string, std::string>{
           {"Örebro", "öREBRO"}, {"Москва", "мОСКВА"}, {"Βόλος", "ΒΌΛΟΣ"}, {"Leeds", "lEEDS"}}) {
    const std::string id = admin.create(name);
    EXPECT_EQ(admin.ask(&Session::list, client::LobbyQuery{.search = typed}).total, 1) << name;
    EXPECT_EQ(admin.ask(&Session::join, typed, client::JoinOptions{}).id, id);
    const Guest namesake(link, name);
    EXPECT_EQ(admin.ask(&Session::members, city, typed).total, 1) << name;
  }
}

TEST_F(Sharing, PlayersSeeEachOtherComePointAndGo) {
  ASSERT_TRUE(ann.until([&] { return ann.company().present.total == 2; }));
  EXPECT_EQ(ann.company().find(bob.id())->name, "서버");
  const client::Cursor cursor{TilePos{7, 8}, TilePos{1, 8}, "road", TilePos{20, 20}};
  bob.session.point(cursor);
  ASSERT_TRUE(ann.until([&] { return ann.company().cursors.contains(bob.id()); }));
  EXPECT_EQ(ann.company().cursors.at(bob.id()), cursor);
  bob.session.leave();
  EXPECT_TRUE(ann.until([&] { return ann.company().present.total == 1; }));
  EXPECT_TRUE(ann.company().cursors.empty());
}

TEST_F(Sharing, ChatAndMarkersAreKeptForThoseWhoComeLater) {
  admin.join(city);
  for (int line = 0; line < 60; ++line)
    admin.ask(&Session::post, Post{.text = std::to_string(line)});
  ASSERT_TRUE(ann.say(" <b>Hi</b> "));
  EXPECT_TRUE(bob.reads("<b>Hi</b>"));
  const Post marker = ann.ask(&Session::post, Post{PostKind::Marker, "Harbour", {3, 4}});
  ann.ask(&Session::unmark, ann.ask(&Session::post, Post{PostKind::Marker, "No", {1, 1}}).number);
  ann.ask(&Session::post, Post{PostKind::Ping, "", {3, 4}});
  EXPECT_EQ(bob.attempt(&Session::unmark, marker.number).error().code, ErrorCode::Forbidden);

  crash();
  Guest late(link, "Late");
  ASSERT_TRUE(late.reads("<b>Hi</b>"));
  EXPECT_EQ(late.company().chat.size(), 50);
  EXPECT_EQ(late.company().chat.back().name, "Stäbchenfisch");
  ASSERT_EQ(late.company().markers.size(), 1);
  EXPECT_EQ(late.company().markers[0].where, (TilePos{3, 4}));
  EXPECT_EQ(database_of(server).number("SELECT count(*) FROM posts"), 51);
}

TEST_F(Sharing, UndoRefundsOnesOwnBuildsInTurnAndSurvivesACrash) {
  const TileMap bare = ann.session.city()->tiles;
  ASSERT_TRUE(ann.order(BuildCommand{"road", {1, 1}, {5, 1}}));
  ASSERT_TRUE(ann.order(BuildCommand{"road", {3, 1}, {3, 4}}));
  const TileMap built = ann.session.city()->tiles;
  EXPECT_EQ(bob.undo().error().code, ErrorCode::NothingToDo);
  EXPECT_EQ(ann.undo().value().cost, -30);

  crash();
  Guest again(link, ann.identity);
  EXPECT_EQ(again.undo().value().cost, -50);
  EXPECT_EQ(again.session.city()->tiles, bare);
  EXPECT_EQ(again.funds(), Player::kFunds);
  EXPECT_FALSE(again.undo());
  EXPECT_EQ(again.redo().value().cost, 50);
  EXPECT_EQ(again.redo().value().cost, 30);
  EXPECT_EQ(again.session.city()->tiles, built);

  ASSERT_TRUE(again.undo());
  ASSERT_TRUE(again.order(road_at({9, 9})));
  EXPECT_EQ(again.redo().error().code, ErrorCode::NothingToDo);
}

TEST_F(Sharing, UndoAndRedoNeverEraseLaterWorkEvenWhereItLooksTheSame) {
  ASSERT_TRUE(ann.order(road_at({1, 1})));
  ASSERT_TRUE(bob.order(BuildCommand{"bulldoze", {1, 1}, {1, 1}}));
  ASSERT_TRUE(bob.order(road_at({1, 1})));
  EXPECT_THAT(ann.undo().error().message, HasSubstr("someone else has built at 1,1"));
  ASSERT_TRUE(bob.undo() && bob.undo());
  EXPECT_TRUE(ann.undo());

  ASSERT_TRUE(bob.order(BuildCommand{"rail", {1, 1}, {1, 1}}));
  EXPECT_EQ(ann.redo().error().code, ErrorCode::Blocked);
  EXPECT_EQ(ann.kind_at({1, 1}), TileKind::Rail);
}

TEST_F(Sharing, UndoInATownLastsUntilTheMonthTurns) {
  const auto town =
      admin.ask(&Session::create, client::NewCity{.name = "Ayr", .rules = "town", .flat = true});
  Guest pupil(admin.invite(town.city.id, Role::Builder), "Pupil");
  const Money funds = pupil.funds();
  ASSERT_TRUE(pupil.order(road_at({1, 1})) && pupil.undo());
  EXPECT_EQ(pupil.funds(), funds);
  ASSERT_TRUE(pupil.redo() && pupil.order(ActCommand{"next_month"}));
  EXPECT_THAT(pupil.undo().error().message, HasSubstr("the month has turned"));
}

TEST_F(Sharing, OfTwoBuildsOnOneSpotTheSecondIsToldWhoWonAndPaysNothing) {
  const BuildCommand plant{"coal", {10, 10}, {10, 10}};
  const Money cost = ann.order(plant).value().cost;
  EXPECT_THAT(bob.order(plant).error().message, HasSubstr("Stäbchenfisch got there first"));
  EXPECT_EQ(bob.funds(), Player::kFunds - cost);
}

TEST_F(Sharing, AnAllowanceBindsEachBuilderThroughACrashUntilItIsSetAgain) {
  govern({.allowance = 50});
  ASSERT_TRUE(ann.order(BuildCommand{"road", {1, 1}, {4, 1}}));
  crash();
  EXPECT_THAT(ann.order(BuildCommand{"road", {1, 5}, {2, 5}}).error().message,
              HasSubstr("$10 of your allowance"));
  EXPECT_TRUE(bob.order(BuildCommand{"road", {1, 9}, {5, 9}}));
  ASSERT_TRUE(ann.undo());
  EXPECT_TRUE(ann.order(BuildCommand{"road", {1, 5}, {5, 5}}));
  govern({.allowance = 50});
  EXPECT_TRUE(ann.order(road_at({20, 20})));
}

TEST_F(Sharing, AnAllowanceAlsoBindsWorkOnAMetroCitysStreets) {
  const client::NewCity lanes{.name = "Lanes", .rules = "metro", .flat = true};
  city = admin.ask(&Session::create, lanes).city.id;
  Guest cy(admin.invite(city, Role::Builder), "Cy");
  ASSERT_TRUE(cy.order(BuildCommand{"road", {1, 5}, {9, 5}}));
  ASSERT_TRUE(cy.order(BuildCommand{"road", {5, 1}, {5, 9}}));
  govern({.allowance = 1});
  for (const BuildCommand& work : {BuildCommand{"boulevard", {1, 5}, {9, 5}},
                                   {"lights", {5, 5}, {5, 5}},
                                   {"bus_stop", {2, 5}, {2, 5}}}) {
    const auto built = cy.order(work);
    ASSERT_FALSE(built) << work.tool;
    EXPECT_THAT(built.error().message, HasSubstr("$1 of your allowance"));
  }
}

TEST_F(Sharing, ADearBuildWaitsForAVote) {
  govern({.vote_above = 500});
  EXPECT_TRUE(ann.order(road_at({1, 1})));
  for (const bool aye : {false, true}) {
    EXPECT_EQ(ann.order(BuildCommand{"coal", {10, 10}, {10, 10}}).error().code,
              ErrorCode::PutToVote);
    ASSERT_TRUE(bob.until([&] { return !bob.company().proposals.empty(); }));
    const std::uint64_t number = bob.company().proposals[0].number;
    ann.ask(&Session::vote, number, true);
    EXPECT_EQ(ann.funds(), Player::kFunds - 10);
    bob.ask(&Session::vote, number, aye);
    ASSERT_TRUE(bob.reads(aye ? "approved and built" : "voted down"));
    EXPECT_EQ(bob.kind_at({10, 10}), aye ? TileKind::Building : TileKind::Dirt);
  }
  bob.session.leave();
  ASSERT_TRUE(ann.until([&] { return ann.company().present.total == 1; }));
  EXPECT_THAT(ann.order(BuildCommand{"coal", {20, 20}, {20, 20}}).error().message,
              HasSubstr("no other builder"));
  EXPECT_EQ(ann.undo().value().cost, -3000);
}

TEST_F(Sharing, AnOpenVoteOutlivesACrashButNotItsProposersKick) {
  govern({.vote_above = 500});
  Guest cy(link, "Cy");
  Guest di(link, "Di");
  ASSERT_EQ(ann.order(BuildCommand{"coal", {10, 10}, {10, 10}}).error().code, ErrorCode::PutToVote);
  ASSERT_EQ(di.order(BuildCommand{"coal", {20, 20}, {20, 20}}).error().code, ErrorCode::PutToVote);
  ASSERT_TRUE(bob.until([&] { return bob.company().proposals.size() == 2; }));
  const std::uint64_t number = bob.company().proposals[0].number;
  bob.ask(&Session::vote, number, true);

  crash();
  moderate(di.id(), Measure::Kick);
  govern({.frozen = false});  // Its answer follows all that the kick stored.
  crash();
  Guest again(link, cy.identity);
  ASSERT_TRUE(again.until([&] { return again.company().present.total > 0; }));
  ASSERT_EQ(again.company().proposals.size(), 1);
  again.ask(&Session::vote, number, true);
  ASSERT_TRUE(again.reads("Stäbchenfisch's coal for $3,000 was approved and built"));

  crash();
  Guest late(link, "Late");
  ASSERT_TRUE(late.until([&] { return late.company().present.total > 0; }));
  EXPECT_TRUE(late.company().proposals.empty());
  EXPECT_EQ(late.funds(), Player::kFunds - 3000);
}

TEST_F(Sharing, AVoteEndsWithItsVotersRightToOne) {
  govern({.vote_above = 500});
  const Guest cy(link, "Cy");
  const Guest di(link, "Di");
  ASSERT_EQ(ann.order(BuildCommand{"coal", {10, 10}, {10, 10}}).error().code, ErrorCode::PutToVote);
  const auto ayes_become = [&](std::size_t count) {
    return ann.until([&] {
      return !ann.company().proposals.empty() && ann.company().proposals[0].ayes.size() == count;
    });
  };
  ASSERT_TRUE(ayes_become(1));
  bob.ask(&Session::vote, ann.company().proposals[0].number, true);
  ASSERT_TRUE(ayes_become(2));
  moderate(bob.id(), Measure::Ban);
  EXPECT_TRUE(ayes_become(1));
}

TEST_F(Sharing, AMutedPlayerWhoIsMadeOwnerMaySpeak) {
  moderate(ann.id(), Measure::Mute);
  moderate(ann.id(), Measure::MakeOwner);
  ASSERT_TRUE(ann.becomes(Role::Owner));
  EXPECT_TRUE(ann.say("Thank you"));
}

TEST_F(Sharing, TheOwnerReservesSettingsAndFreezesBuilding) {
  ASSERT_TRUE(ann.order(road_at({1, 1})));
  govern({.reserve_tax = true, .reserve_speed = true, .reserve_disasters = true, .frozen = true});
  for (const Command& command :
       std::vector<Command>{road_at({5, 5}), SetCommand{"tax", 1}, SetCommand{"speed", 1},
                            SetCommand{"disasters", 1}, ActCommand{"tornado"}})
    EXPECT_EQ(ann.order(command).error().code, ErrorCode::Forbidden);
  EXPECT_EQ(ann.undo().error().code, ErrorCode::Forbidden);
  EXPECT_TRUE(admin.attempt(&Session::command, city, Command(SetCommand{"tax", 1})));
  EXPECT_TRUE(ann.until([&] { return ann.company().policy.frozen == true; }));
  govern({.frozen = false});
  EXPECT_TRUE(ann.order(road_at({5, 5})));
  EXPECT_FALSE(ann.order(SetCommand{"tax", 2}));
}

TEST(Founding, IsForThoseWhomTheAdministratorNamesAndOnlySoOften) {
  ServerProcess server({"--creators", "anyone", "--cities-each", "1", "--max-cities", "2"});
  const Link keyless{.address = server.link().address};
  Player first(keyless);
  EXPECT_EQ(first.attempt(&Session::create, client::NewCity{.name = "On", .always_on = true})
                .error()
                .code,
            ErrorCode::Forbidden);
  first.join(first.create("Mine"));
  EXPECT_EQ(first.session.entry().role, Role::Owner);
  EXPECT_THAT([&] { first.create("More"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("your limit")));

  Player second(keyless);
  EXPECT_EQ(second.ask(&Session::list, client::LobbyQuery{}).total, 0);
  second.create("Ours");
  EXPECT_THAT([&] { Player(server.link()).create("Third"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("limit of 2")));
}

TEST(Certificate, ThatIsGivenIsServedAndLinksNameTheHostInsteadOfAPin) {
  const TempDir files;
  const std::string pem = wire::make_tls_identity();
  const std::size_t key_at = pem.find("-----BEGIN PRIVATE");
  ASSERT_TRUE(write_whole_file(files.path() / "chain", pem.substr(0, key_at), Readers::Owner));
  ASSERT_TRUE(write_whole_file(files.path() / "key", pem.substr(key_at), Readers::Owner));
  ServerProcess server({"--certificate", files.path() / "chain", "--certificate-key",
                        files.path() / "key", "--public-address", "borough.example:443"});
  EXPECT_EQ(server.link().pin, wire::pin_of(pem));
  Player admin(server.link());
  EXPECT_EQ(admin.invite(admin.create("Town"), Role::Builder).pin, "");
}

TEST(Proxy, ThatIsStatedIsSpokenToPlainly) {
  ServerProcess server({"--behind-proxy", "--public-address", "borough.example:443"}, "0.0.0.0");
  EXPECT_EQ(server.link().pin, "");
  Player admin(server.link());
  EXPECT_EQ(admin.invite(admin.create("Town"), Role::Builder).address.host, "borough.example");
  EXPECT_EQ(Process("borough-server", {"serve", "--behind-proxy"}).wait(), 1);
}

}  // namespace
}  // namespace borough::test
