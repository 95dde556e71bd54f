// Times the renderer at 1920 x 1080 on a running city, on the largest map tiled with it, and on
// the city under the Metro rules from dusk on.

#include <QImage>
#include <QPainter>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <sys/resource.h>

#include "client/desktop/view/renderer.hpp"
#include "core/rule_sets/rule_sets.hpp"
#include "core/world/catalogue.hpp"

namespace borough {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr QSize kScreen{1920, 1080};
constexpr std::chrono::microseconds kFrameGap{16'667};
constexpr int kFrames = 900, kFramesPerUpdate = 6;
constexpr int kDusk = 19 * 60;

// What a server sends every 100 ms.
struct Update {
  TileMap map;
  std::vector<Mover> movers;
  // Under the Metro rules.
  StreetLayer streets{};
  Grid<std::uint8_t> congestion{};
  StreetLife street_life{};
  std::optional<int> minute{};
};

// Recorded beforehand, so that the simulation is no part of what is timed.
std::vector<Update> record(const std::filesystem::path& file, const RuleSet& rules) {
  CityOptions options{.settings = {{"speed", 3}}};
  if (file.empty())
    options.start = "demo";
  else
    options.file = (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
  const auto founded = rules.found(options);
  if (!founded) throw std::runtime_error(founded.error());

  Simulation& city = *founded->city;
  city.advance(200);
  const auto clock = index_by_name(city.rules().figures, kTimeOfDayFigure);
  const auto overlay = [&](std::string_view name) {
    return city.overlay(index_by_name(city.rules().overlays, name).value());
  };
  while (clock && city.figures()[*clock] < kDusk) city.advance(1);
  std::vector<Update> updates;
  for (int frame = 0; frame < kFrames; frame += kFramesPerUpdate) {
    city.advance(2);
    updates.push_back({city.tiles(), city.movers()});
    if (!clock) continue;
    updates.back().streets = overlay(kStreetsOverlay);
    updates.back().congestion = overlay(kCongestionOverlay);
    updates.back().street_life = city.street_life(whole(city.tiles().size()));
    updates.back().minute = static_cast<int>(city.figures()[*clock]);
  }
  return updates;
}

TileMap tiled(const TileMap& city, Size size) {
  TileMap map(size);
  whole(size).for_each([&](TilePos pos) {
    map.set(pos, view_of(city.at({pos.x % city.size().width, pos.y % city.size().height})));
  });
  return map;
}

// It never rests: it circles at 1,200 pixels a second, and for half of the time it also zooms, out
// to the whole map, in to the closest view and back.
void fly(view::Camera& camera, int frame) {
  const double turn = 2 * std::numbers::pi * frame / kFrames;
  camera.pan(QPointF(std::cos(turn * 6), std::sin(turn * 6)) * 20);
  if (frame < kFrames / 2) return;
  const double swing = std::sin(turn * 2);
  const double limit = swing > 0 ? camera.fitting_zoom() : view::Camera::kMaxZoom;
  camera.set_zoom(view::Camera::kDefaultZoom *
                  std::pow(limit / view::Camera::kDefaultZoom, std::abs(swing)));
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

double thread_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double percentile(std::vector<double> values, std::size_t percent) {
  std::ranges::sort(values);
  return values[values.size() * percent / 100];
}

// By the clock, and without the time for which other programs had the processor.
struct FrameTimes {
  std::vector<double> elapsed, working;
};

class Run {
 public:
  Run(const std::vector<Update>& updates, Size size) : updates_(updates), size_(size) {
    camera_.set_map_size(size);
    camera_.set_viewport(kScreen, 1);
  }

  // From a new renderer and a map to a frame with no stand-in.
  double first_picture() {
    const TileMap map = tiled(updates_.front().map, size_);
    const auto start = Clock::now();
    show(map, updates_.front());
    renderer_.finish(camera_);
    paint();
    return Milliseconds(Clock::now() - start).count();
  }

  // A frame includes taking in the update that is due.
  FrameTimes frame_times() {
    FrameTimes times;
    for (int frame = 0; frame < kFrames; ++frame) {
      const Update& update = updates_[frame / kFramesPerUpdate];
      const bool due = frame % kFramesPerUpdate == 0;
      const TileMap map = due ? tiled(update.map, size_) : TileMap();
      const auto start = Clock::now();
      const double worked = thread_milliseconds();
      if (due) show(map, update);
      fly(camera_, frame);
      renderer_.set_cursor(camera_.tile_at({900, 500}));
      paint();
      times.elapsed.push_back(Milliseconds(Clock::now() - start).count());
      times.working.push_back(thread_milliseconds() - worked);
      std::this_thread::sleep_until(start + kFrameGap);
    }
    return times;
  }

  // Of one core, on all threads, painting only when the renderer asks.
  double paused_cpu_percent() {
    renderer_.set_paused(true);
    const auto idle_for_a_second = [this] {
      for (int frame = 0; frame < 60; ++frame) {
        if (renderer_.wants_frame()) paint();
        std::this_thread::sleep_for(kFrameGap);
      }
    };
    idle_for_a_second();
    const std::clock_t before = std::clock();
    idle_for_a_second();
    return 100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  }

 private:
  static view::Renderer::Time now() {
    return std::chrono::duration_cast<view::Renderer::Time>(Clock::now().time_since_epoch());
  }

  // As the window does.
  void show(const TileMap& map, const Update& update) {
    renderer_.set_map(map);
    renderer_.set_movers(update.movers, now());
    if (!update.minute) return;
    renderer_.set_time_of_day(update.minute);
    renderer_.set_streets(update.streets);
    const bool is_close = camera_.zoom() >= view::kLeastZoomForVehicles;
    renderer_.set_street_life(is_close ? update.street_life : StreetLife{}, now());
    if (is_close)
      renderer_.clear_overlay();
    else
      renderer_.set_overlay({}, update.congestion, true);
  }

  void paint() {
    QPainter painter(&screen_);
    renderer_.paint(painter, camera_, now());
  }

  const std::vector<Update>& updates_;
  Size size_;
  QImage screen_{kScreen, QImage::Format_RGB32};
  view::Camera camera_;
  view::Renderer renderer_;
};

void measure(const std::vector<Update>& updates, Size size, const std::string& city, bool json) {
  const auto report = [&](std::string_view name, double value) {
    if (json)
      fmt::print("{{\"name\":\"{}\",\"city\":{:?},\"ours\":{:.1f},\"peer\":null}}\n", name, city,
                 value);
    else
      fmt::print("{:<20}{:<22}{:>8.1f}\n", name, city, value);
  };
  Run run(updates, size);
  report("first_picture_ms", run.first_picture());
  const FrameTimes times = run.frame_times();
  report("frame_median_ms", percentile(times.elapsed, 50));
  report("frame_p99_ms", percentile(times.elapsed, 99));
  report("frame_cpu_p99_ms", percentile(times.working, 99));
  report("paused_cpu_percent", run.paused_cpu_percent());
  report("peak_memory_mb", peak_megabytes());
}

}  // namespace
}  // namespace borough

int main(int argc, char** argv) try {
  CLI::App app("Times the drawing of a city");
  std::string file;
  bool json = false;
  app.add_option("CITY-FILE", file, "Default: the demo city")->check(CLI::ExistingFile);
  app.add_flag("--json", json, "Print a line of JSON for each figure");
  CLI11_PARSE(app, argc, argv);

  const auto updates = borough::record(file, *borough::rule_sets().front());
  const std::string city = file.empty() ? "demo" : std::filesystem::path(file).stem().string();
  borough::measure(updates, updates.front().map.size(), city, json);
  borough::measure(updates, {borough::kMaxMapSide, borough::kMaxMapSide}, city + "_512", json);
  const auto night = borough::record(file, *borough::find_rule_set("metro"));
  borough::measure(night, night.front().map.size(), city + "_metro_night", json);
} catch (const std::exception& error) {
  std::fprintf(stderr, "client-bench: %s\n", error.what());
  return 1;
}
