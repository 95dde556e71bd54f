#include <algorithm>
#include <utility>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "client/cli/console.hpp"

namespace borough::cli {
namespace {

constexpr std::size_t kColumns = 7;

const char* state_of(const client::Border& border) {
  if (!border.agreed) return "offered";
  return border.flow ? "linked" : "waiting";
}

std::vector<std::string> row_of(const client::Region& region, const client::Border& border) {
  std::vector<std::string> row{region.city(border.city).name,
                               client::kEdgeNames[std::to_underlying(border.side)],
                               region.city(border.neighbour).name, state_of(border)};
  if (border.flow)
    row.insert(row.end(), {format_count(border.flow->gates), format_count(border.flow->commuters),
                           format_money(border.flow->wages)});
  row.resize(kColumns);
  return row;
}

void print_region(const Console& console, const client::Region& region) {
  boost::json::array cities;
  for (const client::CityEntry& city : region.cities)
    cities.push_back(boost::json::object{{"id", city.id},
                                         {"name", city.name},
                                         {"population", city.population},
                                         {"running", city.running},
                                         {"role", name_of(city.role)}});
  boost::json::array borders;
  Table table{{"CITY", "EDGE", "NEIGHBOUR", "STATE", "GATES", "COMMUTERS", "WAGES"}};
  for (const client::Border& border : region.borders) {
    const BorderFlow flow = border.flow.value_or(BorderFlow{});
    borders.push_back(
        boost::json::object{{"city", border.city},
                            {"edge", client::kEdgeNames[std::to_underlying(border.side)]},
                            {"neighbour", border.neighbour},
                            {"state", state_of(border)},
                            {"gates", flow.gates},
                            {"commuters", flow.commuters},
                            {"wages", flow.wages}});
    table.push_back(row_of(region, border));
  }
  console.print({{"cities", cities}, {"borders", borders}},
                region.borders.empty()
                    ? std::vector{fmt::format("{} has no neighbours.", region.cities.front().name)}
                    : lines_of(table));
}

}  // namespace

void region(const Arguments& arguments) {
  Console console(arguments);
  print_region(console, console.ask(&client::Session::region, arguments.city, false));
}

void link_to(const Arguments& arguments) {
  std::optional<Side> side;
  for (const Side each : kSides)
    if (arguments.value == client::kEdgeNames[std::to_underlying(each)]) side = each;
  Console console(arguments);
  print_region(console,
               console.ask(&client::Session::link_to, arguments.city, arguments.name, side));
}

void unlink_from(const Arguments& arguments) {
  Console console(arguments);
  print_region(console, console.ask(&client::Session::unlink, arguments.city, arguments.name));
}

}  // namespace borough::cli
