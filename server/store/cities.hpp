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
};

struct Record {
  Progress progress{};
  PlayerId player = kNoPlayer;
  std::uint64_t once = 0;
  std::string entry{};  // A pb::JournalEntry.
};

struct Society {
  std::string policy{};  // A pb::Policy.
  std::map<PlayerId, std::int64_t> spent{};
  std::vector<std::string> posts{};  // Each a pb::Post, oldest first.
};

struct StoredCity {
  CityFacts facts{};
  Progress progress{};
  std::vector<Snapshot> snapshots{};  // Newest first, and still compressed.
  std::vector<Record> journal{};      // From the oldest snapshot on, or from earlier.
  Society society{};
};

void insert_city(Database& database, const CityFacts& facts, const std::string& name, Size size,
                 PlayerId founder, const Snapshot& snapshot);
std::string name_of_city(Database& database, const std::string& id);
void rename_city(Database& database, const std::string& id, const std::string& name);
void delete_city(Database& database, const std::string& id);

// With at least the last `recent_records` of the journal.
std::optional<StoredCity> load_city(Database& database, const std::string& id, int recent_records);
std::vector<std::string> always_on_cities(Database& database);
std::int64_t count_cities(Database& database);

// These throw unless the journal ends just where the city believes, so that after one failed write
// none that depends on it can succeed.
void note_progress(Database& database, const std::string& id, const Progress& progress);
void append_record(Database& database, const std::string& id, const Record& record);
void add_snapshot(Database& database, const std::string& id, const Snapshot& snapshot);

}  // namespace borough::server
