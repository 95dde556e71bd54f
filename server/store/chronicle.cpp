#include "server/store/chronicle.hpp"

#include <algorithm>
#include <ctime>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace borough::server {
namespace {

constexpr std::string_view kSelectStops =
    "SELECT moment, snapshot, record, taken_at, month, population, bytes FROM stops "
    "WHERE city = ?1";

Stop stop_in(const Row& row) {
  return {row.number(0), row.number(1), row.number(2), row.number(3),
          row.number(4), row.number(5), row.number(6)};
}

}  // namespace

Lineage::Lineage(Database& database, const std::string& city) {
  database.each("SELECT to_record, record FROM rollbacks WHERE city = ?1 ORDER BY record DESC",
                {city}, [&](const Row& row) {
                  // A rollback that was itself left behind leaves nothing behind.
                  if (abandoned_.empty() || row.number(1) <= abandoned_.back().first)
                    abandoned_.emplace_back(row.number(0), row.number(1));
                });
}

bool Lineage::holds(std::int64_t record) const {
  const auto nearest = std::ranges::partition_point(
      abandoned_, [record](const auto& stretch) { return stretch.first >= record; });
  return nearest == abandoned_.end() || record >= nearest->second;
}

Chronicle chronicle_of(Database& database, const std::string& city) {
  std::optional<Chronicle> chronicle;
  database.each(
      "SELECT rules, frame + record + shift, record, history_bytes FROM cities WHERE id = ?1",
      {city}, [&](const Row& row) {
        chronicle = Chronicle{row.bytes(0), row.number(1), row.number(2), row.number(3)};
      });
  if (!chronicle) throw std::runtime_error("the city has been deleted");
  return *chronicle;
}

std::vector<Stop> stops_of(Database& database, const std::string& city) {
  std::vector<Stop> stops;
  database.each(fmt::format("{} ORDER BY moment", kSelectStops), {city},
                [&](const Row& row) { stops.push_back(stop_in(row)); });
  return stops;
}

std::optional<Stop> stop_before(Database& database, const std::string& city, Moment at_latest) {
  std::optional<Stop> stop;
  database.each(fmt::format("{} AND moment <= ?2 ORDER BY moment DESC LIMIT 1", kSelectStops),
                {city, at_latest}, [&](const Row& row) { stop = stop_in(row); });
  return stop;
}

Snapshot snapshot_at(Database& database, const Stop& stop) {
  Snapshot snapshot;
  database.each("SELECT rules_version, state FROM snapshots WHERE id = ?1", {stop.snapshot},
                [&](const Row& row) {
                  snapshot.rules_version = static_cast<int>(row.number(0));
                  snapshot.state = row.bytes(1);
                });
  return snapshot;
}

std::vector<DatedRecord> read_records(Database& database, const std::string& city,
                                      const RecordQuery& query, int at_most) {
  const PlayerId least = query.by_players ? std::max<PlayerId>(query.player, 1) : query.player;
  std::vector<DatedRecord> records;
  database.each(
      fmt::format("SELECT record, frame, player, entry, frame + record + shift, written_at, "
                  "(SELECT name FROM players WHERE id = player) FROM journal "
                  "WHERE city = ?1 AND record BETWEEN ?2 AND ?3 "
                  "AND coalesce(player, 0) BETWEEN ?4 AND ?5 AND (area & ?6) = ?6 "
                  "ORDER BY record {} LIMIT ?7",
                  query.newest_first ? "DESC" : "ASC"),
      {city, query.first, query.last, least, query.player == kNoPlayer ? kNoEnd : query.player,
       query.area, at_most},
      [&](const Row& row) {
        records.push_back({{.progress = {.record = row.number(0), .frame = row.number(1)},
                            .player = row.number(2),
                            .entry = row.bytes(3)},
                           row.number(4),
                           row.number(5),
                           row.bytes(6)});
      });
  return records;
}

Mark add_mark(Database& database, const std::string& city, Mark mark, int kept) {
  const std::int64_t kind = mark.kind;
  mark.moment = chronicle_of(database, city).last;
  mark.at = std::time(nullptr);
  mark.number = database.number("SELECT max(number) FROM marks WHERE city = ?1", {city}) + 1;
  database.change("DELETE FROM marks WHERE city = ?1 AND kind = ?2 AND moment = ?3 AND label = ?4",
                  {city, kind, mark.moment, mark.text});
  database.change(
      "INSERT INTO marks (city, number, kind, moment, made_at, month, label, player) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
      {city, mark.number, kind, mark.moment, mark.at, mark.month, mark.text, mark.player});
  database.change(
      "DELETE FROM marks WHERE city = ?1 AND kind = ?2 AND number <= (SELECT number FROM marks "
      "WHERE city = ?1 AND kind = ?2 ORDER BY number DESC LIMIT 1 OFFSET ?3)",
      {city, kind, kept});
  return mark;
}

std::vector<Mark> marks_of(Database& database, const std::string& city) {
  std::vector<Mark> marks;
  database.each(
      "SELECT kind, label, player, month, number, made_at, moment, name FROM marks "
      "LEFT JOIN players ON id = player WHERE city = ?1 ORDER BY number",
      {city}, [&](const Row& row) {
        marks.push_back({static_cast<pb::Mark::Kind>(row.number(0)), row.bytes(1), row.number(2),
                         row.number(3), row.number(4), row.number(5), row.number(6), row.bytes(7)});
      });
  return marks;
}

bool delete_checkpoint(Database& database, const std::string& city, std::int64_t number) {
  return database.change("DELETE FROM marks WHERE city = ?1 AND number = ?2 AND kind = ?3",
                         {city, number, std::int64_t{pb::Mark::CHECKPOINT}}) > 0;
}

std::int64_t bytes_of_checkpoints(Database& database, const std::string& city) {
  return database.number(
      "SELECT CAST(sum(bytes) AS BIGINT) FROM stops WHERE city = ?1 "
      "AND moment IN (SELECT moment FROM marks WHERE city = ?1 AND kind = ?2)",
      {city, std::int64_t{pb::Mark::CHECKPOINT}});
}

void note_parting(Database& database, const std::string& city, PlayerId player,
                  const Parting& parting) {
  database.change(
      "INSERT INTO partings (city, player, moment, left_at, month, population, funds) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (city, player) "
      "DO UPDATE SET moment = ?3, left_at = ?4, month = ?5, population = ?6, funds = ?7",
      {city, player, chronicle_of(database, city).last, std::int64_t{std::time(nullptr)},
       parting.month, parting.population, parting.funds});
}

std::optional<Parting> last_parting(Database& database, const std::string& city, PlayerId player) {
  std::optional<Parting> parting;
  database.each(
      "SELECT month, population, funds, moment, left_at FROM partings "
      "WHERE city = ?1 AND player = ?2",
      {city, player}, [&](const Row& row) {
        parting =
            Parting{row.number(0), row.number(1), row.number(2), row.number(3), row.number(4)};
      });
  return parting;
}

void record_rollback(Database& database, const std::string& city, const Record& record,
                     std::int64_t to_record, const Snapshot& restored) {
  database.change("UPDATE cities SET shift = shift + frame - ?2, frame = ?2 WHERE id = ?1",
                  {city, record.progress.frame});
  append_record(database, city, record);
  database.change("INSERT INTO rollbacks (city, record, to_record) VALUES (?1, ?2, ?3)",
                  {city, record.progress.record, to_record});
  // No replay crosses a rollback, so a damaged snapshot needs a twin on this side of it.
  add_snapshot(database, city, restored);
  add_snapshot(database, city, restored);
}

}  // namespace borough::server
