#include <QLineEdit>
#include <QSlider>

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QtTest/qtesttouch.h>

#include "tests/client/desktop/window/fixture.hpp"

namespace borough::desktop {
namespace {

// One player in an empty, paused city. The camera is over tile (32, 32).
class Playing : public WindowTest {
 protected:
  void SetUp() override { ASSERT_TRUE(player.enter(host.link_to(city))); }

  bool figure_becomes(std::string_view name, std::int64_t value) {
    return eventually([&] { return player.city().figure(name) == value; });
  }
  QString price_tag() { return player.screen().map().price_tag(); }
  const view::Camera& camera() { return player.screen().camera(); }

  std::string city = host.found(Host::field());
  Player player;
};

TEST_F(Playing, ADragCostsWhatItsGhostShowed) {
  player.click("Road");
  player.begin_drag({30, 30}, {35, 30});
  EXPECT_EQ(price_tag(), "Road  $60");

  player.end_drag({35, 30});

  EXPECT_TRUE(player.sees("$19,940"));
  EXPECT_EQ(kind_at(host.look_at(city), {35, 30}), TileKind::Road);
}

TEST_F(Playing, TheGhostSaysWhyNotAndNothingIsSpent) {
  player.click("Airport");
  player.click(TilePos{30, 30});
  ASSERT_TRUE(figure_becomes("funds", 10'000));

  player.click("Coal plant");
  player.hover({31, 31});
  const QString why = price_tag();
  EXPECT_TRUE(why.contains("airport", Qt::CaseInsensitive)) << why.toStdString();
  player.click(TilePos{31, 31});

  EXPECT_TRUE(player.sees(why));
  EXPECT_EQ(host.look_at(city).figure("funds"), 10'000);
}

TEST_F(Playing, WhatWasJustBuiltIsNotShownAsBeingInItsOwnWay) {
  player.click("Coal plant");
  player.click(TilePos{30, 30});
  ASSERT_TRUE(figure_becomes("funds", 17'000));
  ASSERT_TRUE(eventually([&] { return player.screen().builder().ghost().edits.empty(); }));
  EXPECT_FALSE(player.screen().builder().ghost().refused);
  EXPECT_EQ(price_tag(), "");

  player.hover({31, 30});
  EXPECT_TRUE(player.screen().builder().ghost().refused);
}

TEST_F(Playing, PreviewsCountBuildsThatTheServerHasNotAnswered) {
  // The event loop does not run here, so no answer can come.
  player.press(Qt::Key_R);
  player.drag({30, 30}, {35, 30});
  EXPECT_EQ(player.screen().builder().ghost().edits.size(), 6);
  player.begin_drag({30, 30}, {37, 30});
  EXPECT_EQ(kind_at(player.city(), {30, 30}), TileKind::Dirt);
  EXPECT_EQ(price_tag(), "Road  $20");
  player.end_drag({37, 30});

  EXPECT_TRUE(figure_becomes("funds", 19'920));
}

TEST_F(Playing, WhoeverLosesASpotIsToldAndPaysNothing) {
  player.click("Stadium");
  host.command(city, BuildCommand{"coal", {30, 30}, {30, 30}});
  player.click(TilePos{30, 30});

  EXPECT_TRUE(
      eventually([&] { return player.text().contains("coal plant", Qt::CaseInsensitive); }));
  EXPECT_EQ(host.look_at(city).figure("funds"), 17'000);
}

TEST_F(Playing, EscapeDropsTheDragAndThenTheTool) {
  player.click("Road");
  player.begin_drag({30, 30}, {35, 30});
  player.press(Qt::Key_Escape);
  player.end_drag({35, 30});
  EXPECT_TRUE(player.await<QAbstractButton>("Road").isChecked());

  player.click(TilePos{30, 34});
  player.press(Qt::Key_Escape);

  EXPECT_TRUE(player.await<QAbstractButton>("Inspect").isChecked());
  EXPECT_TRUE(figure_becomes("funds", 19'990));
}

TEST_F(Playing, BuildsWithTheKeyboardAloneInEveryRotation) {
  player.press(Qt::Key_R);
  for (int turn = 0; turn < 4; ++turn) {
    player.hover({32, 32});
    player.press(Qt::Key_Return);
    player.press(Qt::Key_Up, Qt::ShiftModifier);
    player.press(Qt::Key_Return);
    ASSERT_TRUE(figure_becomes("funds", 19'990 - 30 * (turn + 1)));
    // The arm that has just been built is the one that points up and to the right.
    for (const Side side : kSides) {
      const TilePos end = TilePos{32, 32} + toward(side) * 3;
      const QPoint reach = player.point_of(end) - player.point_of({32, 32});
      if (reach.x() < 0 || reach.y() > 0) continue;
      EXPECT_EQ(kind_at(player.city(), end), TileKind::Road);
    }
    player.press(Qt::Key_E);
  }
}

TEST_F(Playing, AFingerPansTwoPinchAndAHeldOnePaints) {
  const std::unique_ptr<QPointingDevice> glass(QTest::createTouchDevice());
  QWidget* map = &player.screen().map();
  const auto touch = [&] { return QTest::touchEvent(map, glass.get()); };
  player.click("Road");

  const QPoint start = player.point_of({32, 32});
  const QPoint swiped = start + QPoint(80, 0);
  touch().press(0, start, map);
  touch().move(0, swiped, map);
  touch().release(0, swiped, map);
  EXPECT_EQ(player.point_of({32, 32}), swiped);

  const double zoom = camera().zoom();
  touch().press(0, {600, 300}, map).press(1, {700, 300}, map);
  touch().move(0, {575, 300}, map).move(1, {725, 300}, map);
  touch().release(0, {575, 300}, map).release(1, {725, 300}, map);
  EXPECT_NEAR(camera().zoom(), 1.5 * zoom, 0.01);

  touch().press(0, player.point_of({30, 32}), map);
  ASSERT_TRUE(eventually([&] { return player.screen().builder().is_dragging(); }));
  touch().move(0, player.point_of({33, 32}), map);
  touch().release(0, player.point_of({33, 32}), map);
  EXPECT_TRUE(figure_becomes("funds", 19'960));
}

TEST_F(Playing, AWheelZoomsAboutThePointerAndATrackpadPans) {
  const auto scroll = [&](QPoint pixels, Qt::ScrollPhase phase) {
    const QPoint at = player.point_of({28, 34});
    QWheelEvent event(at, at, pixels, {0, 120}, Qt::NoButton, {}, phase, false);
    QApplication::sendEvent(&player.screen().map(), &event);
  };
  const QPoint before = player.point_of({28, 34});
  const double zoom = camera().zoom();

  scroll({}, Qt::NoScrollPhase);
  ASSERT_TRUE(eventually([&] { return qFuzzyCompare(camera().zoom(), 1.25 * zoom); }));
  EXPECT_LE((player.point_of({28, 34}) - before).manhattanLength(), 6);

  const QPoint zoomed = player.point_of({28, 34});
  scroll({30, 20}, Qt::ScrollUpdate);
  EXPECT_EQ(player.point_of({28, 34}), zoomed + QPoint(30, 20));
}

TEST_F(Playing, TheMinimapLeadsWhereItIsClicked) {
  QWidget& minimap = player.await("Minimap");
  QTest::mouseClick(&minimap, Qt::LeftButton, {}, {minimap.width() / 2, 8});
  EXPECT_LT(camera().centre().manhattanLength(), 12);

  player.press(Qt::Key_E);
  player.press(Qt::Key_E);
  QTest::mouseClick(&minimap, Qt::LeftButton, {}, {minimap.width() / 2, 8});
  EXPECT_GT(camera().centre().manhattanLength(), 116);
}

TEST_F(Playing, InspectSaysWhatATileIsAndWhatItLacks) {
  host.command(city, BuildCommand{"residential", {30, 30}, {30, 30}});
  player.click(TilePos{30, 30});

  EXPECT_TRUE(player.sees("Tile 30, 30"));
  EXPECT_TRUE(player.text().contains("residential", Qt::CaseInsensitive));
  EXPECT_TRUE(player.text().contains("power", Qt::CaseInsensitive));
}

TEST_F(Playing, SpeedAndTaxReachTheServer) {
  player.click("Fast");
  EXPECT_TRUE(figure_becomes("speed", 3));
  player.press(Qt::Key_Space);
  EXPECT_TRUE(figure_becomes("speed", 0));
  player.press(Qt::Key_Space);
  EXPECT_TRUE(figure_becomes("speed", 3));

  player.click("Budget");
  const RulesDescription& rules = player.city().rules;
  QTest::keyClick(
      &player.await<QSlider>(to_qt(rules.figures[*index_by_name(rules.figures, "tax")].label)),
      Qt::Key_End);
  EXPECT_TRUE(figure_becomes("tax", 20));
}

TEST_F(Playing, EveryOverlayArrivesWithItsLegend) {
  for (const OverlaySpec& overlay : player.city().rules.overlays) {
    player.press(Qt::Key_O);
    EXPECT_TRUE(eventually([&] { return player.city().overlay(overlay.name) != nullptr; }));
    EXPECT_TRUE(player.sees(to_qt(overlay.legend.back())));
  }
}

TEST_F(Playing, GraphsShowTheServersHistory) {
  player.click("Graphs");
  EXPECT_TRUE(eventually([&] {
    const auto* charts = player.find<Charts>("Graphs");
    return charts && charts->accessibleDescription().count('\n') == 5;
  }));
}

TEST_F(Playing, NewsOfADisasterLeadsToThePlace) {
  player.click("Fast");
  player.click("Disasters");
  player.click("Tornado");
  player.click("Set it off");
  ASSERT_TRUE(eventually([&] {
    return std::ranges::count(player.city().notices, NoticeKind::Disaster, &Notice::kind) > 0;
  }));
  player.click("Paused");
  ASSERT_TRUE(figure_becomes("speed", 0));
  const auto& notices = player.city().notices;
  const TilePos place = *std::ranges::find(notices, NoticeKind::Disaster, &Notice::kind)->where;

  player.click("News");
  QTest::mouseClick(player.screen().findChild<NewsPanel*>()->findChild<QToolButton*>(),
                    Qt::LeftButton);

  EXPECT_TRUE(
      eventually([&] { return camera().centre() == QPointF(place.x + 0.5, place.y + 0.5); }));
}

TEST_F(Playing, ARemappedKeyWorksAfterARestart) {
  player.click("Menu");
  player.choose("Settings");
  player.click("Keys");
  player.click("Key for Road");
  QTest::keyClick(&player.await("Key for Road"), Qt::Key_B);
  EXPECT_TRUE(player.sees("“Bulldozer” had that key"));

  player.restart();
  ASSERT_TRUE(player.enter(host.link_to(city)));
  player.press(Qt::Key_R);
  EXPECT_FALSE(player.await<QAbstractButton>("Road").isChecked());
  player.press(Qt::Key_B);
  EXPECT_TRUE(player.await<QAbstractButton>("Road").isChecked());
}

TEST_F(Playing, EnterPressesTheFocusedButtonAndBuildsNothing) {
  player.click("Road");
  player.hover({30, 30});
  player.await("Budget").setFocus(Qt::TabFocusReason);
  player.press(Qt::Key_Return);

  EXPECT_NE(player.find("Budget panel"), nullptr);
  EXPECT_FALSE(player.screen().builder().is_dragging());
}

TEST_F(Playing, KeysDoNotReachTheCityThroughADialog) {
  player.press(Qt::Key_F1);
  EXPECT_TRUE(player.sees("How to play"));
  for (int tab = 0; tab < 8; ++tab) {
    player.press(Qt::Key_Tab);
    player.press(Qt::Key_R);
  }
  player.press(Qt::Key_Escape);
  EXPECT_FALSE(player.await<QAbstractButton>("Road").isChecked());

  player.press(Qt::Key_R);
  EXPECT_TRUE(player.await<QAbstractButton>("Road").isChecked());
}

TEST_F(Playing, PlayGoesOnAfterTheServerRestarts) {
  host.server().kill();
  EXPECT_TRUE(player.sees("Reconnecting"));
  player.click("Road");
  player.click(TilePos{30, 30});
  EXPECT_TRUE(player.sees("until the connection is back"));

  host.server().start();
  ASSERT_TRUE(eventually([&] { return !player.find("Connection"); }));
  player.click(TilePos{30, 30});
  EXPECT_TRUE(player.sees("$19,990"));
}

TEST_F(Playing, ADeletedCitySendsItsPlayersToTheLobby) {
  host.remove(city);
  EXPECT_TRUE(player.sees("The city has closed"));
  EXPECT_TRUE(player.sees("No cities yet"));
}

// The classes of the visible widgets that are cut off, or take the keyboard and have no name.
QString faulty_widgets(const QWidget& window) {
  QStringList faulty;
  for (const QWidget* widget : window.findChildren<QWidget*>()) {
    const bool unnamed =
        (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->accessibleName().isEmpty();
    const bool scrolls = widget->parentWidget()->objectName() == "qt_scrollarea_viewport";
    const bool cut_off = !scrolls && !widget->parentWidget()->rect().contains(widget->geometry());
    if (widget->isVisible() && (unnamed || cut_off)) faulty << widget->metaObject()->className();
  }
  return faulty.join(' ');
}

TEST_F(Playing, EveryControlHasANameAndFitsTheSmallestWindow) {
  player.window().resize(player.window().minimumSize());
  ASSERT_TRUE(player.reaches_city());
  for (const Qt::Key panel : {Qt::Key_F2, Qt::Key_F3, Qt::Key_F4, Qt::Key_F5, Qt::Key_F6}) {
    player.press(panel);
    ASSERT_TRUE(eventually([&] { return faulty_widgets(player.window()).isEmpty(); }))
        << faulty_widgets(player.window()).toStdString();
  }
}

class PaintCounter : public QObject {
 public:
  int paints = 0;

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Paint) ++paints;
    return false;
  }
};

TEST_F(Playing, APausedCityStopsBeingDrawn) {
  PaintCounter counter;
  player.screen().map().installEventFilter(&counter);
  EXPECT_TRUE(eventually([&] {
    counter.paints = 0;
    QTest::qWait(600);
    return counter.paints == 0;
  }));
}

using Watching = WindowTest;

TEST_F(Watching, ASpectatorHasNoToolsAndChangesNothing) {
  const std::string city = host.found(Host::field());
  Player player;
  ASSERT_TRUE(player.enter(host.invite(city, client::Role::Spectator)));

  EXPECT_TRUE(player.sees("Watching"));
  EXPECT_EQ(player.find("Tools"), nullptr);
  EXPECT_FALSE(player.find("Fast")->isEnabled());
  player.press(Qt::Key_R);
  player.click(TilePos{30, 30});
  EXPECT_TRUE(player.sees("Tile 30, 30"));
  player.click("Menu");
  for (const QAction* action : player.window().findChildren<QAction*>())
    EXPECT_FALSE(action->text().startsWith("Export as"));
}

TEST_F(Watching, TheCameraToursGoesToEventsAndYieldsToTheViewer) {
  const std::string city = host.found(Host::field());
  for (const TilePos pos : {TilePos{10, 10}, {50, 50}})
    host.command(city, BuildCommand{"police", pos, pos});
  Player player("Ada", {.spectate = true});
  ASSERT_TRUE(player.enter(host.link_to(city)));
  const view::Camera& camera = player.screen().camera();
  const QPointF first = camera.centre();
  EXPECT_TRUE(eventually([&] { return camera.centre() != first; }));

  host.command(city, ActCommand{"tornado"});
  EXPECT_TRUE(eventually([&] {
    return std::ranges::any_of(player.city().notices, [&](const Notice& notice) {
      return notice.where &&
             camera.centre() == QPointF(notice.where->x + 0.5, notice.where->y + 0.5);
    });
  }));

  EXPECT_TRUE(player.await<QAbstractButton>("Camera tour").isChecked());
  player.press(Qt::Key_A);
  EXPECT_FALSE(player.await<QAbstractButton>("Camera tour").isChecked());
}

TEST_F(Watching, TheStreamViewShowsNoControlsAndNoAddress) {
  Player player;
  ASSERT_TRUE(player.enter(host.link_to(host.found(Host::field()))));
  player.press(Qt::Key_F9);
  EXPECT_TRUE(player.window().isFullScreen());
  for (const char* control : {"Tools", "Invite", "Menu", "Minimap"})
    EXPECT_EQ(player.find(control), nullptr);

  host.server().kill();
  EXPECT_TRUE(player.sees("Reconnecting"));
  EXPECT_FALSE((player.text() + player.window().windowTitle()).contains("127.0.0.1"));

  player.press(Qt::Key_Escape);
  EXPECT_FALSE(player.window().isFullScreen());
  EXPECT_NE(player.find("Tools"), nullptr);
}

}  // namespace
}  // namespace borough::desktop
