#pragma once

#include <chrono>
#include <cstddef>

// Each of these is stated in docs/hosting.md.
namespace borough::server::limits {

inline constexpr int kConnections = 15'000;
inline constexpr int kHandshakes = 2'000;
inline constexpr std::chrono::seconds kTimeForHello{10};

inline constexpr std::size_t kMessageBytes = 16U << 10U;
inline constexpr std::size_t kFileBytes = 8U << 20U;  // Added for those who may create cities.
inline constexpr int kRequestsPerSecond = 2'000;
inline constexpr int kUnansweredPerConnection = 64;  // Further requests wait to be read.
inline constexpr std::size_t kQueuedBytes = 256U << 10U;

inline constexpr std::size_t kMinSecretBytes = 16, kMaxSecretBytes = 64;
inline constexpr std::size_t kNameCharacters = 60;
inline constexpr int kPageSize = 100;
inline constexpr int kVisitorsListed = 8;

inline constexpr int kCities = 1'000'000;
inline constexpr int kMembersPerCity = 50'000;
inline constexpr int kInvitesPerCity = 10'000;
inline constexpr int kPendingCommandsPerCity = 256;
// A command is recognised when it is sent again within this many of its city's records.
inline constexpr int kRememberedCommands = 1'024;

}  // namespace borough::server::limits
