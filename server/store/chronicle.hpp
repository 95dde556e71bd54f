#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "proto/history.pb.h"
#include "server/store/cities.hpp"

// A city's past as it is stored. Its *moment* is its frame, plus its count of records, plus a shift
// that makes up for every jump of the frame, so that one number orders all that ever happened.
namespace borough::server {

using Moment = std::int64_t;
inline constexpr std::int64_t kNoEnd = std::numeric_limits<std::int64_t>::max();

// A snapshot that is kept for the history, and not only for recovery.
struct Stop {
  Moment moment = 0;
  std::int64_t snapshot = 0, record = 0;
  std::int64_t at = 0, month = 0, population = 0, bytes = 0;
};

struct Chronicle {
  std::string rules{};
  Moment last = 0;
  std::int64_t records = 0, bytes = 0;
};

struct Mark {
  pb::Mark::Kind kind{};  // Its number is stored.
  std::string text{};
  PlayerId player = kNoPlayer;
  std::int64_t month = 0;
  // Set by the store.
  std::int64_t number = 0, at = 0;
  Moment moment = 0;
  std::string name{};
};

// The city as a builder left it.
struct Parting {
  std::int64_t month = 0, population = 0, funds = 0;
  // Set by the store.
  Moment moment = 0;
  std::int64_t at = 0;
};

struct DatedRecord {
  Record record{};
  Moment moment = 0;
  std::int64_t at = 0;
  std::string name{};
};

struct RecordQuery {
  std::int64_t first = 0, last = 0;  // Both are included.
  bool newest_first = false;
  bool by_players = false;
  PlayerId player = kNoPlayer;  // Or anyone.
  std::int64_t area = 0;        // Those whose area has all of these bits.
};

// Which records led to the city of today, and which a rollback has left behind.
class Lineage {
 public:
  Lineage(Database& database, const std::string& city);
  bool holds(std::int64_t record) const;

 private:
  std::vector<std::pair<std::int64_t, std::int64_t>> abandoned_;  // Neither end is included.
};

// Throws if there is no such city.
Chronicle chronicle_of(Database& database, const std::string& city);
// Oldest first.
std::vector<Stop> stops_of(Database& database, const std::string& city);
std::optional<Stop> stop_before(Database& database, const std::string& city, Moment at_latest);
// Its state is still compressed.
Snapshot snapshot_at(Database& database, const Stop& stop);
std::vector<DatedRecord> read_records(Database& database, const std::string& city,
                                      const RecordQuery& query, int at_most);

// At the moment last noted. Of its kind, only the newest `kept` stay.
Mark add_mark(Database& database, const std::string& city, Mark mark, int kept);
// Oldest first.
std::vector<Mark> marks_of(Database& database, const std::string& city);
bool delete_checkpoint(Database& database, const std::string& city, std::int64_t number);
std::int64_t bytes_of_checkpoints(Database& database, const std::string& city);

void note_parting(Database& database, const std::string& city, PlayerId player,
                  const Parting& parting);
std::optional<Parting> last_parting(Database& database, const std::string& city, PlayerId player);

// The city goes on from `restored`, which was its state after `to_record`. The record and the
// snapshot have the same progress.
void record_rollback(Database& database, const std::string& city, const Record& record,
                     std::int64_t to_record, const Snapshot& restored);

}  // namespace borough::server
