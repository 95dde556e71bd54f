#include <QScreen>
#include <QScrollBar>
#include <QWindow>
#include <algorithm>
#include <cmath>

#include <QtTest/qtestmouse.h>

#include "client/desktop/game/announcer.hpp"
#include "client/desktop/ui/window_place.hpp"
#include "tests/client/desktop/window/fixture.hpp"

namespace borough::desktop {
namespace {

class ANewcomer : public WindowTest {
 protected:
  void resize(QSize size) {
    player.window().resize(size);
    ASSERT_TRUE(player.reaches_city());
  }

  Player player;
};

TEST_F(ANewcomer, IsLedFromACalmDemoToTheLessons) {
  player.window().launcher().play_demo();
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(player.city().figure("disasters"), 0);
  player.click("Take the lessons");
  EXPECT_TRUE(player.sees("Lay three road tiles in a line"));
  player.press(Qt::Key_F1);
  EXPECT_TRUE(player.sees("Pan"));
  EXPECT_EQ(player.find("Your first city"), nullptr);

  player.restart();
  player.window().launcher().play_demo();
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(player.find("Welcome"), nullptr);
}

TEST_F(ANewcomer, IsLedFromTheDemoToACityOfTheirOwn) {
  player.window().launcher().play_demo();
  player.click("Found a city");
  EXPECT_TRUE(player.sees("Best for a first city"));
}

TEST_F(ANewcomer, IsToldTheNextStepOnBareLandUntilTheyHaveHadEnough) {
  player.preferences().set(setting::kShowFirstSteps, true);
  const std::string city = host.found(Host::field());
  ASSERT_TRUE(player.enter(host.link_to(city)));
  EXPECT_TRUE(player.sees("Build a coal plant"));
  host.command(city, BuildCommand{"coal", {40, 30}, {40, 30}});
  host.command(city, BuildCommand{"residential", {20, 30}, {20, 30}});
  EXPECT_TRUE(player.sees("Zone land for work"));
  host.command(city, BuildCommand{"industrial", {37, 30}, {37, 30}});
  host.command(city, BuildCommand{"road", {22, 32}, {38, 32}});  // To a corner of the homes.
  player.click("Show me one");
  EXPECT_TRUE(player.sees("Tile 20, 30"));
  host.command(city, BuildCommand{"road", {21, 32}, {21, 32}});
  EXPECT_TRUE(player.sees("Bring power to every zone"));
  host.command(city, BuildCommand{"wire", {22, 30}, {35, 30}});
  host.command(city, SetCommand{"speed", 3});
  EXPECT_TRUE(player.sees("Grow to 2,000 people"));

  player.click("Hide the first steps");
  EXPECT_EQ(player.find("First steps"), nullptr);
  EXPECT_FALSE(player.preferences().get(setting::kShowFirstSteps));
}

TEST_F(ANewcomer, SeesEveryFigureAndButtonNamedOnALaptop) {
  for (const char* rules : {"classic", "metro", "town"}) {
    player.restart();
    ASSERT_TRUE(player.enter(host.link_to(host.found({.name = "Ayr", .rules = rules}))));
    resize({1280, 680});
    for (const FigureSpec& figure : figures_in(player.city().rules, "status"))
      if (figure.name != "step" && figure.name != "month" && figure.name != "speed") {
        EXPECT_TRUE(player.text().contains(to_qt(figure.label))) << rules << ": " << figure.name;
      }
    for (const QToolButton* button : player.await("Panels").findChildren<QToolButton*>())
      EXPECT_EQ(button->toolButtonStyle(), Qt::ToolButtonTextUnderIcon) << rules;

    resize(player.window().minimumSize());
    EXPECT_FALSE(player.await("Panels").geometry().intersects(player.await("Tools").geometry()));
  }
  EXPECT_TRUE(player.sees("Happiness"));  // A lesson asks for it.
}

// The classes of the visible controls that are lower than they need to be.
QString crushed_in(const QWidget& window) {
  QStringList crushed;
  for (const QWidget* widget : window.findChildren<QWidget*>())
    if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
        widget->height() < widget->minimumSizeHint().height())
      crushed << widget->metaObject()->className();
  return crushed.join(' ');
}

TEST_F(ANewcomer, CanReadTheStartScreenAndTheSettingsInTheSmallestWindow) {
  player.preferences().set(setting::kRecentServers, QStringList(4, to_qt(host.link())));
  player.window().resize(player.window().minimumSize());
  player.window().show_start();
  player.click("Settings");
  EXPECT_TRUE(eventually([&] { return crushed_in(player.window()).isEmpty(); }))
      << crushed_in(player.window()).toStdString();
}

TEST_F(ANewcomer, InspectsAndBulldozesTheBuildingThatThePointerCovers) {
  const std::string city = host.found(Host::field());
  host.command(city, BuildCommand{"coal", {32, 32}, {32, 32}});
  ASSERT_TRUE(player.enter(host.link_to(city)));
  MapView& map = player.screen().map();
  const view::Camera& camera = player.screen().camera();
  const auto is_on_a_chimney = [&](QPoint at) {
    return map.building_at(at) && !footprint({32, 32}, 4).contains(camera.tile_at(at));
  };
  QPoint top = camera.to_screen({33, 33}, 2).toPoint() - QPoint(70, 0);
  for (; !is_on_a_chimney(top); ++top.rx()) ASSERT_LT(top.x(), map.width());

  QTest::mouseClick(&map, Qt::LeftButton, {}, top);
  EXPECT_TRUE(player.sees("Tile 32, 32"));
  EXPECT_TRUE(player.sees("Built by Host"));
  player.click("Road");
  EXPECT_EQ(player.screen().builder().cursor(), camera.tile_at(top));
  player.click("Bulldozer");
  QTest::mouseClick(&map, Qt::LeftButton, {}, top);
  EXPECT_TRUE(eventually([&] { return kind_at(player.city(), {34, 34}) == TileKind::Debris; }));
}

TEST_F(ANewcomer, SeesHowManyZonesADragWouldLay) {
  ASSERT_TRUE(player.enter(host.link_to(host.found(Host::field()))));
  player.click("Residential zone");
  player.begin_drag({30, 30}, {36, 33});
  EXPECT_EQ(player.screen().map().price_tag(), "Residential zone × 6  $600");
}

TEST_F(ANewcomer, GetsAWindowThatFitsASmallScreenWithItsFrame) {
  QWidget window;
  ASSERT_LT(window.screen()->availableSize().width(), 1600);
  place_window(window, player.preferences());
  EXPECT_TRUE(window.isMaximized());
  EXPECT_LT(window.height(), window.screen()->availableSize().height());
}

// It also gives a memory checker every shape of the form to look at.
TEST_F(ANewcomer, CanLookAtEveryStartOfEveryRuleSet) {
  player.paste_link(host.link());
  player.click("New city");
  auto& rule_sets = player.await<QComboBox>("Rules");
  auto& origins = player.await<QComboBox>("Start from");
  for (const RulesDescription& rules :
       player.window().launcher().connection()->session().server().rules) {
    rule_sets.setCurrentText(to_qt(rules.label));
    EXPECT_NE(player.find("Seed"), nullptr);
    for (const StartSpec& start : rules.starts) {
      origins.setCurrentIndex(origins.findText(to_qt(start.label), Qt::MatchStartsWith));
      QApplication::processEvents();
      EXPECT_TRUE(player.sees(as_sentence(start.summary)));
      EXPECT_FALSE(player.text().contains("Seed"));
    }
  }
}

TEST_F(ANewcomer, GetsTheirOwnTownAndNotOneWithALongerName) {
  player.click("Play on this computer");
  player.click("New city");
  player.fill_in("Name", "My first town - Owls");
  player.click("Found the city");
  ASSERT_TRUE(player.reaches_city());
  player.window().launcher().play_lessons();
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(player.window().windowTitle(), "My first town");
}

TEST_F(ANewcomer, NeedNotScrollAPanelThatHasRoomToGrow) {
  ASSERT_TRUE(player.enter(host.link_to(host.found(Host::field()))));
  resize({1280, 1600});
  player.click("News");
  auto& panel = player.await<SidePanel>("News panel");
  const QScrollBar* bar = panel.findChild<QScrollArea*>()->verticalScrollBar();
  // One of them just fills its line.
  for (std::string text = "Zone more homes, and then"; text.size() < 52; text += " i") {
    panel.news().add({NoticeKind::Advice, "", text});
    QApplication::processEvents();
    ASSERT_TRUE(eventually([&] { return !bar->isVisible(); })) << text;
  }
}

TEST(Pilot, OpensBareLandWhereThereIsRoomToBuild) {
  TileMap map({120, 100});
  const TileRect lake{{40, 30}, {80, 70}};
  lake.for_each([&](TilePos pos) { map.set(pos, fresh(tiles::kWater)); });
  const QPointF centre = Pilot(map).camera().centre();
  EXPECT_GT(std::max(std::abs(centre.x() - 60), std::abs(centre.y() - 50)), 30);
}

TEST_F(ANewcomer, IsNotNaggedAndFindsEachPieceOfAdviceOnce) {
  const TileMap map({16, 16});
  Pilot pilot(map);
  NewsPanel news;
  Toast toast(nullptr);
  Announcer announcer(news, toast, pilot, player.preferences());
  const Notice crime{NoticeKind::Warning, "crime", "Crime is up."};
  const Notice fire{NoticeKind::Disaster, "fire", "Fire!"};
  for (const Notice& notice : {crime, fire}) announcer.announce(notice);
  toast.hide();

  announcer.announce(crime);
  EXPECT_TRUE(toast.isHidden());
  announcer.announce(fire);
  EXPECT_FALSE(toast.isHidden());
  const QList<QFrame*> items = news.findChildren<QFrame*>();
  EXPECT_EQ(std::ranges::count(items, "Crime is up.", &QWidget::accessibleName), 1);
  EXPECT_EQ(std::ranges::count(items, "Fire!", &QWidget::accessibleName), 2);
}

TEST_F(ANewcomer, FindsTheCitysWholeNameOverTheWindow) {
  ASSERT_TRUE(player.enter(host.link_to(host.found(Host::field("Ayr [*] <b>")))));
  EXPECT_EQ(player.window().windowHandle()->title(), "Ayr [*] <b>");
}

}  // namespace
}  // namespace borough::desktop
