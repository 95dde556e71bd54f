#pragma once

#include <array>
#include <string_view>

#include "core/town/survey.hpp"

namespace borough::town {

struct Lesson {
  std::string_view goal, hint;
  bool (*is_met)(const Town&, const Survey&);
};

const std::array<Lesson, kLessonCount>& lessons();

// Marks and announces those that the town now meets. A lesson stays done.
void mark_lessons(Town& town);

}  // namespace borough::town
