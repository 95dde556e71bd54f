#include "core/city/command.hpp"

#include <fmt/format.h>

namespace borough {

std::string format_money(Money amount) {
  const auto bits = static_cast<std::uint64_t>(amount);
  return fmt::format("{}${}", amount < 0 ? "-" : "", fmt::group_digits(amount < 0 ? -bits : bits));
}

}  // namespace borough
