#include "core/build/job.hpp"

#include <fmt/format.h>

#include "core/world/catalogue.hpp"

namespace borough::build {

std::string in_lower_case(std::string_view label) {
  std::string text(label);
  if (!text.empty() && text[0] >= 'A' && text[0] <= 'Z') text[0] += 'a' - 'A';
  return text;
}

std::string describe(const Job& job, TilePos pos) {
  return fmt::format("the {} at {},{}", in_lower_case(name_of(job.draft.at(pos).id)), pos.x, pos.y);
}

Refusal in_the_way(const Job& job, TilePos pos, std::string_view advice) {
  return {
      RefusalCause::Blocked,
      fmt::format("the {} is blocked by {}{}{}", job.tool.drag == DragShape::Line ? "way" : "site",
                  describe(job, pos), advice.empty() ? "" : "; ", advice),
      pos};
}

Refusal no_room_in_area(const Job& job) {
  return {RefusalCause::Blocked,
          fmt::format("that area has room for no {}", in_lower_case(job.tool.label))};
}

}  // namespace borough::build
