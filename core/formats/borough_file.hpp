#pragma once

#include <expected>
#include <string>
#include <string_view>

namespace borough {

// A .borough file: all of a city, under any rules.
struct BoroughFile {
  std::string rules{}, name{};
  std::string snapshot{};  // As Simulation::save() gives it. Only its rule set can check it.
  bool operator==(const BoroughFile&) const = default;
};

inline constexpr std::size_t kMaxBoroughSnapshotBytes = 32U << 20U;

// Errors are sentences that name the cause.
std::expected<std::string, std::string> write_borough_file(const BoroughFile& file);
// Whether it begins as one, sound or not.
bool is_borough_file(std::string_view bytes);
std::expected<BoroughFile, std::string> read_borough_file(std::string_view bytes);

}  // namespace borough
