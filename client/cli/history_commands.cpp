#include "client/cli/history_commands.hpp"

#include <ctime>
#include <thread>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include "client/cli/arguments.hpp"
#include "client/cli/moments.hpp"

namespace borough::cli {
namespace {

namespace json = boost::json;
using client::Mark;
using client::MarkKind;
using client::Moment;
using client::Session;

std::string clock_time(std::int64_t at) {
  return fmt::format("{:%F %T}", fmt::localtime(static_cast<std::time_t>(at)));
}

json::object json_of(const Mark& mark) {
  constexpr std::array kKinds{"checkpoint", "builders_left", "before_rollback", "disaster",
                              "milestone"};
  return {{"kind", kKinds.at(static_cast<std::size_t>(mark.kind))},
          {"moment", mark.moment},
          {"at", mark.at},
          {"month", mark.month},
          {"text", describe(mark)},
          {"name", mark.name}};
}

json::object json_of(const client::Deed& deed) {
  return {{"record", deed.record},
          {"moment", deed.moment},
          {"at", deed.at},
          {"player", deed.player},
          {"name", deed.name},
          {"what", describe(deed)},
          {"cost", deed.cost},
          {"tiles_changed", deed.tiles_changed},
          {"rolled_back", deed.rolled_back}};
}

std::string place_of(const client::Deed& deed) {
  const auto* build = deed.command ? std::get_if<BuildCommand>(&*deed.command) : nullptr;
  if (build == nullptr) return {};
  return fmt::format(" at {},{}", build->from.x, build->from.y) +
         (build->to == build->from ? "" : fmt::format(" to {},{}", build->to.x, build->to.y));
}

std::string counted(std::int64_t count, std::string_view thing) {
  return fmt::format("{} {}{}", format_count(count), thing, count == 1 ? "" : "s");
}

}  // namespace

void add_last_change(Console& console, const std::string& city, TilePos tile,
                     boost::json::object& result, Table& table) {
  const auto deeds =
      console.ask(&Session::log, city, client::LogQuery{.tile = tile, .count = 1}).deeds;
  if (deeds.empty()) return;
  const client::Deed& deed = deeds.front();
  result["last_change"] = json_of(deed);
  table.push_back(
      {fmt::format("{} {} here, {}.", deed.name, describe(deed), client::time_since(deed.at))});
}

void timeline(const Arguments& arguments) {
  Console console(arguments);
  const client::Timeline timeline = console.ask(&Session::timeline, arguments.city);
  json::array stops;
  for (const client::Stop& stop : timeline.stops)
    stops.push_back(json::object{{"moment", stop.moment},
                                 {"at", stop.at},
                                 {"month", stop.month},
                                 {"population", stop.population}});
  const client::Stop& first = timeline.stops.front();
  json::array marks;
  Table table{{"MOMENT", "TIME", "DATE", ""},
              {std::to_string(first.moment), clock_time(first.at), format_month(first.month),
               "The history begins"}};
  for (const Mark& mark : timeline.marks) {
    marks.push_back(json_of(mark));
    table.push_back({std::to_string(mark.moment), clock_time(mark.at), format_month(mark.month),
                     (mark.kind == MarkKind::Checkpoint ? "Checkpoint: " : "") + describe(mark)});
  }
  table.push_back({std::to_string(timeline.last), "", "", "The latest"});
  std::vector<std::string> lines = lines_of(table);
  lines.push_back(fmt::format("The history takes {:.2f} of its {} MB.",
                              static_cast<double>(timeline.bytes) / 1e6,
                              timeline.budget / 1'000'000));
  console.print({{"first", timeline.first},
                 {"last", timeline.last},
                 {"stops", stops},
                 {"marks", marks},
                 {"bytes", timeline.bytes},
                 {"budget", timeline.budget}},
                lines);
}

void list_log(const Arguments& arguments) {
  constexpr std::chrono::milliseconds kBetweenPages{50};  // Within the server's rate.
  Console console(arguments);
  client::LogQuery query{.span = span_in(console, arguments)};
  if (!arguments.from.empty()) query.tile = parse_position(arguments.from);
  json::array deeds;
  Table table{{"MOMENT", "TIME", "PLAYER", "NAME", "COST", "WHAT"}};
  while ((query.count = arguments.count - static_cast<int>(deeds.size())) > 0) {
    const client::Log page = console.ask(&Session::log, arguments.city, query);
    for (const client::Deed& deed : page.deeds) {
      deeds.push_back(json_of(deed));
      table.push_back(
          {std::to_string(deed.moment), clock_time(deed.at), std::to_string(deed.player), deed.name,
           deed.cost == 0 ? "" : format_money(deed.cost),
           describe(deed) + place_of(deed) + (deed.rolled_back ? " (rolled back)" : "")});
    }
    if (page.next == 0 || (query.before != 0 && page.next >= query.before)) break;
    query.before = page.next;
    std::this_thread::sleep_for(kBetweenPages);
  }
  if (deeds.empty()) table = {{"Nothing was done."}};
  console.print({{"deeds", deeds}}, lines_of(table));
}

void away(const Arguments& arguments) {
  Console console(arguments);
  const client::Absence absence = console.ask(&Session::absence, arguments.city);
  if (!absence.left) {
    console.print({{"left", nullptr}}, {"You have not been in this city as a builder."});
    return;
  }
  const client::Stop& left = *absence.left;
  std::vector lines{fmt::format("You left {}, in {}, with {} people and {}.",
                                client::time_since(left.at), format_month(left.month),
                                format_count(left.population), format_money(absence.funds))};
  json::array others;
  for (const client::Tally& tally : absence.others) {
    others.push_back(json::object{{"player", tally.player},
                                  {"name", tally.name},
                                  {"commands", tally.commands},
                                  {"tiles_built", tally.tiles_built},
                                  {"tiles_cleared", tally.tiles_cleared},
                                  {"tiles_reverted", tally.tiles_reverted},
                                  {"spent", tally.spent}});
    lines.push_back(
        fmt::format("{} gave {}: built on {}, cleared {} and reverted {}, {}.", tally.name,
                    counted(tally.commands, "command"), counted(tally.tiles_built, "tile"),
                    format_count(tally.tiles_cleared), format_count(tally.tiles_reverted),
                    tally.spent < 0 ? "with " + format_money(-tally.spent) + " refunded"
                                    : "for " + format_money(tally.spent)));
  }
  json::array marks;
  for (const Mark& mark : absence.marks) {
    marks.push_back(json_of(mark));
    lines.push_back(fmt::format("{}: {}", format_month(mark.month), describe(mark)));
  }
  if (lines.size() == 1) lines.emplace_back("Nobody has changed anything since.");
  console.print({{"left", json::object{{"moment", left.moment},
                                       {"at", left.at},
                                       {"month", left.month},
                                       {"population", left.population},
                                       {"funds", absence.funds}}},
                 {"others", others},
                 {"marks", marks}},
                lines);
}

void checkpoint(const Arguments& arguments) {
  Console console(arguments);
  if (!arguments.take_back) {
    if (means_a_moment(arguments.name))
      throw std::runtime_error(
          fmt::format("\"{}\" already means a moment; choose another name", arguments.name));
    const Mark mark = console.ask(&Session::checkpoint, arguments.city, arguments.name);
    console.print(json_of(mark),
                  {fmt::format("Kept \"{}\", at moment {}.", mark.text, mark.moment)});
    return;
  }
  const auto mark = latest_mark(console.ask(&Session::timeline, arguments.city),
                                MarkKind::Checkpoint, arguments.name);
  if (!mark) throw std::runtime_error(fmt::format("there is no checkpoint \"{}\"", arguments.name));
  console.ask(&Session::remove_checkpoint, arguments.city, mark->number);
  console.print({{"removed", true}}, {fmt::format("Removed \"{}\".", mark->text)});
}

void fork_city(const Arguments& arguments) {
  Console console(arguments);
  std::optional<Moment> moment;
  if (!arguments.when.empty()) moment = moment_named(console, arguments.city, arguments.when);
  const client::CityEntry city =
      console.ask(&Session::fork, arguments.city, arguments.name, moment).city;
  console.print({{"id", city.id}, {"name", city.name}, {"month", city.month}},
                {fmt::format("Created {}, as of {}, with the id {}.", city.name,
                             format_month(city.month), city.id)});
}

void roll_back(const Arguments& arguments) {
  if (arguments.when.empty() != arguments.take_back)
    throw std::runtime_error("say when to go back to, or else give --undo");
  Console console(arguments);
  Moment moment = 0;
  if (!arguments.take_back)
    moment = moment_named(console, arguments.city, arguments.when);
  else if (const auto before = latest_mark(console.ask(&Session::timeline, arguments.city),
                                           MarkKind::BeforeRollback))
    moment = before->moment;
  else
    throw std::runtime_error("the city has not been rolled back");
  const Mark way_back = console.ask(&Session::roll_back, arguments.city, moment);
  console.print(
      {{"moment", moment}, {"before", way_back.moment}},
      {fmt::format("The city is as it was at moment {}. \"rollback --undo\" returns to {}.", moment,
                   way_back.moment)});
}

void revert(const Arguments& arguments) {
  Console console(arguments);
  const client::Reverted reverted =
      console.ask(arguments.preview ? &Session::preview_revert : &Session::revert, arguments.city,
                  span_in(console, arguments));
  std::vector lines{fmt::format(
      "{} {} by {}: {} put back, and a {} of {}.",
      arguments.preview ? "This would revert" : "Reverted", counted(reverted.commands, "command"),
      arguments.name, counted(std::ssize(reverted.tiles), "tile"),
      reverted.refund < 0 ? "charge" : "refund", format_money(std::abs(reverted.refund)))};
  json::object settings;
  for (const SetCommand& setting : reverted.settings) {
    settings[setting.figure] = setting.value;
    lines.push_back(fmt::format("The {} goes back to {}.", setting.figure, setting.value));
  }
  if (!reverted.kept.empty())
    lines.push_back(
        fmt::format("Left alone for later work: {}.", counted(std::ssize(reverted.kept), "tile")));
  if (reverted.actions > 0)
    lines.push_back(
        fmt::format("Only a rollback takes back all that came of {}, such as a disaster.",
                    counted(reverted.actions, "order")));
  console.print({{"commands", reverted.commands},
                 {"tiles", reverted.tiles.size()},
                 {"kept", reverted.kept.size()},
                 {"refund", reverted.refund},
                 {"settings", settings},
                 {"actions", reverted.actions}},
                lines);
}

void undelete(const Arguments& arguments) {
  Console console(arguments);
  const client::CityEntry city = console.ask(&Session::undelete, arguments.city);
  console.print({{"id", city.id}, {"name", city.name}}, {fmt::format("{} is back.", city.name)});
}

}  // namespace borough::cli
