#include <QClipboard>
#include <QLineF>
#include <QPixmap>
#include <QRegularExpression>
#include <QTest>
#include <algorithm>

#include "client/desktop/panels/clock.hpp"
#include "client/desktop/ui/files.hpp"
#include "core/world/streets.hpp"
#include "tests/client/desktop/window/fixture.hpp"

namespace borough::desktop {
namespace {

class InMetro : public WindowTest {
 protected:
  // Runs the demo city until it is so, and leaves it paused.
  bool run_until(const std::function<bool()>& is_so) {
    if (city.empty()) {
      client::NewCity demo{.name = "Lanes", .rules = "metro"};
      demo.start = "demo";
      demo.settings = {{"disasters", 0}};
      city = host.found(demo);
      if (!player.enter(host.link_to(city))) return false;
    }
    host.command(city, SetCommand{"speed", 4});
    const bool happened = eventually(is_so);
    host.command(city, SetCommand{"speed", 0});
    return eventually([&] { return player.city().figure("speed") == 0; }) && happened;
  }

  QString name_from(const QString& start) {
    for (const QAbstractButton* button : player.window().findChildren<QAbstractButton*>())
      if (button->isVisible() && button->accessibleName().startsWith(start))
        return button->accessibleName();
    return {};
  }

  bool go_to_worst_jam() {
    player.click("Traffic");
    return run_until([&] { return player.text().contains("WORST JAMS"); }) && eventually([&] {
             if (auto* go = player.find<QAbstractButton>(name_from("Go to: 1."))) go->click();
             return player.text().contains("begins here");
           });
  }

  bool has_traffic() { return player.city().street_life.vehicles.size() > 20; }

  // False if it is not yet drawn there.
  bool click_on(const Vehicle& vehicle) {
    player.screen().look_at({vehicle.pose.tile.x + 0.5, vehicle.pose.tile.y + 0.5});
    MapView& map = player.screen().map();
    map.repaint();
    for (int cell = 0; cell < 900; ++cell) {
      const QPoint point = map.rect().center() + QPoint(cell % 30 - 15, cell / 30 - 15) * 2;
      if (map.vehicle_at(point) != vehicle.id) continue;
      QTest::mouseClick(&map, Qt::LeftButton, {}, point);
      return true;
    }
    return false;
  }

  int brightness() {
    player.screen().map().finish_drawing();
    const QImage picture = player.screen().map().grab().toImage();
    return qGray(picture.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
  }

  Player player;
  std::string city;
};

TEST_F(InMetro, RoadsComeOnATrayAndAJunctionOffersItsControls) {
  client::NewCity field = Host::field();
  field.rules = "metro";
  ASSERT_TRUE(player.enter(host.link_to(host.found(field))));
  player.window().resize(1280, 720);
  ASSERT_TRUE(eventually([&] { return player.city().streets() != nullptr; }));
  const auto street = [&](TilePos pos) { return street_at(*player.city().streets(), pos); };
  EXPECT_GE(player.await("Railway").width(), 64) << "too narrow for its name";
  EXPECT_EQ(player.find("Avenue"), nullptr);

  player.click("Street");
  player.drag({32, 29}, {32, 35});
  player.click("Avenue");
  player.drag({29, 32}, {35, 32});
  ASSERT_TRUE(eventually([&] { return street({30, 32}).road == RoadClass::Avenue; }));
  player.press(Qt::Key_Escape);
  EXPECT_EQ(player.find("Avenue"), nullptr);

  player.click(TilePos{32, 32});
  EXPECT_TRUE(player.sees("Side-street stop"));
  EXPECT_TRUE(player.sees("Throughput"));
  player.click("Traffic lights  $100");
  EXPECT_TRUE(player.sees("A builder's choice"));
  EXPECT_TRUE(eventually([&] { return player.city().street_life.lights.size() == 1; }));
}

TEST_F(InMetro, ANewcomerGivesANameAndFoundsACityWithoutDisasters) {
  player.fill_in("Your name", "Grace");
  player.paste_link(host.link());
  player.click("New city");
  player.await<QComboBox>("Rules").setCurrentText("Metro");
  player.click("Random disasters");
  player.click("Found the city");
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(player.city().rules.name, "metro");
  EXPECT_EQ(player.city().figure("disasters"), 0);
  player.click("People");
  EXPECT_TRUE(player.sees("Grace"));
}

TEST_F(InMetro, FromFarOutTheRoadsShowTheirCongestionWithALegend) {
  ASSERT_TRUE(run_until([&] { return has_traffic(); }));
  EXPECT_FALSE(player.text().contains("Jammed"));
  for (int presses = 0; presses < 3; ++presses) player.press(Qt::Key_Minus);
  EXPECT_TRUE(player.sees("Jammed"));
  EXPECT_TRUE(eventually([&] { return player.city().overlay(kCongestionOverlay) != nullptr; }));
}

TEST_F(InMetro, ADriverIsFollowedFromTheirCarByTheCameraAndThroughTheDay) {
  const auto is_driven = [](const Vehicle& vehicle) { return vehicle.kind == VehicleKind::Car; };
  const auto vehicles = [&] { return player.city().street_life.vehicles; };
  ASSERT_TRUE(run_until([&] { return std::ranges::count_if(vehicles(), is_driven) > 5; }));
  ASSERT_TRUE(eventually([&] {
    const std::vector<Vehicle> seen = vehicles();
    const auto car = std::ranges::find_if(seen, is_driven);
    return car != seen.end() && click_on(*car);
  }));
  ASSERT_TRUE(player.sees("FOLLOW SOMEONE"));
  const auto buttons = player.window().findChildren<QPushButton*>();
  const auto driver = std::ranges::find_if(buttons, [](const QPushButton* button) {
    return button->accessibleName().startsWith("Worker ");
  });
  ASSERT_NE(driver, buttons.end());
  const QPointF began = player.screen().camera().centre();
  player.click((*driver)->accessibleName());
  ASSERT_TRUE(player.sees("THE DAY SO FAR"));

  const QRegularExpression noted("^[0-9]{2}:[0-9]{2}$", QRegularExpression::MultilineOption);
  EXPECT_TRUE(run_until([&] {
    return player.text().count(noted) > 1 &&
           QLineF(player.screen().camera().centre(), began).length() > 1;
  }));
}

TEST_F(InMetro, AClassicCityIsPlayedAsACopyAndStaysAsItWas) {
  client::NewCity demo{.name = "Leeds"};
  demo.start = "demo";
  demo.settings = {{"speed", 0}};
  const std::string classic = host.found(demo);
  const std::string before = host.exported(classic);
  ASSERT_TRUE(player.enter(host.link_to(classic)));
  player.click("Menu");
  player.choose("Play a copy as Metro");
  ASSERT_TRUE(player.sees("This is the Metro copy"));
  EXPECT_EQ(player.city().rules.name, "metro");
  EXPECT_TRUE(player.sees("Leeds (Metro)"));
  EXPECT_EQ(host.cities().size(), 2U);
  EXPECT_TRUE(host.exported(classic) == before);
}

TEST_F(InMetro, ATemporaryCityIsKeptAsItWasPlayedBesideItsCopy) {
  const QString path = player.path("Field.cty");
  client::NewCity field = Host::field();
  field.size.reset();
  ASSERT_TRUE(save_bytes(path, host.exported(host.found(field))));
  player.drop_file(path);
  ASSERT_TRUE(player.reaches_city());
  player.click("Road");
  player.drag({58, 50}, {62, 50});
  ASSERT_TRUE(eventually([&] { return player.city().figure("funds") < 20'000; }));
  player.click("Menu");
  player.choose("Play a copy as Metro");
  ASSERT_TRUE(player.sees("both kept"));
  EXPECT_EQ(kind_at(player.city(), {60, 50}), TileKind::Road);
  player.click("Menu");
  player.choose("Leave the city");
  ASSERT_TRUE(player.sees("Cities on this computer"));
  EXPECT_TRUE(player.sees("Field (Metro)"));
  EXPECT_TRUE(player.text().split('\n').contains("Field"));
}

TEST_F(InMetro, ARemedyIsRefusedWholeIfItIsBeyondABuildersMeans) {
  ASSERT_TRUE(run_until([] { return true; }));
  player.restart();
  ASSERT_TRUE(player.enter(host.invite(city, client::Role::Builder)));
  ASSERT_TRUE(go_to_worst_jam());
  const StreetLayer before = *player.city().streets();
  const client::Company& company = player.window().launcher().connection()->session().company();

  host.govern(city, {.allowance = 1});
  ASSERT_TRUE(eventually([&] { return company.policy.allowance == 1; }));
  player.click(name_from("Widen to"));
  EXPECT_TRUE(player.sees("$1 of your allowance left, and"));

  host.govern(city, {.allowance = 0, .vote_above = 1});
  ASSERT_TRUE(eventually([&] { return company.policy.vote_above == 1; }));
  player.click(name_from("Widen to"));
  EXPECT_TRUE(player.sees("Drag each road"));
  EXPECT_TRUE(*player.city().streets() == before);
}

TEST_F(InMetro, TheWorstJamIsFoundFromThePanelAndMendedWithAClick) {
  ASSERT_TRUE(run_until([] { return true; }));
  ASSERT_TRUE(go_to_worst_jam());
  const StreetLayer before = *player.city().streets();
  player.click(name_from("Widen to"));
  EXPECT_TRUE(player.sees("just been rebuilt"));
  EXPECT_TRUE(eventually([&] { return *player.city().streets() != before; }));
}

TEST_F(InMetro, ALinkSentFromAPausedCityComesToLifeForAnother) {
  ASSERT_TRUE(run_until([] { return true; }));
  player.click("Menu");
  player.choose("Share as a link");
  EXPECT_TRUE(player.sees("opens at 06:00"));
  player.click("Copy link");
  Player other("Grace");
  ASSERT_TRUE(other.enter(QGuiApplication::clipboard()->text().toStdString()));
  EXPECT_TRUE(other.sees("This city was paused"));
  EXPECT_GT(other.city().figure("workers"), 1000);
  other.press(Qt::Key_Space);
  EXPECT_TRUE(eventually([&] { return other.city().street_life.vehicles.size() > 20; }));
}

TEST_F(InMetro, NightFallsByTheClockUnlessThePlayerKeepsItDay) {
  const auto is_dark = [&] {
    return (player.city().figure(kTimeOfDayFigure) + 4 * 60) % kMinutesPerDay < 8 * 60;
  };
  // The fastest speed comes to the evening sooner.
  ASSERT_TRUE(run_until([] { return true; }));
  host.command(city, SetCommand{"speed", 5});
  ASSERT_TRUE(eventually([&] { return player.city().figure(kTimeOfDayFigure) > 16 * 60; }));
  do {
    ASSERT_TRUE(run_until(is_dark));
  } while (!is_dark());
  EXPECT_EQ(player.await("Time of day").accessibleDescription(),
            time_of_day_text(player.city().figure(kTimeOfDayFigure)));
  const int by_night = brightness();

  player.click("Menu");
  player.choose("Settings");
  player.click("Keep it always day");
  EXPECT_GT(brightness(), by_night * 3 / 2);
}

}  // namespace
}  // namespace borough::desktop
