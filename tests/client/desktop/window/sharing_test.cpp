#include <QLineEdit>
#include <QScopeGuard>
#include <QSpinBox>
#include <QTextEdit>
#include <cmath>

#include "client/session/await.hpp"
#include "tests/client/desktop/window/fixture.hpp"
#include "tests/support/process.hpp"

namespace borough::desktop {
namespace {

client::Session& session_of(Player& player) {
  return player.window().launcher().connection()->session();
}

void say(Player& player, const QString& text) {
  player.press(Qt::Key_Slash);
  player.fill_in("Message", text);
  player.press(Qt::Key_Return);
}

// Ada is the administrator, and Ben a builder.
class TwoWindows : public WindowTest {
 protected:
  void SetUp() override {
    ASSERT_TRUE(ada.emplace("Ada").enter(host.link_to(city)));
    ASSERT_TRUE(ben.emplace("Ben").enter(host.invite(city, client::Role::Builder)));
  }

  std::string city = host.found(Host::field());
  std::optional<Player> ada, ben;
};

TEST_F(TwoWindows, ChatStaysTextAndEnterBuildsNothing) {
  ben->click("Road");
  ben->hover({32, 32});
  say(*ben, "<b>Hi</b> & 서버");
  EXPECT_TRUE(ada->sees("Ben: <b>Hi</b> & 서버"));
  ada->click("People");
  EXPECT_EQ(ada->await<QTextEdit>("Chat").toPlainText(), "Ben  <b>Hi</b> & 서버");
  EXPECT_EQ(host.look_at(city).figure("funds"), 20'000);
  ben->press(Qt::Key_Slash);
  EXPECT_EQ(ben->await<QLineEdit>("Message").text(), "");
}

TEST_F(TwoWindows, ADragIsDrawnForOthersAndCanBeUndoneAndRedone) {
  ben->click("Road");
  const QImage before = ada->screen().map().grab().toImage();
  ben->begin_drag({30, 32}, {34, 32});
  const QPoint midway = ada->point_of({31, 32});
  EXPECT_TRUE(eventually(
      [&] { return ada->screen().map().grab().toImage().pixel(midway) != before.pixel(midway); }));
  ben->end_drag({34, 32});
  ben->press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_TRUE(ben->sees("refund of $50"));
  ben->press(Qt::Key_Y, Qt::ControlModifier);
  EXPECT_TRUE(eventually([&] { return host.look_at(city).figure("funds") == 19'950; }));
}

TEST_F(TwoWindows, MarkersAndPingsLeadToTheirPlaceAndAFollowerGoesAlong) {
  ben->hover({27, 29});
  ben->press(Qt::Key_X);
  EXPECT_TRUE(ada->sees("Ben points at something"));
  ben->press(Qt::Key_K);
  ben->fill_in("Note", "Harbour");
  ben->click("Place it");
  ada->click("People");
  ada->click("Follow Ben");
  ben->click("People");
  ben->click("Harbour");
  EXPECT_TRUE(eventually([&] { return ada->screen().camera().centre() == QPointF(27.5, 29.5); }));
  ben->press(Qt::Key_Minus);
  EXPECT_TRUE(eventually([&] {
    const double zoom = ada->screen().camera().zoom();
    return zoom < 30 && std::abs(zoom - ben->screen().camera().zoom()) < 1;
  }));
  ada->click("Remove Harbour");
  EXPECT_TRUE(eventually([&] { return session_of(*ben).company().markers.empty(); }));
}

TEST_F(TwoWindows, TheOwnerRequiresAVoteAndThenDemotesAndBans) {
  ada->click("People");
  ada->click("City rules…");
  ada->await<QSpinBox>("Vote on a build above").setValue(20);
  ada->click("Save");
  ASSERT_TRUE(eventually([&] { return session_of(*ben).company().policy.vote_above == 20; }));
  ben->click("Road");
  ben->drag({30, 32}, {34, 32});
  EXPECT_TRUE(ada->sees("Ben proposes: Road, for $50"));
  ada->click("Approve");
  EXPECT_TRUE(ben->sees("approved and built"));

  ada->click("Manage Ben");
  EXPECT_THROW(ada->choose("Make a builder"), std::runtime_error);
  ada->choose("Make a spectator");
  EXPECT_TRUE(ben->sees("Watching"));
  ada->click("Members…");
  ASSERT_TRUE(ada->sees("no. "));
  ada->click("Manage Ben");
  ada->choose("Ban");
  EXPECT_TRUE(ada->sees("will let nobody new in"));
  ada->click("Ban");
  EXPECT_TRUE(ben->sees("banned you"));
}

TEST_F(TwoWindows, ABanLeadsOnToTheRevertOfThatPlayer) {
  EXPECT_TRUE(ada->sees("Ben has come in"));
  ben->click("Road");
  ben->drag({30, 32}, {34, 32});
  ASSERT_TRUE(eventually([&] { return kind_at(ada->city(), {34, 32}) == TileKind::Road; }));
  host.command(city, BuildCommand{"road", {1, 1}, {1, 1}});
  ada->click("People");
  ada->click("Manage Ben");
  ada->choose("Ban");
  ada->click("Ban and revert…");
  EXPECT_TRUE(ben->sees("banned you"));
  ASSERT_TRUE(ada->sees("5 tiles put back"));
  ada->click("Revert these changes");
  EXPECT_TRUE(eventually([&] { return host.look_at(city).figure("funds") == 19'990; }));
}

TEST_F(TwoWindows, OneWhoWatchesAnOpenCityIsASpectatorInEveryList) {
  ASSERT_TRUE(client::await(session_of(*ada), test::kPatience, &client::Session::govern, city,
                            client::Policy{.visibility = client::Visibility::Spectators}));
  Player sam("Sam");
  ASSERT_TRUE(sam.enter(to_string(Link{.address = host.server().link().address, .city = city})));
  ada->click("People");
  ASSERT_TRUE(ada->sees("Spectator"));
  ada->click("Members…");
  ASSERT_TRUE(ada->sees("no. "));
  EXPECT_EQ(ada->text().count("Spectator"), 2);
  EXPECT_EQ(ada->text().count("Ada (you)"), 2);
  EXPECT_FALSE(ada->text().contains("muted"));
}

TEST_F(WindowTest, HostingForFriendsGivesAPinnedLinkAndOutlastsClosing) {
  Player ada("Ada", {.hosting_address = {"0.0.0.0", 0}});
  ada.window().launcher().play_demo();
  ASSERT_TRUE(ada.reaches_city());
  ada.click("Invite");
  ada.click("Host for friends");
  ASSERT_TRUE(ada.sees("forward TCP port"));
  ada.fill_in("Public address", "127.0.0.1");
  ada.await("Copy link");
  const std::string link = ada.await<QLineEdit>("Invitation link").text().toStdString();
  EXPECT_NE(parse_link(link).value().pin, "");

  // Whatever happens below, no server is left running.
  const std::vector<std::string> stop{"stop", "--data", default_data_dir().string()};
  const auto stopper = qScopeGuard([&] { test::Process("borough-server", stop).wait(); });
  client::Session ben(parse_link(link).value(), client::new_identity("Ben"), {});
  const auto ben_lists = [&] {
    return client::await(ben, test::kPatience, &client::Session::list, client::LobbyQuery{});
  };
  ASSERT_TRUE(ben_lists());

  EXPECT_FALSE(ada.window().close());
  ada.click("Keep hosting");
  ASSERT_TRUE(eventually([&] { return !ada.window().isVisible(); }));
  ada.restart();
  EXPECT_EQ(ben_lists().value().total, 1);

  ada.click("Go to the cities");
  ASSERT_TRUE(ada.sees("Cities on this computer"));
  ada.window().show_start();
  ada.click("Stop hosting");
  ASSERT_TRUE(
      eventually([&] { return !ada.find("Stop hosting") && ada.find("Host for friends"); }));
  EXPECT_TRUE(ben.run_until([&] { return ben.state() != client::ConnectionState::Connected; },
                            test::kPatience));
  EXPECT_EQ(test::Process("borough-server", stop).wait(), 1);
}

}  // namespace
}  // namespace borough::desktop
