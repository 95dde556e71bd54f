#pragma once

#include <chrono>
#include <cstddef>

#include "server/access/rate.hpp"

// Each of these is stated in docs/hosting.md.
namespace borough::server::limits {

inline constexpr int kConnections = 15'000;
inline constexpr int kHandshakes = 2'000;
inline constexpr int kPlacesInReserve = 1'000, kReserveForEachAddress = 50;  // A class fits.
inline constexpr std::chrono::seconds kTimeForHello{10};
inline constexpr Rate kBadKeys{5, 50};  // Of the whole server.
inline constexpr std::chrono::seconds kPauseAfterBadKeys{1};

inline constexpr std::size_t kMessageBytes = 16U << 10U;
// Added for the administrator, and for others who may create cities.
inline constexpr std::size_t kFileBytes = 8U << 20U, kGuestFileBytes = 1U << 20U;
inline constexpr int kUnansweredPerConnection = 64;  // Further requests wait to be read.
inline constexpr std::size_t kQueuedBytes = 256U << 10U;

// Of a connection. Only the first binds the administrator.
inline constexpr Rate kRequests{2'000, 2'000};
inline constexpr Rate kOrders{50, 200};
inline constexpr Rate kPosts{1, 8};
inline constexpr Rate kInspections{50, 200};  // One may look at every worker or vehicle.
inline constexpr Rate kHeavyRequests{5, 50};  // Joining, founding, exporting and the like.

inline constexpr std::size_t kMinSecretBytes = 16, kMaxSecretBytes = 64;
inline constexpr std::size_t kNameCharacters = 60;
inline constexpr int kPageSize = 100;
inline constexpr int kVisitorsListed = 8;

inline constexpr int kCities = 1'000'000;
inline constexpr int kPlayersWithoutKey = 1'000'000;
inline constexpr int kMembersPerCity = 50'000;
inline constexpr int kNewcomersRemembered = 20'000;
inline constexpr int kPeopleListed = 500;
inline constexpr int kInvitesPerCity = 10'000;
inline constexpr int kPendingCommandsPerCity = 256;
// A command is recognised when it is sent again within this many of its city's records.
inline constexpr int kRememberedCommands = 1'024;
inline constexpr int kTilesPerDrag = 128 * 128;

inline constexpr int kRegionCitiesListed = 25;
inline constexpr int kOffersPerCity = 16;
// A link is reset when a batch has waited for so much of its sender's running: a minute.
inline constexpr int kFramesOfSilenceAtBorder = 1'200;

inline constexpr int kUndoMinutes = 5;  // Of the city's running.
inline constexpr std::size_t kUndoTilesPerCity = 65'536;

inline constexpr Rate kLooksBack{20, 40};  // Of a connection: seeks, the timeline and the log.
inline constexpr int kWaitingForHistory = 32;
inline constexpr std::chrono::milliseconds kTimeToSeek{400};
inline constexpr std::chrono::seconds kTimeToArrive{10};  // For a fork or a rollback.
inline constexpr int kPastsKept = 4;
inline constexpr std::size_t kStopsListed = 256;
inline constexpr int kDeedsListed = 200;
inline constexpr int kRecordsSearched = 200'000;
inline constexpr int kJournalBytesListed = 4'000'000, kJournalBytesReverted = 32'000'000;
inline constexpr int kCheckpoints = 50;
inline constexpr int kCheckpointsOfBuilder = 10, kCheckpointsKeptForOwner = 10;
inline constexpr int kAutomaticCheckpoints = 5, kEventsMarked = 25;  // Of each kind.
inline constexpr int kDeletedCitiesEach = 200;

inline constexpr std::chrono::minutes kHushAfterBan{60};
inline constexpr Rate kPostsPerCity{5, 50};
inline constexpr std::size_t kChatCharacters = 280;
inline constexpr int kChatLinesKept = 50;
inline constexpr int kMarkersPerCity = 100, kMarkersPerPlayer = 20;
inline constexpr int kPresentListed = 50;
inline constexpr int kCursorsPerMessage = 16;
inline constexpr int kOpenProposals = 8;
inline constexpr std::chrono::seconds kTimeToVote{90};

}  // namespace borough::server::limits
