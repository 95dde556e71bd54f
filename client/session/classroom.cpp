#include "client/session/classroom.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include "core/formats/borough_file.hpp"

namespace borough::client {
namespace {

using boost::locale::conv::utf_to_utf;

// It is the original's name that gives way, so that the copies stay distinct.
std::string name_of_copy(const std::string& original, const std::string& group, int most_letters) {
  const std::u32string ending = U" - " + utf_to_utf<char32_t>(group);
  const auto room = most_letters - std::ssize(ending);
  return room > 0 ? utf_to_utf<char>(utf_to_utf<char32_t>(original).substr(0, room) + ending)
                  : group;
}

struct Copying : std::enable_shared_from_this<Copying> {
  Session* session = nullptr;
  std::string name, file;
  std::vector<std::string> groups;
  Reply<Copies> reply;
  Copies copies;

  void copy_next() {
    if (copies.made.size() == groups.size()) {
      reply(std::move(copies));
      return;
    }
    const std::string& group = groups[copies.made.size()];
    session->create({.name = name_of_copy(name, group, session->server().limits.name_characters),
                     .file = file,
                     .settings = {{"speed", 0}}},
                    [self = shared_from_this(), group](std::expected<CreatedCity, Error> created) {
                      if (created)
                        self->invite({group, std::move(created->city)});
                      else
                        self->stop(created.error());
                    });
  }

  void invite(const GroupCopy& copy) {
    session->invite(copy.city.id, Role::Builder,
                    [self = shared_from_this(), copy](std::expected<std::string, Error> link) {
                      if (!link) {
                        self->stop(link.error());
                        return;
                      }
                      self->copies.made.push_back({copy.group, copy.city, std::move(*link)});
                      self->copy_next();
                    });
  }

  void stop(const Error& error) {
    copies.stopped_by = error;
    reply(std::move(copies));
  }
};

struct Tabulating : std::enable_shared_from_this<Tabulating> {
  Session* session = nullptr;
  RulesDescription rules;
  LobbyQuery query;
  Reply<LessonTable> reply;
  LessonTable table;

  void list_next() {
    session->list(query, [self = shared_from_this()](const std::expected<LobbyPage, Error>& page) {
      if (page)
        self->take(*page);
      else
        self->reply(std::unexpected(page.error()));
    });
  }

  void take(const LobbyPage& page) {
    for (const CityEntry& city : page.cities)
      if (city.rules == rules.name) table.rows.push_back({city});
    query.offset += static_cast<int>(page.cities.size());
    if (table.rows.size() > kMaxTownsInTable)
      reply(std::unexpected(
          Error{ErrorCode::OverLimit,
                fmt::format("a table has at most {} towns; search for part of their names",
                            kMaxTownsInTable)}));
    else if (!page.cities.empty() && query.offset < page.total)
      list_next();
    else
      fill(0);
  }

  void fill(std::size_t row) {
    if (row == table.rows.size()) {
      reply(std::move(table));
      return;
    }
    session->books(table.rows[row].city.id,
                   [self = shared_from_this(), row](const std::expected<Books, Error>& books) {
                     if (!books) {
                       self->reply(std::unexpected(books.error()));
                       return;
                     }
                     self->table.rows[row].done = self->lessons_in(books->figures);
                     self->fill(row + 1);
                   });
  }

  std::vector<bool> lessons_in(const std::vector<std::int64_t>& figures) const {
    std::vector<bool> done;
    for (std::size_t index = 0; index < rules.figures.size(); ++index)
      if (rules.figures[index].group == kLessonsGroup)
        done.push_back(index < figures.size() && figures[index] != 0);
    return done;
  }
};

// A spreadsheet reads what follows an apostrophe as text.
std::string text_cell(const std::string& text) {
  constexpr std::u32string_view kWideSigns = U"＝＋－＠";
  const char32_t first = utf_to_utf<char32_t>(text)[0];
  const bool is_letter = (first >= 'A' && first <= 'Z') || (first >= 'a' && first <= 'z') ||
                         (first >= U'À' && !kWideSigns.contains(first));
  return fmt::format("\"{}{}\"", is_letter ? "" : "'", boost::replace_all_copy(text, "\"", "\"\""));
}

}  // namespace

std::vector<std::string> numbered_groups(int count) {
  // Numbers of one length sort in order by name.
  const std::size_t digits = std::to_string(count).size();
  std::vector<std::string> groups;
  for (int number = 1; number <= count; ++number)
    groups.push_back(fmt::format("Group {:0{}}", number, digits));
  return groups;
}

void copy_for_groups(Session& session, const std::string& city, std::vector<std::string> groups,
                     Reply<Copies> reply) {
  if (groups.empty() || groups.size() > kMaxGroups) {
    reply(std::unexpected(
        Error{ErrorCode::OverLimit, fmt::format("there can be from 1 to {} groups", kMaxGroups)}));
    return;
  }
  if (std::set(groups.begin(), groups.end()).size() < groups.size()) {
    reply(std::unexpected(Error{ErrorCode::Invalid, "two groups have the same name"}));
    return;
  }
  const auto job = std::make_shared<Copying>();
  job->session = &session;
  job->groups = std::move(groups);
  job->reply = std::move(reply);
  session.export_as(city, "borough", [job](std::expected<std::string, Error> file) {
    const auto read = read_borough_file(file.value_or(""));
    if (!read) {
      job->reply(std::unexpected(file ? Error{ErrorCode::Malformed, read.error()} : file.error()));
      return;
    }
    job->name = read->name;
    job->file = std::move(*file);
    job->copy_next();
  });
}

void tabulate_lessons(Session& session, const std::string& search, Reply<LessonTable> reply) {
  const std::vector<RulesDescription>& offered = session.server().rules;
  const auto rules = std::ranges::find_if(offered, has_lessons);
  if (rules == offered.end()) {
    reply(std::unexpected(Error{ErrorCode::Unsupported, "this server has no rules with lessons"}));
    return;
  }
  const auto job = std::make_shared<Tabulating>();
  job->session = &session;
  job->rules = *rules;
  job->query.search = search;
  job->reply = std::move(reply);
  for (const FigureSpec& figure : rules->figures)
    if (figure.group == kLessonsGroup) job->table.lessons.push_back(figure);
  job->list_next();
}

std::string as_csv(const LessonTable& table) {
  // Without the byte order mark, Excel garbles every letter beyond ASCII.
  std::string csv = "\uFEFFTown,Id,People,Lessons done";
  for (const FigureSpec& lesson : table.lessons) csv += "," + text_cell(lesson.label);
  for (const auto& [city, done] : table.rows) {
    csv += fmt::format("\r\n{},{},{},{}", text_cell(city.name), text_cell(city.id), city.population,
                       std::ranges::count(done, true));
    for (const bool lesson : done) csv += lesson ? ",1" : ",0";
  }
  return csv + "\r\n";
}

}  // namespace borough::client
