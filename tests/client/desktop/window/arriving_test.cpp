#include <QClipboard>
#include <QLineEdit>
#include <QProcess>
#include <QSpinBox>

#include "client/desktop/ui/files.hpp"
#include "core/formats/city_file.hpp"
#include "core/world/terrain.hpp"
#include "tests/client/desktop/window/fixture.hpp"
#include "tests/support/paths.hpp"

namespace borough::desktop {
namespace {

class Arriving : public WindowTest {
 protected:
  QString write_city_file(const QString& name) {
    client::NewCity source = Host::field("Source");
    source.size = Size{120, 100};
    const std::string city = host.found(source);
    host.command(city, BuildCommand{"coal", {32, 32}, {32, 32}});
    EXPECT_TRUE(save_bytes(player.path(name), host.exported(city)));
    return player.path(name);
  }

  Player player;
};

TEST_F(WindowTest, ALinkAsksANewPlayersNameOnce) {
  const QString link = to_qt(host.invite(host.found(Host::field()), client::Role::Builder));
  Player player;
  std::filesystem::remove(client::config_dir() / "name");
  player.window().open(link);
  ASSERT_TRUE(player.sees("What is your name?"));
  player.fill_in("Your name", "Grace");
  player.click("Join");
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(client::load_identity(client::config_dir()).value().name, "Grace");

  player.restart();
  player.window().open(link);
  EXPECT_TRUE(player.reaches_city());
}

TEST_F(Arriving, ACityOnThisComputerIsThereAfterARestart) {
  player.click("Play on this computer");
  player.click("New city");
  player.fill_in("Name", "Stäbchenfisch");
  player.click("Bare, flat land");
  player.click("Found the city");
  ASSERT_TRUE(player.reaches_city());
  player.click("Road");
  player.click(TilePos{60, 50});
  ASSERT_TRUE(player.sees("$19,990"));

  player.restart();
  player.click("Play on this computer");
  player.click("Play Stäbchenfisch");
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(kind_at(player.city(), {60, 50}), TileKind::Road);
}

TEST_F(Arriving, ASecondWindowSharesTheLocalServerAndItsDemo) {
  player.window().launcher().play_demo();
  ASSERT_TRUE(player.reaches_city());
  EXPECT_GT(player.city().figure("population"), 1000);

  MainWindow second(player.preferences(),
                    {.server_program = to_qt(test::program_path("borough-server").string())});
  second.launcher().play_demo();
  ASSERT_TRUE(eventually([&] { return second.city_screen() != nullptr; }));
  EXPECT_EQ(second.launcher().connection()->session().entry().id,
            player.window().launcher().connection()->session().entry().id);
}

TEST_F(Arriving, TheLocalServerComesBackAfterACrash) {
  player.window().launcher().play_demo();
  ASSERT_TRUE(player.reaches_city());
  Launcher& launcher = player.window().launcher();

  launcher.own_server()->findChild<QProcess*>()->kill();

  ASSERT_TRUE(eventually([&] {
    return launcher.connection()->session().stats().resyncs > 0 && !player.find("Connection");
  }));
  player.click("Paused");
  EXPECT_TRUE(player.sees("· Paused"));
}

TEST_F(Arriving, FullScreenCanBeLeftOutsideACity) {
  player.window().setWindowState(Qt::WindowFullScreen);
  player.press(Qt::Key_F11);
  EXPECT_FALSE(player.window().isFullScreen());
}

TEST_F(Arriving, AMissingServerProgramIsNamed) {
  Player stranded("Ada", {.server_program = player.path("absent")});
  stranded.click("Play on this computer");
  EXPECT_TRUE(stranded.sees("Cannot run " + player.path("absent")));
}

TEST_F(Arriving, ANewCityHasTheLandThatWasPreviewed) {
  player.paste_link(host.link());
  player.click("New city");
  player.fill_in("Seed", "41");
  player.await<QSpinBox>("Width").setValue(48);
  player.await<QSpinBox>("Height").setValue(40);
  player.await<QComboBox>("Level").setCurrentIndex(2);
  EXPECT_TRUE(eventually(
      [&] { return player.await<QLabel>("Preview of the map").pixmap().width() == 400; }));
  player.click("Found the city");

  ASSERT_TRUE(player.reaches_city());
  EXPECT_TRUE(std::ranges::equal(player.city().tiles.ids(), generate_terrain({48, 40}, 41).ids(),
                                 {}, {}, [](TileId id) { return traits(id).view; }));
  EXPECT_EQ(player.city().figure("level"), 2);
}

TEST_F(Arriving, AScenarioShowsItsGoalAndDeadline) {
  player.paste_link(host.link());
  player.click("New city");
  const auto& starts = player.window().launcher().connection()->session().server().rules[0].starts;
  const auto scenario = std::ranges::find_if(
      starts, [](const StartSpec& start) { return start.name != "demo" && !start.needs_file; });
  ASSERT_NE(scenario, starts.end());
  player.await<QComboBox>("Start from").setCurrentText(to_qt(scenario->label));
  player.click("Found the city");

  ASSERT_TRUE(player.reaches_city());
  const Figures figures{player.city().rules, player.city().figures};
  EXPECT_TRUE(player.sees(figures.text("scenario")));
  EXPECT_TRUE(player.sees("Deadline\n" + figures.text("scenario_deadline")));
}

TEST_F(Arriving, TheLobbySearchesRenamesAndDeletes) {
  host.found(Host::field("Harbour"));
  host.found(Host::field("Meadow"));
  player.paste_link(host.link());
  player.await("Play Meadow");
  player.fill_in("Search", "harb");
  EXPECT_TRUE(eventually([&] { return !player.find("Play Meadow"); }));
  player.await<QLineEdit>("Search").clear();

  player.click("More for Meadow");
  player.choose("Rename");
  player.fill_in("Name", "서버");
  player.press(Qt::Key_Return);
  player.click("More for 서버");
  player.choose("Delete");
  player.click("Delete");

  EXPECT_TRUE(eventually([&] { return !player.find("Play 서버"); }));
  ASSERT_EQ(host.cities().size(), 1);
  EXPECT_EQ(host.cities()[0].name, "Harbour");
}

TEST_F(Arriving, ACopiedInvitationLetsAFriendInAndNamesStayPlainText) {
  const QString city_name = "<h1>A&B %1</h1>";
  ASSERT_TRUE(player.enter(host.link_to(host.found(Host::field(city_name.toStdString())))));
  player.click("Invite");
  player.click("Copy link");
  player.press(Qt::Key_Escape);

  Player guest("<b>Bo</b>");
  ASSERT_TRUE(guest.enter(" <" + QApplication::clipboard()->text().toStdString() + ">. "));
  EXPECT_NE(guest.find("Tools"), nullptr);

  player.click("Menu");
  player.choose("Leave");
  EXPECT_TRUE(player.sees("In now: <b>Bo</b>"));
  for (Player* viewer : {&player, &guest}) {
    EXPECT_TRUE(viewer->sees(city_name));
    for (const QLabel* label : viewer->window().findChildren<QLabel*>())
      EXPECT_EQ(label->textFormat(), Qt::PlainText);
    for (const QWidget* widget : viewer->window().findChildren<QWidget*>())
      EXPECT_FALSE(widget->toolTip().contains("<h1>") || widget->toolTip().contains("<b>"));
  }
}

TEST_F(Arriving, ARecentServerOpensAgainThoughItsKeyIsNotKept) {
  const std::string link = host.invite(host.found(Host::field()), client::Role::Builder);
  ASSERT_TRUE(player.enter(link));
  player.restart();

  player.click(to_qt(to_string(parse_link(link)->address)));

  player.await("Play Field");
  EXPECT_EQ(test::read_file(player.path("config/borough/desktop.ini").toStdString())
                .find(parse_link(link)->key),
            std::string::npos);
}

TEST_F(Arriving, AnAdministratorsKeyIsKeptWhereOnlyTheyCanReadIt) {
  player.paste_link(host.link());
  player.await("New city");
  player.restart();

  player.click(to_qt(to_string(host.server().link().address)));

  player.await("New city");
  EXPECT_FALSE(QFile::permissions(player.path("config/borough/desktop.ini"))
                   .testAnyFlags(QFile::ReadGroup | QFile::ReadOther));

  player.restart();
  const Address address = host.server().link().address;
  host.server().kill();
  player.click(to_qt(to_string(address)));
  ASSERT_TRUE(player.sees("Reaching the server failed"));
  EXPECT_EQ(player.await<QLineEdit>("Link").text(), "");
}

TEST_F(Arriving, AFailureNamesItsStepAndKeepsTheLink) {
  player.paste_link("hello");
  EXPECT_TRUE(player.sees("Reading the link failed"));
  player.click("OK");

  Link wrong_key = host.server().link();
  wrong_key.key.front() = wrong_key.key.front() == 'a' ? 'b' : 'a';
  player.paste_link(to_string(wrong_key));
  EXPECT_TRUE(player.sees("Getting in failed"));
  player.click("OK");

  player.paste_link(host.link_to("nowhere"));
  EXPECT_TRUE(player.sees("Joining the city failed"));
  player.click("OK");

  const std::string link = host.link();
  host.server().kill();
  player.paste_link(link);
  EXPECT_TRUE(player.sees("Reaching the server failed"));
  EXPECT_EQ(player.await<QLineEdit>("Link").text(), to_qt(link));
}

TEST_F(Arriving, ADroppedFileOpensAndWorkInItIsNotLostOnClosing) {
  player.drop_file(write_city_file("old_town.CTY"));
  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(player.window().windowTitle(), "Old town");
  player.click("Road");
  player.click(TilePos{38, 32});
  ASSERT_TRUE(player.sees("$16,990"));

  EXPECT_FALSE(player.window().close());
  player.press(Qt::Key_Return);
  player.choose_file(player.path("kept"));

  ASSERT_TRUE(eventually([&] { return !player.window().isVisible(); }));
  host.found({.name = "Kept", .file = load_city_file(player.path("kept.borough")).value()});
  EXPECT_EQ(kind_at(host.look_at("Kept"), {38, 32}), TileKind::Road);
}

TEST_F(Arriving, AFilesCityIsNotTakenForSavedAfterAnExportThatLeavesSomethingOut) {
  player.drop_file(write_city_file("port.cty"));
  ASSERT_TRUE(player.reaches_city());
  player.press(Qt::Key_Space);
  EXPECT_FALSE(player.screen().has_unsaved_work());
  player.click("Road");
  player.click(TilePos{38, 32});
  player.click("Menu");
  player.choose("Export as .cty");
  player.choose_file(player.path("part.cty"));

  ASSERT_TRUE(player.sees("only a .borough file holds all of it"));
  EXPECT_TRUE(player.screen().has_unsaved_work());
  player.click("History");
  player.await("Roll back…");
  EXPECT_EQ(player.find("Fork…"), nullptr);
}

TEST_F(Arriving, AFilesCityIsLeftInAFileOnlyIfItCannotBeKept) {
  const QDir config(player.path("config/borough"));
  const auto keep = [&](const QString& file) {
    player.drop_file(file);
    ASSERT_TRUE(player.reaches_city());
    player.click("Menu");
    player.choose("Keep a copy");
  };
  ASSERT_TRUE(save_bytes(player.path("data"), "a file in the way of the folder"));
  keep(write_city_file("port.cty"));
  ASSERT_TRUE(player.sees("All of it is in the file"));
  const QStringList left = config.entryList({"*.borough"});
  ASSERT_EQ(left.size(), 1);

  ASSERT_TRUE(QFile::remove(player.path("data")));
  keep(config.filePath(left.front()));
  player.await("Invite");
  EXPECT_EQ(player.city().figure("funds"), 17'000);
  EXPECT_EQ(config.entryList({"*.borough"}), left);
}

TEST_F(Arriving, AFileDroppedOnALobbyIsHostedThere) {
  const QString file = write_city_file("port.cty");
  player.paste_link(host.link());
  player.await("New city");
  player.drop_file(file);
  player.click("Found the city");

  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(host.look_at("Port").figure("funds"), 17'000);
}

TEST_F(Arriving, ADroppedFileStaysChosenWhenOtherRulesAre) {
  const QString file = write_city_file("port.cty");
  player.paste_link(host.link());
  player.await("New city");
  player.drop_file(file);
  player.await<QComboBox>("Rules").setCurrentText("Metro");
  player.click("Found the city");

  ASSERT_TRUE(player.reaches_city());
  EXPECT_EQ(player.city().rules.name, "metro");
  EXPECT_EQ(player.city().figure("funds"), 17'000);
}

TEST_F(Arriving, AForeignFileIsRefusedAndTheGameInHandGoesOn) {
  ASSERT_TRUE(player.enter(host.link_to(host.found(Host::field()))));
  ASSERT_TRUE(save_bytes(player.path("notes.cty"), "not a city"));
  player.drop_file(player.path("notes.cty"));

  EXPECT_TRUE(player.sees("Opening the file failed"));
  EXPECT_NE(player.window().city_screen(), nullptr);
}

TEST_F(Arriving, SavesAPictureOfTheWholeCity) {
  ASSERT_TRUE(player.enter(host.link_to(host.found(Host::field()))));
  player.click("Menu");
  player.choose("Save a picture");
  player.choose_file(player.path("city"));

  EXPECT_TRUE(player.sees("The picture is saved"));
  EXPECT_EQ(QImage(player.path("city.png")).width(), 64 * 48);
}

class Screenshot : public Arriving {
 protected:
  int run(const QStringList& arguments) {
    QProcess program;
    program.start(to_qt(test::program_path("borough").string()),
                  arguments + QStringList{"--screenshot", picture});
    EXPECT_TRUE(program.waitForFinished(120'000));
    errors = QString::fromUtf8(program.readAllStandardError());
    return program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1;
  }
  bool shows_grass() const {
    const QImage image(picture);
    const QColor ground = image.pixelColor(image.width() / 4, image.height() / 2);
    return ground.green() > ground.blue() + 20;
  }

  QString picture = player.path("window.png");
  QString errors;
};

TEST_F(Screenshot, OfAServersLinkShowsItsCity) {
  host.found(Host::field());
  ASSERT_EQ(run({to_qt(host.link()), "--spectate"}), 0) << errors.toStdString();
  EXPECT_TRUE(shows_grass());
}

TEST_F(Screenshot, OfAPausedMetroCityShowsItsStreetLife) {
  client::NewCity field = Host::field();
  field.rules = "metro";
  const std::string city = host.found(field);
  // Far enough from the middle to be in view only once the window has its size.
  host.command(city, BuildCommand{"wide_street", {41, 20}, {47, 20}});
  host.command(city, BuildCommand{"wide_street", {44, 17}, {44, 23}});
  ASSERT_EQ(run({to_qt(host.link_to(city))}), 0) << errors.toStdString();
  const QImage junction = QImage(picture).copy(1180, 420, 100, 100);
  int red_lights = 0;
  whole({100, 100}).for_each([&](TilePos pixel) {
    const QColor colour = junction.pixelColor(pixel.x, pixel.y);
    red_lights += colour.red() > colour.green() + 50 ? 1 : 0;
  });
  EXPECT_GT(red_lights, 0);
}

TEST_F(Screenshot, OfAFileShowsItsCity) {
  ASSERT_EQ(run({write_city_file("town.cty")}), 0) << errors.toStdString();
  EXPECT_TRUE(shows_grass());
}

TEST_F(Screenshot, FailsWithOneLineThatNamesTheCause) {
  const QString link = to_qt(host.link());
  host.server().kill();
  for (const auto& [target, cause] : {std::pair{link, "no server is running"},
                                      {player.path("absent.cty"), "absent.cty"},
                                      {player.path(""), "folder"}}) {
    EXPECT_EQ(run({target}), 1);
    EXPECT_EQ(errors.count('\n'), 1) << errors.toStdString();
    EXPECT_TRUE(errors.contains(cause)) << errors.toStdString();
    EXPECT_FALSE(QFile::exists(picture));
  }
}

}  // namespace
}  // namespace borough::desktop
