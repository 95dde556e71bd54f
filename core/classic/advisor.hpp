#pragma once

#include <cstdint>
#include <optional>

#include "core/classic/news.hpp"

namespace borough::classic {

struct City;

struct Advisor {
  Subject last_urgent = Subject::None;
  Subject last_milestone = Subject::None;
  std::int64_t last_population = 0;
  bool operator==(const Advisor&) const = default;
};

void report(City& city, Subject subject, std::optional<TilePos> where = std::nullopt);

// C52, which also sets and lifts the caps on demand.
void advise(City& city);
// C53.
void check_milestones(City& city);

}  // namespace borough::classic
