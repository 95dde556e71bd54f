#include <algorithm>
#include <limits>
#include <utility>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "client/cli/arguments.hpp"
#include "client/cli/console.hpp"
#include "client/cli/history_commands.hpp"
#include "client/cli/moments.hpp"

namespace borough::cli {
namespace {

namespace json = boost::json;
using client::Replica;
using client::Session;

json::object json_of(const Inspection& seen) {
  json::object readings;
  json::object places;
  for (const auto& [label, value, where] : seen.readings) {
    readings[label] = value;
    if (where) places[label] = json::array{where->x, where->y};
  }
  json::array workers;
  for (const auto& [id, label] : seen.workers)
    workers.push_back(json::object{{"id", id}, {"label", label}});
  json::array remedies;
  for (const Remedy& remedy : seen.remedies) {
    json::array builds;
    for (const BuildCommand& build : remedy.builds)
      builds.push_back(json::object{{"tool", build.tool},
                                    {"from", json::array{build.from.x, build.from.y}},
                                    {"to", json::array{build.to.x, build.to.y}}});
    remedies.push_back(
        json::object{{"label", remedy.label}, {"cost", remedy.cost}, {"builds", builds}});
  }
  json::object all{{"title", seen.title},     {"readings", readings}, {"places", places},
                   {"verdict", seen.verdict}, {"remedies", remedies}, {"workers", workers}};
  if (seen.where) all["where"] = json::array{seen.where->x, seen.where->y};
  return all;
}

Table table_of(const Inspection& seen) {
  Table table{{seen.title}};
  for (const auto& [label, value, where] : seen.readings)
    table.push_back(
        {"  " + label, where ? fmt::format("{}, at {},{}", value, where->x, where->y) : value});
  if (!seen.verdict.empty()) table.push_back({seen.verdict});
  for (const Remedy& remedy : seen.remedies) {
    table.push_back({fmt::format("{}, for {}:", remedy.label, format_money(remedy.cost))});
    for (const BuildCommand& build : remedy.builds)
      table.push_back({fmt::format("  {} {},{} {},{}", build.tool, build.from.x, build.from.y,
                                   build.to.x, build.to.y)});
  }
  for (const WorkerEntry& worker : seen.workers) table.push_back({"  " + worker.label});
  return table;
}

const Replica& spectate(Console& console, const std::string& city,
                        const client::Subscription& view = {}) {
  console.ask(&Session::join, city, client::JoinOptions{.spectate = true, .view = view});
  if (console.session().city() == nullptr) throw std::runtime_error("the city has been deleted");
  return *console.session().city();
}

Table figures_by_group(const Replica& city) {
  std::vector<std::string> groups;
  for (const FigureSpec& figure : city.rules.figures)
    if (std::ranges::count(groups, figure.group) == 0) groups.push_back(figure.group);
  Table table;
  for (const std::string& group : groups) {
    if (group == "scenario" && city.figure("scenario") == 0) continue;
    table.emplace_back();
    for (const FigureSpec& figure : city.rules.figures)
      if (figure.group == group)
        table.push_back({figure.label, format_figure(figure, city.figure(figure.name))});
  }
  return table;
}

std::vector<int> row_of(const TileMap& tiles, int y) {
  std::vector<int> ids(tiles.size().width);
  for (int x = 0; x < tiles.size().width; ++x) ids[x] = number_of(tiles.at({x, y}).id);
  return ids;
}

}  // namespace

void build(const Arguments& arguments) {
  const TilePos from = parse_position(arguments.from);
  const BuildCommand command{lower_case(arguments.tool), from,
                             arguments.to.empty() ? from : parse_position(arguments.to)};
  Console console(arguments);
  const auto applied = console.ask(&Session::command, arguments.city, command);
  console.print({{"cost", applied.cost}, {"tiles_changed", applied.tiles_changed}},
                {fmt::format("Changed {} tile{} for {}.", applied.tiles_changed,
                             applied.tiles_changed == 1 ? "" : "s", format_money(applied.cost))});
}

void undo(const Arguments& arguments) {
  Console console(arguments);
  const auto applied = console.ask(&Session::undo, arguments.city);
  const Money refund = -std::max(applied.cost, -std::numeric_limits<Money>::max());
  console.print({{"refund", refund}, {"tiles_changed", applied.tiles_changed}},
                {fmt::format("Undone, with a refund of {}.", format_money(refund))});
}

void redo(const Arguments& arguments) {
  Console console(arguments);
  const auto applied = console.ask(&Session::redo, arguments.city);
  console.print({{"cost", applied.cost}, {"tiles_changed", applied.tiles_changed}},
                {fmt::format("Built again for {}.", format_money(applied.cost))});
}

void set(const Arguments& arguments) {
  Console console(arguments);
  const std::string figure = lower_case(arguments.figure);
  const auto value = parse_figure_value(console.session().server().rules, figure, arguments.value);
  console.ask(&Session::command, arguments.city, SetCommand{figure, value});
  console.print({{figure, value}}, {fmt::format("Set {} to {}.", figure, arguments.value)});
}

void act(const Arguments& arguments) {
  Console console(arguments);
  const ActCommand command{lower_case(arguments.action)};
  const auto applied = console.ask(&Session::command, arguments.city, command);
  console.print({{"action", command.action}, {"cost", applied.cost}},
                {fmt::format("Ordered: {}.", command.action)});
}

void show(const Arguments& arguments) {
  Console console(arguments);
  std::optional<client::Glimpse> past;
  if (!arguments.when.empty()) past = glimpse_at(console, arguments.city, arguments.when);
  const Replica& live = spectate(console, arguments.city);
  const Replica& city = past ? past->city : live;
  const client::CityEntry& entry = console.session().entry();
  const Size size = city.tiles.size();

  json::object result{{"id", entry.id},
                      {"name", entry.name},
                      {"rules", city.rules.name},
                      {"width", size.width},
                      {"height", size.height}};
  for (const FigureSpec& figure : city.rules.figures)
    result.emplace(figure.name, city.figure(figure.name));
  Table table = figures_by_group(city);
  table.insert(table.begin(), {fmt::format("{} ({}), {}x{}, {} rules", entry.name, entry.id,
                                           size.width, size.height, city.rules.name)});
  if (past) {
    result["moment"] = past->moment;
    table.front().front() += fmt::format(", at moment {}", past->moment);
  }
  if (arguments.tiles) {
    json::array& tiles = result["tiles"].emplace_array();
    table.emplace_back();
    for (int y = 0; y < size.height; ++y) {
      const std::vector<int> ids = row_of(city.tiles, y);
      tiles.insert(tiles.end(), ids.begin(), ids.end());
      table.push_back({fmt::format("{:3}", fmt::join(ids, " "))});
    }
  }
  console.print(result, lines_of(table));
}

void inspect(const Arguments& arguments) {
  const TilePos pos = parse_position(arguments.from);
  Console console(arguments);
  const Inspection seen = console.ask(&Session::inspect, arguments.city, pos);
  json::object result = json_of(seen);
  Table table = table_of(seen);
  add_last_change(console, arguments.city, pos, result, table);
  console.print(result, lines_of(table));
}

void traffic(const Arguments& arguments) {
  Console console(arguments);
  const Inspection seen = console.ask(&Session::inspect_traffic, arguments.city);
  console.print(json_of(seen), lines_of(table_of(seen)));
}

void follow(const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kBetweenLooks{250};
  Console console(arguments);
  const Replica& city = spectate(console, arguments.city);
  const auto end = Clock::now() + std::chrono::seconds(arguments.seconds);
  std::optional<std::string> doing;
  while (arguments.seconds == 0 || Clock::now() < end) {
    const Inspection seen = console.ask(&Session::inspect_worker, arguments.city,
                                        static_cast<std::uint32_t>(arguments.number));
    if (doing != seen.verdict) {
      const std::int64_t minute = city.figure(kTimeOfDayFigure);
      json::object line = json_of(seen);
      line["time_of_day"] = minute;
      std::vector<std::string> lines;
      if (!doing) lines = lines_of(table_of({.title = seen.title, .readings = seen.readings}));
      lines.push_back(fmt::format("{}  {}", format_time_of_day(minute), seen.verdict));
      console.print(line, lines);
      doing = seen.verdict;
    }
    console.session().run_until([] { return false; }, kBetweenLooks);
  }
}

void watch(const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  std::vector<std::string> notices;
  std::optional<std::string> ended;
  Console console(arguments,
                  {.city_changed =
                       [&](const client::Changes& changes) {
                         for (const Notice& notice : changes.notices)
                           notices.push_back(notice.text);
                       },
                   .city_left = [&](const client::Error& cause) { ended = cause.message; }});
  Session& session = console.session();
  const Replica& city = spectate(console, arguments.city, parse_layers(arguments.layers));
  const auto began = Clock::now();
  const auto first_step = static_cast<std::uint64_t>(city.figure("step"));
  const std::uint64_t first_bytes = session.stats().bytes;

  for (int second = 1; arguments.seconds == 0 || second <= arguments.seconds; ++second) {
    const auto left = began + std::chrono::seconds(second) - Clock::now();
    if (session.run_until(
            [&] { return ended || session.state() == client::ConnectionState::Failed; },
            std::chrono::ceil<std::chrono::milliseconds>(left)))
      throw std::runtime_error(ended.value_or(session.failure().message));

    const bool connected = session.state() == client::ConnectionState::Connected;
    const json::object line{{"second", second},
                            {"step", city.figure("step")},
                            {"steps", static_cast<std::int64_t>(city.figure("step") - first_step)},
                            {"month", city.figure("month")},
                            {"funds", city.figure("funds")},
                            {"population", city.figure("population")},
                            {"bytes", session.stats().bytes - first_bytes},
                            {"resyncs", session.stats().resyncs},
                            {"connected", connected},
                            {"notices", json::array(notices.begin(), notices.end())}};
    notices.insert(notices.begin(), connected ? fmt::format("{:<14}  population {}  funds {}",
                                                            format_month(city.figure("month")),
                                                            format_count(city.figure("population")),
                                                            format_money(city.figure("funds")))
                                              : "Reconnecting: " + session.failure().message);
    console.print(line, std::exchange(notices, {}));
  }
  if (session.state() != client::ConnectionState::Connected)
    throw std::runtime_error(session.failure().message);
}

}  // namespace borough::cli
