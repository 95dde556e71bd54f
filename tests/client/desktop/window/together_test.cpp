#include <QProcess>
#include <QStandardPaths>
#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/formats/city_file.hpp"
#include "tests/client/desktop/window/fixture.hpp"
#include "tests/support/paths.hpp"

namespace borough::desktop {
namespace {

// An X server of the test's own, with a real pointer.
class VirtualDisplay {
 public:
  VirtualDisplay() {
    server_.start("Xvfb", {"-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp",
                           "-terminate"});
    while (!server_.canReadLine())
      if (!server_.waitForReadyRead(60'000)) throw std::runtime_error("Xvfb did not start");
    qputenv("DISPLAY", ':' + server_.readLine().trimmed());
  }
  ~VirtualDisplay() {
    server_.terminate();
    server_.waitForFinished();
  }

 private:
  QProcess server_;
};

void xdotool(const QStringList& arguments) {
  QProcess tool;
  tool.start("xdotool", arguments);
  ASSERT_TRUE(eventually([&] { return tool.state() == QProcess::NotRunning; }));
  ASSERT_EQ(tool.exitCode(), 0);
}

void move_pointer(QPoint to) {
  xdotool({"mousemove", QString::number(to.x()), QString::number(to.y())});
}

void click_with_mouse(QWidget& widget) {
  move_pointer(widget.mapToGlobal(widget.rect().center()));
  xdotool({"click", "1"});
}

// Picks a tool and drags it with the mouse, until the builder's own replica has the result.
void drag_with_mouse(Player& player, const QString& tool, TileRect tiles, TileKind result) {
  auto& button = player.await<QAbstractButton>(tool);
  click_with_mouse(button);
  ASSERT_TRUE(eventually([&] { return button.isChecked(); }));
  const QWidget& map = player.screen().map();
  move_pointer(map.mapToGlobal(player.point_of(tiles.first)));
  xdotool({"mousedown", "1"});
  move_pointer(map.mapToGlobal(player.point_of(tiles.last)));
  xdotool({"mouseup", "1"});
  ASSERT_TRUE(eventually([&] { return kind_at(player.city(), tiles.last) == result; }))
      << player.text().toStdString();
}

// Three clear tiles in a row that are in view and under no card, if there are any.
std::optional<TileRect> free_strip(Player& player) {
  std::optional<TileRect> found;
  const TileMap& map = player.city().tiles;
  whole(map.size()).for_each([&](TilePos first) {
    const TileRect strip{first, first + Offset{2, 0}};
    bool usable = map.contains(strip.last);
    strip.for_each([&](TilePos pos) {
      usable = usable && QRect(260, 90, 900, 420).contains(player.point_of(pos)) &&
               (kind_at(player.city(), pos) == TileKind::Dirt ||
                kind_at(player.city(), pos) == TileKind::Forest);
    });
    if (usable) found = strip;
  });
  return found;
}

client::NewCity real_city() {
  client::NewCity city{.name = "Shared",
                       .funds = 50'000,
                       .settings = {{"speed", 3}, {"disasters", 0}, {"auto_bulldoze", 1}}};
  if (const auto reference = test::reference_dir()) {
    city.file = test::read_file(*reference / "cities" / "haight.cty");
  } else {
    city.start = "demo";
  }
  return city;
}

void build_somewhere(Player& builder, const QString& tool, TileKind result, Player& witness) {
  const view::Camera& camera = builder.screen().camera();
  while (!free_strip(builder)) {
    ASSERT_GT(camera.zoom(), 10) << "the city has no room";
    const double wider = camera.zoom() / 1.25;
    move_pointer(builder.window().geometry().center());
    xdotool({"click", "5"});
    ASSERT_TRUE(eventually([&] { return qFuzzyCompare(camera.zoom(), wider); }));
  }
  const TileRect strip = *free_strip(builder);
  ASSERT_NO_FATAL_FAILURE(drag_with_mouse(builder, tool, strip, result));
  ASSERT_TRUE(eventually([&] { return kind_at(witness.city(), strip.first) == result; }));
}

TEST(Together, TwoBuildWithRealMiceWhileAThirdWatchesAndAllSeeTheServersCity) {
  for (const char* program : {"Xvfb", "xdotool"})
    if (QStandardPaths::findExecutable(program).isEmpty()) GTEST_SKIP() << "install " << program;
  const VirtualDisplay display;
  const TestApplication application("xcb");
  Host host;
  const std::string city = host.found(real_city());
  Player ada("Ada");
  ASSERT_TRUE(ada.enter(host.invite(city, client::Role::Builder)));
  Player ben("Ben");
  ASSERT_TRUE(ben.enter(host.invite(city, client::Role::Builder)));
  Player cy("Cy");
  ASSERT_TRUE(cy.enter(host.invite(city, client::Role::Spectator)));
  ada.window().move(0, 0);
  ben.window().move(1280, 0);
  cy.window().move(0, 720);
  const std::int64_t first_step = cy.city().figure("step");

  ASSERT_NO_FATAL_FAILURE(build_somewhere(ada, "Road", TileKind::Road, ben));
  ASSERT_NO_FATAL_FAILURE(build_somewhere(ben, "Railway", TileKind::Rail, ada));
  ASSERT_NO_FATAL_FAILURE(build_somewhere(ada, "Power line", TileKind::Wire, cy));
  ASSERT_TRUE(eventually([&] { return cy.city().figure("step") > first_step + 64; }));
  click_with_mouse(ben.await("Paused"));

  const std::array players{&ada, &ben, &cy};
  for (Player* player : players)
    ASSERT_TRUE(eventually([&] { return player->city().figure("speed") == 0; }));
  const client::Replica truth = host.look_at(city);
  // The export does not pass through the stream's encoder, and so is a second witness.
  const TileMap exported = read_city_file(host.exported(city))->city.map;
  for (Player* player : players) {
    EXPECT_TRUE(eventually([&] {
      return player->city().tiles == truth.tiles && player->city().figures == truth.figures;
    }));
    EXPECT_TRUE(std::ranges::equal(player->city().tiles.ids(), exported.ids(), {}, {},
                                   [](TileId id) { return traits(id).view; }));
    EXPECT_EQ(player->window().launcher().connection()->session().stats().resyncs, 0);
  }
}

}  // namespace
}  // namespace borough::desktop
