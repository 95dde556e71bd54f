#include <QComboBox>
#include <QFile>

#include "client/desktop/game/history/history_screen.hpp"
#include "client/session/await.hpp"
#include "tests/client/desktop/window/fixture.hpp"

namespace borough::desktop {
namespace {

class LookingBack : public WindowTest {
 protected:
  LookingBack() {
    host.command(city, BuildCommand{"road", {30, 30}, {35, 30}});
    host.command(city, BuildCommand{"residential", {32, 32}, {32, 32}});
  }

  static bool past_shows(Player& player, TilePos pos, TileKind kind) {
    return eventually([&] {
      return player.screen().history() != nullptr &&
             kind_at(player.screen().history()->shown(), pos) == kind;
    });
  }
  static bool is_live_with(Player& player, TilePos pos, TileKind kind) {
    return eventually([&] {
      return player.screen().history() == nullptr && kind_at(player.city(), pos) == kind;
    });
  }
  void vandalise() { host.command(city, BuildCommand{"bulldoze", {30, 30}, {35, 34}}); }

  std::string city = host.found(Host::field());
  Player ada;
};

TEST_F(LookingBack, ASpectatorScrubsAndPlaysWhileTheCityGoesOn) {
  ASSERT_TRUE(ada.enter(host.invite(city, client::Role::Spectator)));
  ada.press(Qt::Key_Y);
  ada.await("Timeline");
  EXPECT_EQ(ada.find("Roll back…"), nullptr);
  ada.press(Qt::Key_Left);
  ASSERT_TRUE(past_shows(ada, {32, 32}, TileKind::Dirt));
  ada.press(Qt::Key_Left);
  ASSERT_TRUE(past_shows(ada, {30, 30}, TileKind::Dirt));

  vandalise();
  ada.press(Qt::Key_Space);
  ASSERT_TRUE(past_shows(ada, {30, 30}, TileKind::Road));
  ada.press(Qt::Key_Escape);
  EXPECT_TRUE(is_live_with(ada, {30, 30}, TileKind::Dirt));
}

TEST_F(LookingBack, PanningHandsNoKeyToTheLiveCity) {
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.press(Qt::Key_Y);
  ada.await("Timeline");
  ada.press(Qt::Key_W);
  ada.press(Qt::Key_B);
  EXPECT_FALSE(ada.screen().builder().tool());
  ada.press(Qt::Key_Escape);
  EXPECT_TRUE(is_live_with(ada, {30, 30}, TileKind::Road));
}

TEST_F(LookingBack, WhatIsOrderedWithNoConnectionIsRefusedAndDoesNotHappenLater) {
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.click("Road");
  ada.click(TilePos{28, 28});
  ASSERT_TRUE(is_live_with(ada, {28, 28}, TileKind::Road));
  ada.click("History");
  ada.await("Timeline");
  ada.press(Qt::Key_Left);
  ASSERT_TRUE(past_shows(ada, {28, 28}, TileKind::Dirt));
  ada.click("Roll back…");
  host.server().kill();
  ASSERT_TRUE(ada.sees("Reconnecting"));

  ada.click("Roll back");
  EXPECT_TRUE(ada.sees("until the connection is back"));
  ada.click("Cancel");
  ada.click("Return to live");
  ASSERT_TRUE(is_live_with(ada, {28, 28}, TileKind::Road));
  ada.press(Qt::Key_Z, Qt::ControlModifier);
  ada.press(Qt::Key_Space);

  host.server().start();
  ASSERT_TRUE(eventually([&] { return ada.find("Connection") == nullptr; }));
  ada.click("Road");
  ada.click(TilePos{26, 28});
  ASSERT_TRUE(is_live_with(ada, {26, 28}, TileKind::Road));
  EXPECT_EQ(kind_at(ada.city(), {28, 28}), TileKind::Road);
  EXPECT_EQ(ada.city().figure("speed"), 0);
}

TEST_F(LookingBack, ARollbackTakesTheNewsOfWhatItUndoesWithIt) {
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.press(Qt::Key_F5);
  ASSERT_TRUE(ada.sees("No news yet"));
  host.command(city, ActCommand{"earthquake"});
  ASSERT_TRUE(eventually([&] { return !ada.text().contains("No news yet"); }));

  client::Session owner(host.server().link(), client::new_identity("Bo"));
  ASSERT_TRUE(client::await(owner, test::kPatience, &client::Session::roll_back, city, 1));

  EXPECT_TRUE(ada.sees("No news yet"));
}

TEST_F(LookingBack, AnOwnerRollsBackToACheckpointUndoesThatAndForks) {
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.click("History");
  ada.click("Checkpoint…");
  ada.fill_in("Name", "<b>Whole</b>");
  ada.click("Keep it");
  ada.await("<b>Whole</b>");
  vandalise();
  ada.click("<b>Whole</b>");
  ada.click("Fork…");
  ada.fill_in("Name", "Twin");
  ada.click("Fork");
  ASSERT_TRUE(ada.sees("waiting in the lobby"));
  EXPECT_EQ(kind_at(host.look_at("Twin"), {32, 32}), TileKind::Building);

  ada.click("Roll back…");
  ada.click("Roll back");
  ASSERT_TRUE(is_live_with(ada, {32, 32}, TileKind::Building));
  ada.click("History");
  ada.click("Undo the rollback");
  ada.click("Roll back");
  EXPECT_TRUE(is_live_with(ada, {32, 32}, TileKind::Dirt));
}

TEST_F(LookingBack, AnOwnerSeesWhoDidItPreviewsTheRevertAndCarriesItOut) {
  client::Session vic(parse_link(host.invite(city, client::Role::Builder)).value(),
                      client::new_identity("Vic"));
  ASSERT_TRUE(client::await(vic, test::kPatience, &client::Session::command, city,
                            BuildCommand{"bulldoze", {30, 30}, {34, 34}}));
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ASSERT_TRUE(is_live_with(ada, {32, 32}, TileKind::Dirt));
  ada.click(TilePos{32, 32});
  EXPECT_TRUE(ada.sees("Vic bulldozed here"));

  ada.click("History");
  ada.click("Revert");
  ASSERT_TRUE(ada.sees("refunded"));
  EXPECT_EQ(ada.await<QComboBox>("Player").currentText(), "Vic");
  EXPECT_TRUE(past_shows(ada, {32, 32}, TileKind::Building));
  EXPECT_EQ(kind_at(host.look_at(city), {32, 32}), TileKind::Dirt);
  const auto promised = ada.screen().history()->shown().figure("funds");
  ada.click("Revert these changes");
  EXPECT_TRUE(is_live_with(ada, {32, 32}, TileKind::Building));
  EXPECT_EQ(host.look_at(city).figure("funds"), promised);
}

TEST_F(LookingBack, ARevertsPreviewIsFramedClearOfThePanels) {
  client::Session vic(parse_link(host.invite(city, client::Role::Builder)).value(),
                      client::new_identity("Vic"));
  ASSERT_TRUE(client::await(vic, test::kPatience, &client::Session::command, city,
                            BuildCommand{"road", {4, 20}, {60, 20}}));
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.click("History");
  ada.click("Revert");
  ASSERT_TRUE(ada.sees("57 tiles put back"));
  const QRectF clear(0, 0, ada.await("Annals").x(), ada.await("Timeline").parentWidget()->y());
  for (const TilePos end : {TilePos{4, 20}, TilePos{60, 20}})
    EXPECT_TRUE(clear.contains(ada.screen().camera().outline(end).boundingRect()));
}

TEST_F(LookingBack, TheLogNamesASettingAndALostConnectionIsShown) {
  host.command(city, SetCommand{"speed", 1});
  host.command(city, SetCommand{"speed", 0});
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.click("History");
  ada.click("Log");
  ada.await("Host paused the city");
  host.server().kill();
  EXPECT_TRUE(ada.sees("Reconnecting"));
  // The first cause, a hang-up, shows only until the first try.
  EXPECT_TRUE(ada.sees("no server is running there"));
  host.server().start();
  EXPECT_TRUE(eventually([&] { return ada.find("Connection") == nullptr; }));
}

TEST_F(LookingBack, AReturningOwnerIsToldWhatHappenedAndGoesBack) {
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.restart();
  ASSERT_TRUE(eventually([&] { return host.cities().at(0).visitor_count == 0; }));
  vandalise();
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ASSERT_TRUE(ada.sees("Host cleared 15 tiles"));
  ada.click("Go back to when the last builder left");
  ada.click("Roll back");
  EXPECT_TRUE(is_live_with(ada, {32, 32}, TileKind::Building));
}

TEST_F(LookingBack, ATimeLapseIsSavedAsAnAnimatedPicture) {
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.click("History");
  ada.click("Export the time-lapse…");
  ada.choose_file(ada.path("life.webp"));
  ASSERT_TRUE(ada.sees("The time-lapse is saved"));
  QFile file(ada.path("life.webp"));
  ASSERT_TRUE(file.open(QIODevice::ReadOnly));
  const QByteArray bytes = file.readAll();
  EXPECT_EQ(bytes.mid(8, 4), "WEBP");
  EXPECT_EQ(bytes.count("ANMF"), 3);
}

TEST_F(LookingBack, ATimeLapseFramesWhatIsBuilt) {
  host.command(city, BuildCommand{"industrial", {2, 61}, {2, 61}});
  ASSERT_TRUE(ada.enter(host.link_to(city)));
  ada.click("History");
  ada.click("Play the time-lapse");
  const QRectF clear(0, 0, ada.await("Annals").x(), ada.await("Timeline").parentWidget()->y());
  for (const TilePos zone : {TilePos{2, 61}, TilePos{32, 32}})
    EXPECT_TRUE(clear.contains(ada.screen().camera().outline(zone).boundingRect()));
}

TEST_F(LookingBack, ADeletedCityIsBroughtBackFromTheLobby) {
  host.remove(city);
  ada.paste_link(host.link());
  ada.click("Deleted cities");
  ada.click("Bring back Field");
  EXPECT_TRUE(eventually([&] { return host.cities().size() == 1; }));
}

}  // namespace
}  // namespace borough::desktop
