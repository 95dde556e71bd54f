#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/session/session.hpp"

// A teacher's work, made of a session's ordinary requests. The session must be connected.
namespace borough::client {

inline constexpr int kMaxGroups = 200;
inline constexpr int kMaxTownsInTable = 1000;

struct GroupCopy {
  std::string group{};
  CityEntry city{};
  std::string invite{};  // A builder's, for the whole group.
};

struct Copies {
  std::vector<GroupCopy> made{};
  std::optional<Error> stopped_by{};  // Those made before it stay.
};

// "Group 1", "Group 2" and so on.
std::vector<std::string> numbered_groups(int count);

// Each copy is named "ORIGINAL - GROUP", and is paused.
void copy_for_groups(Session& session, const std::string& city, std::vector<std::string> groups,
                     Reply<Copies> reply);

struct LessonTable {
  struct Row {
    CityEntry city{};
    std::vector<bool> done{};  // In the order of the lessons.
  };
  std::vector<FigureSpec> lessons{};
  std::vector<Row> rows{};
};

// Of the cities with lessons whose names contain `search`. It joins none, so none moves on.
void tabulate_lessons(Session& session, const std::string& search, Reply<LessonTable> reply);

// For a spreadsheet, which will take no name for a formula or a number.
std::string as_csv(const LessonTable& table);

}  // namespace borough::client
