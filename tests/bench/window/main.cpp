// Times features in the real window, from a click until its outcome has been painted, for
// tests/bench/features. It prints a line for each: the name, and milliseconds.
#include <QAbstractSlider>
#include <QComboBox>
#include <QSpinBox>
#include <chrono>
#include <cstdio>

#include <fmt/format.h>

#include "client/desktop/game/history/history_screen.hpp"
#include "core/formats/city_file.hpp"
#include "tests/client/desktop/window/fixture.hpp"
#include "tests/support/paths.hpp"

namespace borough::desktop {
namespace {

class Tour {
 public:
  Tour(std::string link, QString rules, const std::string& file)
      : link_(std::move(link)),
        rules_(std::move(rules)),
        file_(to_qt(file)),
        size_(read_city_file(test::read_file(file)).value().city.map.size()) {}

  void run() {
    time("start", [&] { player_.restart(); }, [&] { return player_.find("Join") != nullptr; });
    time(
        "list_with_thumbnails", [&] { player_.paste_link(link_); },
        [&] { return player_.find("Play City 0") != nullptr; });
    arrive();
    build();
    share();
    look_back();
  }

 private:
  void time(std::string_view name, const Callback& act, const std::function<bool()>& is_done) {
    const auto began = std::chrono::steady_clock::now();
    act();
    if (!eventually(is_done))
      throw std::runtime_error(
          fmt::format("{} never ended:\n{}", name, player_.text().toStdString()));
    player_.window().grab();
    const std::chrono::duration<double, std::milli> taken =
        std::chrono::steady_clock::now() - began;
    fmt::print("{} {:.1f}\n", name, taken.count());
  }
  void time_arrival(std::string_view name, const QString& button) {
    time(name, [&] { player_.click(button); }, [&] { return player_.reaches_city(); });
  }
  auto says(const QString& words) {
    return [this, words] { return player_.text().contains(words); };
  }
  void open_menu(const QString& item) {
    player_.click("Menu");
    player_.choose(item);
  }
  void name_city(const QString& name) {
    player_.await<QComboBox>("Rules").setCurrentIndex(
        player_.await<QComboBox>("Rules").findText(rules_, Qt::MatchStartsWith));
    player_.fill_in("Name", name);
  }

  void arrive() {
    player_.click("New city");
    name_city("Bare");
    player_.await<QSpinBox>("Width").setValue(size_.width);
    player_.await<QSpinBox>("Height").setValue(size_.height);
    time_arrival("create", "Found the city");
    open_menu("Leave");

    const QString name = "Tour of " + rules_;
    player_.await("New city");
    player_.drop_file(file_);
    name_city(name);
    time_arrival("import", "Found the city");
    player_.click("Paused");
    open_menu("Leave");
    player_.fill_in("Search", name);
    player_.await("Play " + name);
    time_arrival("join", "Play " + name);
  }

  void build() {
    const TilePos middle{size_.width / 2, size_.height / 2};
    time("inspect", [&] { player_.click(middle); }, says("Tile "));
    const auto funds = [&] { return player_.city().figure("funds"); };
    const std::int64_t before = funds();
    const auto drag = [&] {
      player_.drag({middle.x - 15, middle.y - 15}, {middle.x + 15, middle.y + 15});
    };
    player_.press(Qt::Key_B);
    time("long_drag", drag, [&] { return funds() < before; });
    time(
        "undo", [&] { player_.press(Qt::Key_Z, Qt::ControlModifier); },
        [&] { return funds() == before; });
    drag();
    eventually([&] { return funds() < before; });
  }

  void share() {
    open_menu("Export as .borough");
    time("export", [&] { player_.choose_file(player_.path("tour.borough")); }, says("is exported"));
    time(
        "link", [&] { open_menu("Share as a link"); },
        [&] { return player_.find("Copy link") && player_.find("Copy link")->isEnabled(); });
    player_.press(Qt::Key_Escape);
  }

  void look_back() {
    player_.click("History");
    player_.await("Fork…");
    const client::Replica& shown = player_.screen().history()->shown();
    const TileMap latest = shown.tiles;
    time(
        "seek", [&] { player_.await<QAbstractSlider>("Timeline").setValue(0); },
        [&] { return shown.tiles != latest; });
    player_.click("Fork…");
    player_.fill_in("Name", "Twin");
    time("fork", [&] { player_.click("Fork"); }, says("waiting in the lobby"));
    time(
        "revert",
        [&] {
          player_.click("Revert");
          player_.click("Revert these changes");
        },
        [&] { return player_.screen().history() == nullptr; });
  }

  TestApplication application_;
  Player player_;
  std::string link_;
  QString rules_, file_;
  Size size_;
};

}  // namespace
}  // namespace borough::desktop

int main(int argc, char** argv) try {
  if (argc != 4)
    throw std::runtime_error("give the administrator's link file, rules and a city file");
  borough::desktop::Tour(borough::test::read_file(argv[1]), argv[2], argv[3]).run();
} catch (const std::exception& error) {
  std::fprintf(stderr, "window-bench: %s\n", error.what());
  return 1;
}
