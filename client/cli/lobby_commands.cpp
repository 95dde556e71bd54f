#include <filesystem>
#include <iostream>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "client/cli/arguments.hpp"
#include "client/cli/console.hpp"
#include "core/formats/city_link.hpp"
#include "proto/codec/text.hpp"
#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"
#include "proto/link/os.hpp"

namespace borough::cli {
namespace {

namespace json = boost::json;

using client::Session;

json::object json_of(const client::CityEntry& city) {
  json::array visitors;
  for (const client::Visitor& visitor : city.visitors)
    visitors.push_back(json::object{{"name", visitor.name}, {"role", name_of(visitor.role)}});
  return {{"id", city.id},
          {"name", city.name},
          {"rules", city.rules},
          {"width", city.size.width},
          {"height", city.size.height},
          {"population", city.population},
          {"month", city.month},
          {"role", name_of(city.role)},
          {"open", kVisibilities.at(static_cast<std::size_t>(city.visibility))},
          {"always_on", city.always_on},
          {"running", city.running},
          {"deleted_at", city.deleted_at},
          {"visitor_count", city.visitor_count},
          {"visitors", visitors}};
}

std::string state_of(const client::CityEntry& city) {
  if (city.deleted_at > 0) return "deleted " + client::time_since(city.deleted_at);
  return city.running ? "running" : "still";
}

std::string visitors_of(const client::CityEntry& city) {
  std::vector<std::string> names(city.visitors.size());
  std::ranges::transform(city.visitors, names.begin(), &client::Visitor::name);
  if (const auto more = city.visitor_count - std::ssize(names); more > 0)
    names.push_back(fmt::format("{} more", more));
  return fmt::to_string(fmt::join(names, ", "));
}

template <typename Spec>
json::array names_of(const std::vector<Spec>& specs) {
  json::array names;
  for (const Spec& spec : specs) names.emplace_back(spec.name);
  return names;
}

std::string values_of(const FigureSpec& figure) {
  if (figure.unit == Unit::Switch) return "on or off";
  const std::string range = fmt::format("{} to {}", figure.min, figure.max);
  return figure.choices.empty() ? range
                                : fmt::format("{} ({})", range, fmt::join(figure.choices, ", "));
}

void describe(const RulesDescription& rules, Table& table) {
  table.push_back(
      {fmt::format("Rules \"{}\", for maps from {}x{} to {}x{}", rules.name, rules.min_size.width,
                   rules.min_size.height, rules.max_size.width, rules.max_size.height)});
  table.push_back({"Tools, for build:"});
  for (const ToolSpec& tool : rules.tools)
    table.push_back({"  " + tool.name, tool.label + ", " + format_money(tool.price)});
  table.push_back({"Figures, for set:"});
  for (const FigureSpec& figure : rules.figures)
    if (figure.settable) table.push_back({"  " + figure.name, values_of(figure)});
  table.push_back({"Actions, for act:"});
  for (const ActionSpec& action : rules.actions)
    table.push_back({"  " + action.name, action.label});
  table.push_back({"Overlays, for watch --layers:"});
  for (const OverlaySpec& overlay : rules.overlays)
    table.push_back({"  " + overlay.name, overlay.label});
  table.push_back({"Starts, for create --start:"});
  for (const StartSpec& start : rules.starts)
    table.push_back({"  " + start.name, start.label + (start.needs_file ? " (with --from)" : "")});
}

bool confirms_deleting(const std::string& city) {
  std::cerr << "Delete " << codec::printable(city) << "? [y/N] ";
  std::string answer;
  std::getline(std::cin, answer);
  return lower_case(answer) == "y" || lower_case(answer) == "yes";
}

}  // namespace

void create(const Arguments& arguments) {
  client::NewCity city{.name = arguments.name,
                       .rules = arguments.rules,
                       .flat = arguments.flat,
                       .level = arguments.level,
                       .start = arguments.start,
                       .always_on = arguments.always_on};
  if (arguments.seed) city.seed = parse_seed(*arguments.seed);
  if (arguments.size) city.size = parse_size(*arguments.size);
  if (arguments.funds) city.funds = parse_figure_value({}, "funds", *arguments.funds);

  Console console(arguments);
  const client::ServerInfo& server = console.session().server();
  const auto add_setting = [&](const std::string& figure, const std::optional<std::string>& text) {
    if (text) city.settings.push_back({figure, parse_figure_value(server.rules, figure, *text)});
  };
  add_setting("speed", arguments.speed);
  add_setting("disasters", arguments.disasters);
  if (holds_city_link(arguments.file)) {
    city.file = arguments.file;
  } else if (!arguments.file.empty() && server.may_create) {
    city.file = or_throw(read_whole_file(arguments.file, server.limits.file_bytes));
  }

  const client::CreatedCity created = console.ask(&Session::create, city);
  json::object result = json_of(created.city);
  result["repairs"] = json::array(created.repairs.begin(), created.repairs.end());
  std::vector lines{fmt::format("Created {} ({}x{}), with the id {}.", created.city.name,
                                created.city.size.width, created.city.size.height,
                                created.city.id)};
  for (const std::string& repair : created.repairs) lines.push_back("Repaired: " + repair);
  console.print(result, lines);
}

void list(const Arguments& arguments) {
  Console console(arguments);
  json::array cities;
  Table table{{"ID", "NAME", "RULES", "DATE", "POPULATION", "STATE", "WHO IS IN"}};
  for (client::LobbyQuery query{.search = arguments.search, .deleted = arguments.deleted};;) {
    const client::LobbyPage page = console.ask(&Session::list, query);
    for (const client::CityEntry& city : page.cities) {
      cities.push_back(json_of(city));
      table.push_back({city.id, city.name, city.rules, format_month(city.month),
                       format_count(city.population), state_of(city), visitors_of(city)});
    }
    query.offset = static_cast<int>(cities.size());
    if (page.cities.empty() || query.offset >= page.total) break;
  }
  if (cities.empty()) table = {{"No cities."}};
  console.print({{"cities", cities}}, lines_of(table));
}

void rules(const Arguments& arguments) {
  Console console(arguments);
  json::array all;
  Table table;
  for (RulesDescription rules : console.session().server().rules) {
    describe(rules, table);
    std::erase_if(rules.figures, [](const FigureSpec& figure) { return !figure.settable; });
    all.push_back(json::object{{"name", rules.name},
                               {"tools", names_of(rules.tools)},
                               {"settable", names_of(rules.figures)},
                               {"actions", names_of(rules.actions)},
                               {"overlays", names_of(rules.overlays)},
                               {"starts", names_of(rules.starts)}});
  }
  console.print({{"rules", all}}, lines_of(table));
}

void rename(const Arguments& arguments) {
  Console console(arguments);
  console.ask(&Session::rename, arguments.city, arguments.name);
  console.print({{"name", arguments.name}}, {fmt::format("Renamed to {}.", arguments.name)});
}

void remove(const Arguments& arguments) {
  if (!arguments.yes && os::input_is_terminal() && !confirms_deleting(arguments.city))
    throw std::runtime_error("nothing was deleted");
  Console console(arguments);
  console.ask(&Session::remove, arguments.city);
  console.print(
      {{"deleted", true}},
      {fmt::format("Deleted {}. For a while, \"undelete\" brings it back.", arguments.city)});
}

void export_city(const Arguments& arguments) {
  const std::string extension = std::filesystem::path(arguments.file).extension().string();
  if (extension.empty())
    throw std::runtime_error(
        "the file's name needs an extension, such as .borough, for its format");
  Console console(arguments);
  const std::string content =
      console.ask(&Session::export_as, arguments.city, lower_case(extension.substr(1)));
  or_throw(write_whole_file(arguments.file, content, Readers::Usual));
  console.print({{"file", codec::valid_utf8(arguments.file)}, {"bytes", content.size()}},
                {fmt::format("Wrote {}.", arguments.file)});
}

void link(const Arguments& arguments) {
  Console console(arguments);
  const std::string text = console.ask(&Session::export_as, arguments.city,
                                       std::string(arguments.map_only ? "map-link" : "link"));
  console.print({{"link", codec::valid_utf8(text)}}, {text});
  if (!arguments.json && text.size() > kChatMessageLength)
    fmt::print(
        stderr,
        "That may be too long for chat. To send it as a file: boroughctl export CITY FILE.{}\n",
        arguments.map_only ? "map-link" : "link");
}

}  // namespace borough::cli
