#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/world/coordinates.hpp"
#include "server/store/database.hpp"

// A city's state is its snapshot and the journal after it.
namespace borough::server {

using PlayerId = std::int64_t;
inline constexpr PlayerId kNoPlayer = 0;

// How far a city has come.
struct Progress {
  std::int64_t epoch = 0;   // Rises each time that it is loaded.
  std::int64_t record = 0;  // The count of its journal's records.
  std::int64_t frame = 0;
  bool operator==(const Progress&) const = default;
};

struct CityFacts {
  std::string id{}, rules{};
  bool always_on = false;
};

struct Snapshot {
  Progress progress{};
  int rules_version = 0;
  std::string state{};  // Compressed, with a checksum, only while it is in the store.
  // For the lobby, while the city sleeps.
  std::int64_t population = 0, month = 0;
  std::string thumbnail{};
  bool unwatched = false;  // Nobody saw this stretch, so the history keeps few such snapshots.
};

struct Record {
  Progress progress{};
  PlayerId player = kNoPlayer;
  std::uint64_t once = 0;
  std::string entry{};    // A pb::JournalEntry.
  std::int64_t area = 0;  // Of all the tiles that it changed.
};

// What a row of the journal takes besides its entry.
inline constexpr std::int64_t kBytesAroundEntry = 64;

// A bit for the tile's band of columns, and one for its band of rows. With them, a search for the
// records about a tile passes over most others unread.
constexpr std::int64_t area_of(TilePos tile) {
  const auto band = [](int place) { return static_cast<unsigned>(place) / 4 % 31; };
  return std::int64_t{1} << band(tile.x) | std::int64_t{1} << (31 + band(tile.y));
}

struct StoredVote {
  std::int64_t number = 0;
  std::uint64_t once = 0;  // Of the order that opened it.
  bool by_newcomer = false;
  std::string proposal{};  // A pb::Proposal.
};

struct Society {
  std::string policy{};  // A pb::Policy.
  std::map<PlayerId, std::int64_t> spent{};
  std::vector<std::string> posts{};  // Each a pb::Post, oldest first.
  std::vector<StoredVote> votes{};   // Those that are open, oldest first.
};

struct StoredCity {
  CityFacts facts{};
  Progress progress{};
  std::vector<Snapshot> snapshots{};  // The newest and the one before, still compressed.
  std::vector<Record> journal{};      // From the oldest snapshot on, or from earlier.
  Society society{};
};

void insert_city(Database& database, const CityFacts& facts, const std::string& name, Size size,
                 PlayerId founder, const Snapshot& snapshot);
std::string name_of_city(Database& database, const std::string& id);
void rename_city(Database& database, const std::string& id, const std::string& name);
// It is hidden until it is purged. Of a founder's deleted cities, only the latest `kept` stay.
void delete_city(Database& database, const std::string& id, int kept);
void undelete_city(Database& database, const std::string& id);

// With at least the last `recent_records` of the journal.
std::optional<StoredCity> load_city(Database& database, const std::string& id, int recent_records);
std::vector<std::string> always_on_cities(Database& database);
std::int64_t count_cities(Database& database);

// These throw unless the journal ends just where the city believes, so that after one failed write
// none that depends on it can succeed.
void note_progress(Database& database, const std::string& id, const Progress& progress);
void append_record(Database& database, const std::string& id, const Record& record);
void add_snapshot(Database& database, const std::string& id, const Snapshot& snapshot);

// Those that neither the history nor recovery needs.
void drop_spent_snapshots(Database& database, const std::string& id);

}  // namespace borough::server
