#include "tests/e2e/sharing.hpp"
#include "tests/support/stored.hpp"

namespace borough::test {
namespace {

using client::ErrorCode;
using client::Measure;
using client::Role;
using client::Session;
using client::Visibility;
using testing::HasSubstr;

TEST_F(Sharing, ABanActsAtOnceOnThatPlayerAloneAndOutlivesACrash) {
  govern({.visibility = Visibility::Everyone});
  moderate(ann.id(), Measure::Ban);
  EXPECT_FALSE(ann.order(road_at({1, 1})));
  ASSERT_TRUE(ann.is_turned_out());
  EXPECT_THAT(ann.left->message, HasSubstr("banned"));
  EXPECT_TRUE(bob.order(road_at({1, 1})));

  crash();
  EXPECT_THAT(why_refused(admin.invite(city, Role::Builder), ann.identity), HasSubstr("banned"));
  EXPECT_THAT(why_refused(keyless(), ann.identity), HasSubstr("no city"));
  moderate(ann.id(), Measure::Unban);
  EXPECT_EQ(why_refused(keyless(), ann.identity), "");
}

TEST_F(Sharing, ABannedPlayerIsNotSentForAnotherLink) {
  moderate(ann.id(), Measure::Ban);
  for (const Link& tried : {link, keyless()}) {
    Player banned(tried, ann.identity);
    ASSERT_TRUE(
        banned.until([&] { return banned.session.state() == client::ConnectionState::Failed; }));
    EXPECT_THAT(banned.session.failure().message, HasSubstr("only its owner can lift that"));
    EXPECT_EQ(banned.session.failure().advice, "");
  }
}

TEST_F(Sharing, ABanIsNotEvadedByANewIdentityWhereNewcomersBuilt) {
  govern({.visibility = Visibility::Everyone, .newcomers_build = true});
  Guest vandal(keyless(), "Vandal");
  Guest spare(keyless(), "Made beforehand");
  moderate(vandal.id(), Measure::Ban);
  EXPECT_TRUE(bob.reads("newcomers only watch"));
  EXPECT_TRUE(spare.becomes(Role::Spectator));

  crash();
  EXPECT_EQ(Guest(keyless(), "Anew").order(road_at({1, 1})).error().code, ErrorCode::Forbidden);
  EXPECT_TRUE(bob.order(road_at({1, 1})));
  govern({.newcomers_build = true});
  EXPECT_TRUE(Guest(keyless(), "Later").order(road_at({5, 5})));
}

TEST_F(Sharing, ANewcomerWhoHasLeftCanBeFoundAndBanned) {
  govern({.visibility = Visibility::Everyone});
  const client::Identity vandal = client::new_identity("Vandal");
  EXPECT_EQ(why_refused(keyless(), vandal), "");
  moderate(admin.ask(&Session::members, city, "vand").first.at(0).player, Measure::Ban);
  EXPECT_NE(why_refused(keyless(), vandal), "");
}

TEST_F(Sharing, AnOldLinkUndoesNeitherAKickNorADemotion) {
  moderate(ann.id(), Measure::Kick);
  moderate(bob.id(), Measure::MakeSpectator);
  EXPECT_TRUE(ann.is_turned_out());
  EXPECT_THAT(why_refused(link, ann.identity), HasSubstr("new link"));
  EXPECT_EQ(Guest(link, bob.identity).session.entry().role, Role::Spectator);
  EXPECT_EQ(why_refused(admin.invite(city, Role::Builder), ann.identity), "");
}

TEST_F(Sharing, ASpectatorsLinkOnlyWatchesAndLowersNobodysRole) {
  moderate(bob.id(), Measure::MakeOwner);
  const Link watching = admin.invite(city, Role::Spectator);
  for (const auto& [member, role] : {std::pair{&ann, Role::Builder}, {&bob, Role::Owner}}) {
    EXPECT_EQ(Guest(watching, member->identity).order(road_at({1, 1})).error().code,
              ErrorCode::Forbidden);
    const Link keyless{.address = link.address, .city = link.city};
    EXPECT_EQ(Guest(keyless, member->identity).session.entry().role, role);
  }
}

TEST_F(Sharing, AMutedPlayerBuildsOnInSilence) {
  moderate(ann.id(), Measure::Mute);
  ASSERT_TRUE(ann.until([&] { return ann.session.entry().muted; }));
  EXPECT_EQ(ann.say("Hello").error().code, ErrorCode::Forbidden);
  EXPECT_TRUE(ann.order(road_at({1, 1})));
  moderate(ann.id(), Measure::Unmute);
  ASSERT_TRUE(ann.until([&] { return !ann.session.entry().muted; }));
  EXPECT_TRUE(ann.say("Hello"));
}

TEST_F(Sharing, OwnershipIsHandedOn) {
  moderate(ann.id(), Measure::MakeOwner);
  ASSERT_TRUE(ann.becomes(Role::Owner));
  EXPECT_EQ(Guest(admin.invite(city, Role::Builder), ann.identity).session.entry().role,
            Role::Owner);
  EXPECT_FALSE(ann.attempt(&Session::moderate, "", ann.id(), Measure::Kick));
  ann.ask(&Session::moderate, "", bob.id(), Measure::MakeOwner);
  EXPECT_FALSE(ann.attempt(&Session::rename, "", "Mine"));
  EXPECT_TRUE(ann.becomes(Role::Builder));
  EXPECT_TRUE(bob.becomes(Role::Owner));
}

TEST_F(Sharing, ABanEndsTheBuildersLinksThatThePlayerUsedAndNoOther) {
  const Link unused = admin.invite(city, Role::Builder);
  const Link for_watching = admin.invite(city, Role::Spectator);
  Guest heckler(for_watching, "Heckler");
  moderate(heckler.id(), Measure::Ban);
  EXPECT_TRUE(bob.reads("Heckler has been banned"));
  moderate(ann.id(), Measure::Ban);
  EXPECT_THAT(why_refused(link), HasSubstr("revoked"));
  EXPECT_EQ(why_refused(link, bob.identity), "");
  EXPECT_EQ(why_refused(unused), "");
  EXPECT_EQ(why_refused(for_watching), "");
}

TEST_F(Sharing, ABanTakesDownWhatThePlayerWroteForGood) {
  ASSERT_TRUE(bob.say("Welcome"));
  ASSERT_TRUE(ann.say("Rude"));
  ann.ask(&Session::post, client::Post{client::PostKind::Marker, "Ruder", {1, 1}});
  ASSERT_TRUE(bob.until([&] { return bob.company().markers.size() == 1; }));
  moderate(ann.id(), Measure::Ban);
  const auto sees_it_clean = [](Guest& guest) {
    const client::Company& company = guest.company();
    return guest.until([&] {
      return company.markers.empty() && company.chat.size() == 2 &&
             company.chat[0].text == "Welcome" && company.chat[1].player == 0;
    });
  };
  EXPECT_TRUE(sees_it_clean(bob));
  crash();
  Guest later(admin.invite(city, Role::Spectator), "Later");
  EXPECT_TRUE(sees_it_clean(later));
}

TEST_F(Sharing, ABanHushesIdentitiesMadeAfterItAndNobodyElse) {
  govern({.visibility = Visibility::Everyone});
  Guest regular(keyless(), "Regular");
  moderate(Guest(keyless(), "Heckler").id(), Measure::Ban);
  const client::Identity anew = client::new_identity("Anew");
  EXPECT_THAT(Guest(keyless(), anew).say("Back!").error().message, HasSubstr("after a ban"));
  EXPECT_TRUE(regular.say("Peace at last"));

  moderate(ann.id(), Measure::Ban);
  crash();
  Guest again(keyless(), anew);
  EXPECT_FALSE(again.say("Back!"));
  EXPECT_TRUE(Guest(admin.invite(city, Role::Spectator), "Invited").say("Hello"));
  moderate(again.id(), Measure::MakeSpectator);
  EXPECT_TRUE(Guest(keyless(), anew).say("Sorry"));
}

TEST_F(Sharing, TheSilenceOfAnOpenCityIsNotShownAsAMuteAndTheOwnerIsAmongItsMembers) {
  govern({.visibility = Visibility::Spectators});
  Guest watcher(keyless(), "Watcher");
  ASSERT_TRUE(bob.until([&] { return bob.company().find(watcher.id()) != nullptr; }));
  EXPECT_FALSE(bob.company().find(watcher.id())->muted);
  EXPECT_TRUE(bob.company().find(watcher.id())->newcomer);
  EXPECT_THAT(watcher.say("Hello").error().message, HasSubstr("invited"));

  const client::People members = admin.ask(&Session::members, city, "");
  EXPECT_EQ(members.total, 4);
  EXPECT_EQ(members.first.at(0).player, admin.session.server().player);
  EXPECT_EQ(members.first.at(0).role, Role::Owner);
}

TEST(Founding, EndsWithTheBanOfAMemberWhoStaysConnected) {
  ServerProcess server({"--creators", "members"});
  Player admin(server.link());
  const std::string city = admin.create("Town");
  Guest vandal(admin.invite(city, Role::Builder), "Vandal");
  admin.ask(&Session::moderate, city, vandal.id(), Measure::Ban);
  EXPECT_THAT([&] { vandal.create("Hideout"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("only a member")));
}

}  // namespace
}  // namespace borough::test
