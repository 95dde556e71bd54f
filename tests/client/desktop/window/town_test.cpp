#include <QClipboard>
#include <QLineEdit>
#include <QTableWidget>

#include "client/desktop/ui/files.hpp"
#include "tests/client/desktop/window/fixture.hpp"
#include "tests/support/paths.hpp"

namespace borough::desktop {
namespace {

class InATown : public WindowTest {
 protected:
  std::string found_town() { return host.found({.name = "Ayr", .rules = "town", .flat = true}); }
  static std::string fixture(const std::string& name) {
    return test::read_file(test::source_dir() / "tests/core/rule_sets/fixtures" / name);
  }

  Player player;
};

TEST_F(InATown, ANewcomerIsOfferedTheLessonsAndFindsTheSameTownAgain) {
  player.click("Learn with a small town");
  ASSERT_TRUE(player.reaches_city());
  EXPECT_TRUE(player.sees("0 of 12"));
  EXPECT_TRUE(player.sees("Lay three road tiles in a line"));
  player.click("Next month");
  ASSERT_TRUE(player.sees("1 of 12"));

  player.restart();
  player.click("Learn with a small town");
  ASSERT_TRUE(player.reaches_city());
  EXPECT_TRUE(player.sees("1 of 12"));
}

TEST_F(InATown, ASmallWindowShowsTheWholeMapAboveTheTools) {
  ASSERT_TRUE(player.enter(host.link_to(found_town())));
  player.window().resize(1280, 720);
  ASSERT_TRUE(eventually([&] { return player.screen().camera().viewport().width() == 1280; }));
  const QRectF land = player.screen().camera().outline(whole({16, 16})).boundingRect();
  EXPECT_GT(land.top(), 0);
  EXPECT_LT(land.bottom(), player.await("Tools").y());
  EXPECT_NE(player.await<QToolButton>("Ledger").toolButtonStyle(), Qt::ToolButtonIconOnly);
}

TEST_F(InATown, BuildingAndMonthsShowInTheLessonsInspectorAndLedger) {
  ASSERT_TRUE(player.enter(host.link_to(found_town())));
  player.click("Road");
  player.drag({5, 8}, {8, 8});
  player.click("Home");
  player.drag({5, 7}, {8, 7});
  ASSERT_TRUE(player.sees("Build a power plant"));
  player.press(Qt::Key_Escape);
  player.click(TilePos{5, 7});
  EXPECT_TRUE(player.sees("Power: the town has no plant."));

  player.click("Power plant");
  player.click(TilePos{12, 12});
  player.click("Ledger");
  player.press(Qt::Key_N);
  EXPECT_TRUE(player.sees("Hamlet"));
  EXPECT_TRUE(eventually(
      [&] { return player.await("Months").accessibleDescription().contains("4 homes grew"); }));
  player.click("Auto");
  EXPECT_TRUE(eventually([&] { return player.city().figure("speed") == 1; }));

  player.click("Menu");
  player.choose("Start afresh…");
  player.click("Start afresh");
  EXPECT_TRUE(player.sees("$2,500"));
  player.click("Rulebook");
  EXPECT_TRUE(player.sees("Each plant powers 24 zones"));
}

TEST_F(InATown, ItsLinkOpensWithTheServerGoneAndCanBeKept) {
  const std::string town = found_town();
  host.command(town, BuildCommand{"plant", {3, 3}, {3, 3}});
  ASSERT_TRUE(player.enter(host.link_to(town)));
  player.click("Menu");
  player.choose("Share as a link…");
  player.click("Copy link");
  const std::string link = QGuiApplication::clipboard()->text().toStdString();
  host.server().kill();

  player.restart();
  ASSERT_TRUE(player.enter("<" + link + ">."));
  EXPECT_EQ(player.window().windowTitle(), "Ayr");
  EXPECT_EQ(player.city().tiles.at({3, 3}).id, tiles::kTownPlant);
  player.click("Menu");
  player.choose("Keep a copy on this computer");
  ASSERT_TRUE(eventually(
      [&] { return player.window().launcher().is_local() && player.window().city_screen(); }));

  player.restart();
  player.click("Play on this computer");
  player.click("Play Ayr");
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(player.city().figure("funds"), 2000);
}

TEST_F(InATown, ACutLinkIsRefusedAndAFileOpensUnderItsOwnName) {
  player.paste_link(fixture("town-1.link").substr(0, 60));
  EXPECT_TRUE(player.sees("cut short"));
  for (const char* name : {"town-1.borough", "town-1.link"}) {
    player.restart();
    ASSERT_TRUE(save_bytes(player.path(name), fixture(name)));
    player.drop_file(player.path(name));
    ASSERT_TRUE(player.reaches_city());
    EXPECT_EQ(player.window().windowTitle(), "Riverton");
    EXPECT_TRUE(player.sees("Metropolis"));
  }
}

TEST_F(InATown, ATeacherMakesCopiesAndSeesEveryonesLessons) {
  found_town();
  player.paste_link(host.link());
  player.click("More for Ayr");
  player.choose("Copy for a class…");
  player.fill_in("Groups", "Owls, <b>Foxes</b>");
  player.click("Make the copies");
  const auto invite = parse_link(player.await<QLineEdit>("Invite for Owls").text().toStdString());
  host.command(invite.value().city, ActCommand{"next_month"});
  player.click("Done");

  player.click("Lessons");
  auto& table = player.await<QTableWidget>("Lessons by town");
  ASSERT_TRUE(eventually([&] { return table.rowCount() == 3; }));
  EXPECT_EQ(table.item(1, 0)->text(), "Ayr - <b>Foxes</b>");
  EXPECT_EQ(table.item(1, 2)->text(), "0 of 12");
  EXPECT_EQ(table.item(2, 2)->text(), "1 of 12");
}

}  // namespace
}  // namespace borough::desktop
