#include "server/store/cities.hpp"

#include <algorithm>
#include <stdexcept>

#include "proto/codec/compression.hpp"
#include "server/store/borders.hpp"
#include "server/store/chronicle.hpp"
#include "server/store/society.hpp"
#include "server/store/thinning.hpp"

namespace borough::server {
namespace {

Parameter player_or_null(PlayerId player) {
  return player == kNoPlayer ? Parameter(nullptr) : Parameter(player);
}

void move_on(Database& database, const std::string& id, std::int64_t last_record,
             const Progress& to) {
  const int changed = database.change(
      "UPDATE cities SET epoch = ?1, record = ?2, frame = ?3, "
      // Recovery under other rules sets the frame back, but the moment never falls.
      "shift = shift + CASE WHEN frame > ?3 THEN frame - ?3 ELSE 0 END "
      "WHERE id = ?4 AND record = ?5 AND epoch <= ?1",
      {to.epoch, to.record, to.frame, id, last_record});
  if (changed == 0) throw std::runtime_error("an earlier write of city " + id + " was lost");
}

Progress progress_in(const Row& row) { return {row.number(0), row.number(1), row.number(2)}; }

// A city that runs by itself for months keeps a few dozen stops, ever further apart.
void keep_as_stop(Database& database, const std::string& id, const Snapshot& snapshot,
                  std::int64_t stored_as, std::int64_t bytes) {
  const Moment now = chronicle_of(database, id).last;
  const std::int64_t record = snapshot.progress.record;
  const Stop last = stop_before(database, id, now).value_or(Stop{.moment = -1});
  if (snapshot.unwatched && now - last.moment < now / 4 && record == last.record) return;
  database.change(
      "INSERT INTO stops (city, moment, snapshot, record, month, population, bytes) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
      "ON CONFLICT (city, moment) DO UPDATE SET snapshot = ?3, bytes = ?7",
      {id, now, stored_as, record, snapshot.month, snapshot.population, bytes});
  const std::int64_t journal = database.number(
      "SELECT CAST(sum(length(entry) + ?3) AS BIGINT) FROM journal WHERE city = ?1 AND record > ?2",
      {id, last.record, kBytesAroundEntry});
  database.change(
      "UPDATE cities SET history_bytes = history_bytes + ?2, thinned_to = 0 WHERE id = ?1",
      {id, journal + room_for_stop(bytes) - (last.moment == now ? room_for_stop(last.bytes) : 0)});
}

}  // namespace

void insert_city(Database& database, const CityFacts& facts, const std::string& name, Size size,
                 PlayerId founder, const Snapshot& snapshot) {
  database.change(
      "INSERT INTO cities (id, name, rules, width, height, always_on, founder) "
      "VALUES (?, ?, ?, ?, ?, ?, ?)",
      {facts.id, name, facts.rules, size.width, size.height, facts.always_on ? 1 : 0,
       player_or_null(founder)});
  add_snapshot(database, facts.id, snapshot);
}

std::string name_of_city(Database& database, const std::string& id) {
  std::string name;
  database.each("SELECT name FROM cities WHERE id = ?", {id},
                [&](const Row& row) { name = row.bytes(0); });
  return name;
}

void rename_city(Database& database, const std::string& id, const std::string& name) {
  database.change("UPDATE cities SET name = ? WHERE id = ?", {name, id});
}

void delete_city(Database& database, const std::string& id, int kept) {
  database.change("UPDATE cities SET deleted_at = unixepoch() WHERE id = ?", {id});
  unlink_city(database, id);
  database.change(
      "DELETE FROM cities WHERE id IN (SELECT id FROM cities WHERE deleted_at > 0 AND id <> ?1 "
      "AND founder = (SELECT founder FROM cities WHERE id = ?1) "
      "ORDER BY deleted_at DESC, id LIMIT 1 OFFSET ?2)",
      {id, kept - 1});
}

void undelete_city(Database& database, const std::string& id) {
  database.change("UPDATE cities SET deleted_at = 0, withheld = 0 WHERE id = ?", {id});
}

std::optional<StoredCity> load_city(Database& database, const std::string& id, int recent_records) {
  std::optional<StoredCity> city;
  database.each(
      "SELECT epoch, record, frame, rules, always_on FROM cities WHERE id = ? AND deleted_at = 0",
      {id}, [&](const Row& row) {
        city = StoredCity{{id, row.bytes(3), row.number(4) != 0}, progress_in(row)};
      });
  if (!city) return city;
  city->society = load_society(database, id);

  std::int64_t skipped = city->progress.record - recent_records;
  database.each(
      "SELECT 0, record, frame, rules_version, state FROM snapshots "
      "WHERE city = ? ORDER BY id DESC LIMIT 2",
      {id}, [&](const Row& row) {
        city->snapshots.push_back(
            {progress_in(row), static_cast<int>(row.number(3)), row.bytes(4)});
        skipped = std::min(skipped, row.number(1));
      });
  database.each(
      "SELECT epoch, record, frame, player, once, entry FROM journal "
      "WHERE city = ? AND record > ? ORDER BY record",
      {id, skipped}, [&](const Row& row) {
        city->journal.push_back({progress_in(row), row.number(3),
                                 static_cast<std::uint64_t>(row.number(4)), row.bytes(5)});
      });
  return city;
}

std::vector<std::string> always_on_cities(Database& database) {
  std::vector<std::string> ids;
  database.each("SELECT id FROM cities WHERE always_on <> 0 AND deleted_at = 0", {},
                [&](const Row& row) { ids.push_back(row.bytes(0)); });
  return ids;
}

std::int64_t count_cities(Database& database) {
  return database.number("SELECT count(*) FROM cities") -
         database.number("SELECT count(*) FROM cities WHERE deleted_at > 0");
}

void note_progress(Database& database, const std::string& id, const Progress& progress) {
  move_on(database, id, progress.record, progress);
}

void append_record(Database& database, const std::string& id, const Record& record) {
  const Progress& progress = record.progress;
  move_on(database, id, progress.record - 1, progress);
  database.change(
      "INSERT INTO journal (city, record, epoch, frame, player, once, entry, area, shift) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, (SELECT shift FROM cities WHERE id = ?1))",
      {id, progress.record, progress.epoch, progress.frame, player_or_null(record.player),
       static_cast<std::int64_t>(record.once), Blob{record.entry}, record.area});
}

void add_snapshot(Database& database, const std::string& id, const Snapshot& snapshot) {
  note_progress(database, id, snapshot.progress);
  const std::string state = codec::compress(snapshot.state);
  const std::int64_t stored_as = database.number(
      "INSERT INTO snapshots (city, record, frame, rules_version, state) VALUES (?, ?, ?, ?, ?) "
      "RETURNING id",
      {id, snapshot.progress.record, snapshot.progress.frame, snapshot.rules_version, Blob{state}});
  keep_as_stop(database, id, snapshot, stored_as, std::ssize(state));
  drop_spent_snapshots(database, id);
  database.change(
      "INSERT INTO summaries (city, population, month, thumbnail) VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT (city) DO UPDATE SET population = ?2, month = ?3, thumbnail = ?4",
      {id, snapshot.population, snapshot.month, Blob{snapshot.thumbnail}});
}

// The one before the newest stays, in case that is damaged.
void drop_spent_snapshots(Database& database, const std::string& id) {
  database.change(
      "DELETE FROM snapshots WHERE city = ?1 "
      "AND id < (SELECT id FROM snapshots WHERE city = ?1 ORDER BY id DESC LIMIT 1 OFFSET 1) "
      "AND id NOT IN (SELECT snapshot FROM stops WHERE city = ?1)",
      {id});
}

}  // namespace borough::server
