#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/city/reports.hpp"
#include "core/formats/bits.hpp"

namespace borough::codec {

inline constexpr std::uint32_t kProtocolVersion = 1;
// No server sends more in one message.
inline constexpr std::size_t kMaxServerMessageBytes = 16U << 20U;

// Both ends keep the same few, oldest first.
inline void keep_recent(std::vector<Notice>& recent, const Notice& notice) {
  constexpr std::size_t kRecentNotices = 20;
  if (recent.size() == kRecentNotices) recent.erase(recent.begin());
  recent.push_back(notice);
}

using borough::Malformed;

}  // namespace borough::codec
