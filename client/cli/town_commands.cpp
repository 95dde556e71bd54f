#include <algorithm>
#include <sstream>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "client/cli/console.hpp"
#include "client/session/classroom.hpp"
#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"

namespace borough::cli {
namespace {

namespace json = boost::json;
using client::Session;

json::object json_of_month(const LedgerLine& line) {
  return {{"month", line.month},
          {"income", line.income},
          {"upkeep", line.upkeep},
          {"balance", line.balance},
          {"changes", line.changes}};
}

Table ledger_table(const std::vector<LedgerLine>& newest_first) {
  Table table{{"MONTH", "INCOME", "UPKEEP", "BALANCE", "CHANGES"}};
  for (const LedgerLine& line : newest_first)
    table.push_back({format_month(line.month), format_money(line.income), format_money(line.upkeep),
                     format_money(line.balance), line.changes});
  std::reverse(table.begin() + 1, table.end());
  return table;
}

void append_wrapped(std::vector<std::string>& lines, const std::string& paragraph) {
  constexpr std::size_t kWidth = 78;
  std::istringstream words(paragraph);
  lines.emplace_back(" ");
  for (std::string word; words >> word; lines.back() += " " + word)
    if (lines.back().size() + word.size() >= kWidth) lines.emplace_back(" ");
}

}  // namespace

void advance(const Arguments& arguments) {
  Console console(arguments);
  for (int month = 0; month < arguments.months; ++month) {
    const auto turned =
        console.attempt(&Session::command, arguments.city, ActCommand{"next_month"});
    if (turned) continue;
    throw std::runtime_error(
        "cannot turn the month: " +
        (turned.error().code == client::ErrorCode::UnknownName
             ? "only a town waits for that; this city runs by itself, as \"set CITY speed\" says"
             : turned.error().message));
  }
  std::vector<LedgerLine> passed = console.ask(&Session::books, arguments.city).ledger;
  passed.resize(std::min<std::size_t>(passed.size(), arguments.months));
  console.print(
      passed.empty() ? json::object{} : json::object{{"ended", json_of_month(passed.front())}},
      lines_of(ledger_table(passed)));
}

void ledger(const Arguments& arguments) {
  Console console(arguments);
  const std::vector<LedgerLine> lines = console.ask(&Session::books, arguments.city).ledger;
  json::array months(lines.size());
  std::ranges::transform(lines, months.rbegin(), json_of_month);
  console.print({{"ledger", months}},
                lines_of(lines.empty() ? Table{{"The ledger is empty."}} : ledger_table(lines)));
}

void rulebook(const Arguments& arguments) {
  Console console(arguments);
  json::array sections;
  std::vector<std::string> lines;
  const auto add = [&](const std::string& heading, const std::string& text) {
    sections.push_back(json::object{{"heading", heading}, {"text", text}});
    lines.push_back(heading);
    append_wrapped(lines, text);
  };
  for (const RulesDescription& rules : console.session().server().rules) {
    if (rules.name != arguments.rules) continue;
    for (const RulebookSection& section : rules.rulebook) add(section.heading, section.text);
    for (const FigureSpec& figure : rules.figures)
      if (figure.group == kLessonsGroup) add("Lesson: " + figure.label, figure.hint);
  }
  if (sections.empty())
    throw std::runtime_error(fmt::format("the server has no rulebook for \"{}\"", arguments.rules));
  console.print({{"sections", sections}}, lines);
}

void copies(const Arguments& arguments) {
  if (arguments.group_names.empty() == (arguments.group_count == 0))
    throw std::runtime_error("give either the groups' names or --groups COUNT");
  Console console(arguments);
  const auto result = console.finish<client::Copies>(
      client::copy_for_groups, arguments.city,
      arguments.group_count > 0 ? client::numbered_groups(arguments.group_count)
                                : arguments.group_names);
  json::array made;
  Table table{{"TOWN", "INVITE"}};
  for (const client::GroupCopy& copy : result.made) {
    made.push_back(json::object{{"group", copy.group},
                                {"id", copy.city.id},
                                {"name", copy.city.name},
                                {"link", copy.invite}});
    table.push_back({copy.city.name, copy.invite});
  }
  if (!made.empty()) console.print({{"copies", made}}, lines_of(table));
  if (result.stopped_by) throw std::runtime_error(result.stopped_by->message);
}

void lessons(const Arguments& arguments) {
  Console console(arguments);
  const auto progress =
      console.finish<client::LessonTable>(client::tabulate_lessons, arguments.search);
  if (!arguments.file.empty())
    or_throw(write_whole_file(arguments.file, client::as_csv(progress), Readers::Usual));

  json::array towns;
  Table table{{"TOWN", "PEOPLE", "DONE"}};
  for (std::size_t number = 1; number <= progress.lessons.size(); ++number)
    table.front().push_back(std::to_string(number));
  for (const auto& [city, done] : progress.rows) {
    const auto count = std::ranges::count(done, true);
    table.push_back(
        {city.name, format_count(city.population), fmt::format("{}/{}", count, done.size())});
    json::array marks;
    for (const bool lesson : done) {
      marks.emplace_back(lesson);
      table.back().emplace_back(lesson ? "x" : ".");
    }
    towns.push_back(json::object{{"id", city.id},
                                 {"name", city.name},
                                 {"population", city.population},
                                 {"done", count},
                                 {"lessons", marks}});
  }
  console.print({{"towns", towns}}, lines_of(towns.empty() ? Table{{"No towns."}} : table));
}

}  // namespace borough::cli
