#include "server/store/thinning.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

namespace borough::server {
namespace {

// How far apart stops of this age may be, compared with those of the last hour.
double spacing_at(Moment age) {
  constexpr double kMomentsPerHour = 20 * 3600;
  const double hours = static_cast<double>(age) / kMomentsPerHour;
  return hours <= 1 ? 1 : 16 * std::sqrt(hours);
}

// Returns the bytes that are left.
std::int64_t trim_journal(Database& database, const std::string& city, std::int64_t room,
                          int recent_records) {
  const std::int64_t needed_after = std::min(
      chronicle_of(database, city).records - recent_records,
      database.number("SELECT record FROM snapshots WHERE city = ?1 ORDER BY id DESC LIMIT 2",
                      {city}));
  std::int64_t bytes = 0;
  std::int64_t last_dropped = 0;
  database.each("SELECT record, length(entry) FROM journal WHERE city = ?1 ORDER BY record DESC",
                {city}, [&](const Row& row) {
                  if (last_dropped > 0) return;
                  const std::int64_t size = row.number(1) + kBytesAroundEntry;
                  if (bytes + size > room && row.number(0) <= needed_after)
                    last_dropped = row.number(0);
                  else
                    bytes += size;
                });
  database.change("DELETE FROM journal WHERE city = ?1 AND record <= ?2", {city, last_dropped});
  database.change("DELETE FROM rollbacks WHERE city = ?1 AND record <= ?2", {city, last_dropped});
  return bytes;
}

std::set<Moment> pinned_moments(Database& database, const std::string& city) {
  std::set<Moment> pinned;
  for (const Mark& mark : marks_of(database, city)) {
    if (mark.kind <= pb::Mark::BEFORE_ROLLBACK) pinned.insert(mark.moment);
    if (mark.kind == pb::Mark::BEFORE_ROLLBACK) pinned.insert(mark.moment + 1);
  }
  return pinned;
}

std::int64_t bytes_in(const std::vector<Stop>& stops) {
  return std::transform_reduce(stops.begin(), stops.end(), std::int64_t{0}, std::plus(),
                               [](const Stop& stop) { return room_for_stop(stop.bytes); });
}

}  // namespace

std::int64_t room_for_stop(std::int64_t bytes) {
  constexpr std::int64_t kLeast = 16'000;
  return std::max(bytes, kLeast);
}

std::vector<Moment> stops_to_drop(const std::vector<Stop>& stops, const std::set<Moment>& pinned,
                                  std::int64_t room) {
  struct Kept {
    std::int64_t bytes = 0;
    double gap = 0;  // That it would leave, for its age.
  };
  std::map<Moment, Kept> kept;
  for (const Stop& stop : stops) kept[stop.moment].bytes = room_for_stop(stop.bytes);
  std::set<std::pair<double, Moment>> least_missed;
  const auto weigh = [&](auto stop) {
    const auto next = std::next(stop);
    if (stop == kept.begin() || next == kept.end() || pinned.contains(stop->first)) return;
    least_missed.erase({stop->second.gap, stop->first});
    stop->second.gap = static_cast<double>(next->first - std::prev(stop)->first) /
                       spacing_at(stops.back().moment - next->first);
    least_missed.emplace(stop->second.gap, stop->first);
  };
  for (auto stop = kept.begin(); stop != kept.end(); ++stop) weigh(stop);

  std::vector<Moment> dropped;
  for (std::int64_t bytes = bytes_in(stops); bytes > room && !least_missed.empty();) {
    const auto stop = kept.find(least_missed.begin()->second);
    least_missed.erase(least_missed.begin());
    bytes -= stop->second.bytes;
    dropped.push_back(stop->first);
    const auto next = kept.erase(stop);
    weigh(std::prev(next));
    weigh(next);
  }
  return dropped;
}

void thin_history(Database& database, const std::string& city, std::int64_t budget,
                  int recent_records) {
  const std::int64_t room = budget - budget / 10;
  const std::int64_t journal = trim_journal(database, city, room / 2, recent_records);
  for (const Moment moment :
       stops_to_drop(stops_of(database, city), pinned_moments(database, city), room - journal))
    database.change("DELETE FROM stops WHERE city = ?1 AND moment = ?2", {city, moment});
  drop_spent_snapshots(database, city);
  database.change("UPDATE cities SET history_bytes = ?2, thinned_to = ?3 WHERE id = ?1",
                  {city, journal + bytes_in(stops_of(database, city)), budget});
}

std::int64_t fair_share(Database& database, std::int64_t total) {
  std::int64_t rest = database.number("SELECT CAST(sum(history_bytes) AS BIGINT) FROM cities");
  if (rest <= total) return kNoEnd;
  // The largest share what the others leave.
  std::int64_t sharers = 0;
  bool settled = false;
  database.each("SELECT history_bytes FROM cities ORDER BY history_bytes DESC", {},
                [&](const Row& row) {
                  settled = settled || (sharers > 0 && row.number(0) * sharers + rest <= total);
                  if (settled) return;
                  rest -= row.number(0);
                  ++sharers;
                });
  return std::max<std::int64_t>((total - rest) / std::max<std::int64_t>(sharers, 1), 1);
}

std::vector<std::string> cities_over(Database& database, const std::string& rules,
                                     std::int64_t budget, int at_most) {
  std::vector<std::string> ids;
  database.each(
      "SELECT id FROM cities WHERE history_bytes > ?2 AND rules = ?1 "
      "AND (thinned_to = 0 OR thinned_to > ?3) ORDER BY history_bytes DESC LIMIT ?4",
      {rules, budget, budget + budget / 20, at_most},
      [&](const Row& row) { ids.push_back(row.bytes(0)); });
  return ids;
}

std::vector<std::string> cities_deleted_by(Database& database, std::int64_t time, int at_most) {
  std::vector<std::string> ids;
  database.each("SELECT id FROM cities WHERE deleted_at > 0 AND deleted_at <= ?1 LIMIT ?2",
                {time, at_most}, [&](const Row& row) { ids.push_back(row.bytes(0)); });
  return ids;
}

void purge_city(Database& database, const std::string& city) {
  database.change("DELETE FROM cities WHERE id = ?1 AND deleted_at > 0", {city});
}

}  // namespace borough::server
