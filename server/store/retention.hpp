#pragma once

#include <cstdint>

namespace borough::server {

// The administrator's choice of how much of the past is kept.
struct Retention {
  int city_megabytes = 20;
  int server_megabytes = 10'000;
  int deleted_days = 7;
};

inline constexpr std::int64_t kBytesPerMegabyte = 1'000'000, kSecondsPerDay = 86'400;

}  // namespace borough::server
