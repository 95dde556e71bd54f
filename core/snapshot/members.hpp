#pragma once

#include <tuple>

#include "core/snapshot/archive.hpp"

// A specialisation has to be spelt out for each type, and only a macro can shorten that.
#define BOROUGH_MEMBERS(Type, ...)                              \
  template <>                                                   \
  struct SnapshotMembers<Type> {                                \
    static auto tie(auto& it) { return std::tie(__VA_ARGS__); } \
  }

namespace borough {

BOROUGH_MEMBERS(Size, it.width, it.height);
BOROUGH_MEMBERS(TilePos, it.x, it.y);

}  // namespace borough
