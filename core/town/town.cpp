#include "core/town/town.hpp"

#include <utility>

namespace borough::town {

void post(Town& town, NoticeKind kind, std::string subject, std::string text) {
  constexpr std::size_t kNoticesKept = 32;
  if (town.notices.size() == kNoticesKept) town.notices.erase(town.notices.begin());
  town.notices.push_back({kind, std::move(subject), std::move(text), town.month});
}

}  // namespace borough::town
