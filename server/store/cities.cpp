#include "server/store/cities.hpp"

#include <algorithm>
#include <stdexcept>

#include "proto/codec/compression.hpp"
#include "server/store/society.hpp"

namespace borough::server {
namespace {

Parameter player_or_null(PlayerId player) {
  return player == kNoPlayer ? Parameter(nullptr) : Parameter(player);
}

void move_on(Database& database, const std::string& id, std::int64_t last_record,
             const Progress& to) {
  const int changed = database.change(
      "UPDATE cities SET epoch = ?1, record = ?2, frame = ?3 "
      "WHERE id = ?4 AND record = ?5 AND epoch <= ?1",
      {to.epoch, to.record, to.frame, id, last_record});
  if (changed == 0) throw std::runtime_error("an earlier write of city " + id + " was lost");
}

Progress progress_in(const Row& row) { return {row.number(0), row.number(1), row.number(2)}; }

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

void delete_city(Database& database, const std::string& id) {
  database.change("DELETE FROM cities WHERE id = ?", {id});
}

std::optional<StoredCity> load_city(Database& database, const std::string& id, int recent_records) {
  std::optional<StoredCity> city;
  database.each("SELECT epoch, record, frame, rules, always_on FROM cities WHERE id = ?", {id},
                [&](const Row& row) {
                  city = StoredCity{{id, row.bytes(3), row.number(4) != 0}, progress_in(row)};
                });
  if (!city) return city;
  city->society = load_society(database, id);

  std::int64_t skipped = city->progress.record - recent_records;
  database.each(
      "SELECT 0, record, frame, rules_version, state FROM snapshots "
      "WHERE city = ? ORDER BY id DESC",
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
  database.each("SELECT id FROM cities WHERE always_on <> 0", {},
                [&](const Row& row) { ids.push_back(row.bytes(0)); });
  return ids;
}

std::int64_t count_cities(Database& database) {
  return database.number("SELECT count(*) FROM cities");
}

void note_progress(Database& database, const std::string& id, const Progress& progress) {
  move_on(database, id, progress.record, progress);
}

void append_record(Database& database, const std::string& id, const Record& record) {
  const Progress& progress = record.progress;
  move_on(database, id, progress.record - 1, progress);
  database.change(
      "INSERT INTO journal (city, record, epoch, frame, player, once, entry) "
      "VALUES (?, ?, ?, ?, ?, ?, ?)",
      {id, progress.record, progress.epoch, progress.frame, player_or_null(record.player),
       static_cast<std::int64_t>(record.once), Blob{record.entry}});
}

void add_snapshot(Database& database, const std::string& id, const Snapshot& snapshot) {
  note_progress(database, id, snapshot.progress);
  // The one before stays, in case this one is damaged.
  database.change(
      "DELETE FROM snapshots WHERE city = ?1 "
      "AND id < (SELECT max(id) FROM snapshots WHERE city = ?1)",
      {id});
  database.change(
      "INSERT INTO snapshots (city, record, frame, rules_version, state) VALUES (?, ?, ?, ?, ?)",
      {id, snapshot.progress.record, snapshot.progress.frame, snapshot.rules_version,
       Blob{codec::compress(snapshot.state)}});
  database.change(
      "INSERT INTO summaries (city, population, month, thumbnail) VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT (city) DO UPDATE SET population = ?2, month = ?3, thumbnail = ?4",
      {id, snapshot.population, snapshot.month, Blob{snapshot.thumbnail}});
}

}  // namespace borough::server
