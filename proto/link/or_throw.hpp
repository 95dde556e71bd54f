#pragma once

#include <expected>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace borough {

// For a caller that can only report the failure.
template <typename Value>
Value or_throw(std::expected<Value, std::string> outcome) {
  if (!outcome) throw std::runtime_error(outcome.error());
  if constexpr (!std::is_void_v<Value>) return std::move(*outcome);
}

}  // namespace borough
