#include "client/cli/console.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "proto/codec/text.hpp"
#include "proto/link/data_lock.hpp"
#include "proto/link/or_throw.hpp"

namespace borough::cli {
namespace {

void require_utf8(const Arguments& given) {
  for (const std::string* text :
       {&given.city, &given.name, &given.rules, &given.start, &given.search, &given.tool,
        &given.figure, &given.action, &given.layers, &given.player})
    if (codec::valid_utf8(*text) != *text)
      throw std::runtime_error(fmt::format("\"{}\" is not valid UTF-8", *text));
  for (const std::string& group : given.group_names)
    if (codec::valid_utf8(group) != group)
      throw std::runtime_error("a group's name is not valid UTF-8");
}

Link link_for(const Arguments& arguments) {
  require_utf8(arguments);
  if (!arguments.server.empty()) return or_throw(parse_link(arguments.server));
  // A stopped server's port may be anyone's by now, who must not be shown its key.
  if (!DataLock::is_held(default_data_dir()))
    throw std::runtime_error(fmt::format(
        R"(no local server is running on {}; run "borough-server serve", or give --server LINK)",
        default_data_dir().string()));
  return or_throw(read_admin_link(default_data_dir()));
}

client::Identity identity_for(const Arguments& arguments) {
  client::Identity identity = or_throw(client::load_identity(client::config_dir()));
  if (arguments.player.empty()) return identity;
  identity.name = arguments.player;
  // Or the next command would rename the player back.
  or_throw(client::save_name(client::config_dir(), identity.name));
  return identity;
}

// Counts characters, which is the width of most.
std::size_t width_of(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

Console::Console(const Arguments& arguments, client::SessionEvents events)
    : json_(arguments.json),
      session_(link_for(arguments), identity_for(arguments), std::move(events)) {
  using client::ConnectionState;
  if (!session_.run_until([&] { return session_.state() != ConnectionState::Connecting; },
                          kTimeout))
    throw std::runtime_error("the server did not answer in time");
  if (session_.state() != ConnectionState::Failed) return;
  const client::ConnectionFailure& failure = session_.failure();
  throw std::runtime_error(failure.message + (failure.advice.empty() ? "" : ". " + failure.advice));
}

void print_result(bool as_json, const boost::json::object& json,
                  const std::vector<std::string>& lines) {
  if (as_json) {
    fmt::print("{}\n", boost::json::serialize(json));
  } else {
    for (const std::string& line : lines) fmt::print("{}\n", codec::printable(line));
  }
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
}

void report_failure(const std::string& cause) {
  std::fputs(fmt::format("boroughctl: {}\n", codec::printable(cause)).c_str(), stderr);
}

std::vector<std::string> lines_of(const Table& table) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  }
  std::vector<std::string> lines;
  for (const auto& row : table) {
    std::string& line = lines.emplace_back();
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column > 0) line.append(widths[column - 1] - width_of(row[column - 1]) + 2, ' ');
      line += row[column];
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

const char* name_of(client::Role role) {
  constexpr std::array kNames{"none", "spectator", "builder", "owner"};
  return kNames.at(static_cast<std::size_t>(role));
}

std::string format_month(std::int64_t month) {
  constexpr std::array kNames{"January",   "February", "March",    "April",
                              "May",       "June",     "July",     "August",
                              "September", "October",  "November", "December"};
  month = std::max<std::int64_t>(month, 0);
  // "March 2" would read as a day.
  return fmt::format("{}{} {}", kNames[month % 12], month / 12 < 100 ? ", year" : "", month / 12);
}

std::string format_count(std::int64_t count) {
  std::string text = format_money(count);
  std::erase(text, '$');
  return text;
}

std::string format_time_of_day(std::int64_t minute) {
  return fmt::format("{:02}:{:02}", minute / 60, minute % 60);
}

std::string format_figure(const FigureSpec& figure, std::int64_t value) {
  if (figure.group == kLessonsGroup) return value == 0 ? "to do" : "done";
  if (figure.name == kTimeOfDayFigure) return format_time_of_day(value);
  switch (figure.unit) {
    case Unit::Dollars: return format_money(value);
    case Unit::Percent: return fmt::format("{}%", value);
    case Unit::Month: return format_month(value);
    case Unit::Switch: return value == 0 ? "off" : "on";
    case Unit::Choice:
      if (value >= 0 && value < std::ssize(figure.choices)) return figure.choices[value];
      break;
    case Unit::Count: break;
  }
  return format_count(value);
}

}  // namespace borough::cli
