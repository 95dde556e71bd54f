#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "core/city/reports.hpp"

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

// Thrown by every decoder here, whatever the bytes. What it was changing is then of no use.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace borough::codec
