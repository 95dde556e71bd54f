#include "server/store/borders.hpp"

#include <utility>

#include <fmt/format.h>

#include "proto/link/secrets.hpp"

namespace borough::server {
namespace {

constexpr std::string_view kFacing =
    "theirs.city = ours.neighbour AND theirs.neighbour = ours.city "
    "AND theirs.side = (ours.side + 2) % 4";

std::int64_t stored_side(Side side) { return std::to_underlying(side); }
Side side_in(const Row& row, int column) { return static_cast<Side>(row.number(column) & 3); }

BorderEnd end_in(const Row& row, int first) {
  return {row.number(first), {row.number(first + 1), row.number(first + 2), row.number(first + 3)}};
}

std::vector<Consent> select_consents(Database& database, std::string_view which,
                                     const std::string& city) {
  std::vector<Consent> consents;
  database.each(fmt::format("SELECT ours.city, ours.side, ours.neighbour, theirs.stamp, "
                            "ours.term - ours.stamp, ours.gates, ours.commuters, ours.wages "
                            "FROM borders AS ours LEFT JOIN borders AS theirs ON {} "
                            "WHERE {} ORDER BY ours.side, ours.city",
                            kFacing, which),
                {city}, [&](const Row& row) {
                  Consent consent{row.bytes(0), side_in(row, 1), row.bytes(2), row.number(3) != 0};
                  if (consent.agreed && row.number(3) == row.number(4))
                    consent.flow = BorderFlow{static_cast<int>(row.number(5)),
                                              static_cast<int>(row.number(6)), row.number(7)};
                  consents.push_back(std::move(consent));
                });
  return consents;
}

void load_batches(Database& database, const std::string& city, StoredLink& link) {
  const BorderCount& ours = link.ours.count;
  const BorderCount& theirs = link.theirs.count;
  if (theirs.term != link.term() || ours.term != link.term()) return;
  if (theirs.sent > ours.received)
    database.each(
        "SELECT batch FROM border_batches WHERE city = ? AND side = ? AND term = ? AND number > ? "
        "ORDER BY number",
        {link.neighbour, stored_side(opposite(link.side)), ours.term, ours.received},
        [&](const Row& row) { link.arrived.push_back(row.bytes(0)); });
  if (ours.sent > theirs.received)
    database.each("SELECT frame FROM border_batches WHERE city = ? AND side = ? AND number = ?",
                  {city, stored_side(link.side), theirs.received + 1},
                  [&](const Row& row) { link.unread_since = row.number(0); });
}

}  // namespace

std::vector<Consent> consents_by(Database& database, const std::string& city) {
  return select_consents(database, "ours.city = ?", city);
}

std::vector<Consent> offers_to(Database& database, const std::string& city) {
  return select_consents(database, "ours.neighbour = ? AND theirs.city IS NULL", city);
}

void give_consent(Database& database, const std::string& city, Side side,
                  const std::string& neighbour) {
  database.change("INSERT INTO borders (city, side, neighbour, stamp) VALUES (?, ?, ?, ?)",
                  {city, stored_side(side), neighbour, fresh_stamp()});
}

bool unlink_cities(Database& database, const std::string& one, const std::string& other) {
  return database.change(
             "DELETE FROM borders "
             "WHERE (city = ?1 AND neighbour = ?2) OR (city = ?2 AND neighbour = ?1)",
             {one, other}) > 0;
}

void unlink_city(Database& database, const std::string& city) {
  database.change("DELETE FROM borders WHERE city = ?1 OR neighbour = ?1", {city});
}

// Above 0, and small enough for two to be added.
std::int64_t fresh_stamp() { return static_cast<std::int64_t>(random_number() >> 3U) + 1; }

std::vector<StoredLink> load_links(Database& database, const std::string& city) {
  static const std::string select = fmt::format(
      "SELECT ours.side, ours.neighbour, ours.stamp, ours.term, ours.sent, ours.received, "
      "theirs.stamp, theirs.term, theirs.sent, theirs.received, theirs.watched_until - unixepoch() "
      "FROM borders AS ours JOIN borders AS theirs ON {} WHERE ours.city = ? ORDER BY ours.side",
      kFacing);
  std::vector<StoredLink> links;
  database.each(select, {city}, [&](const Row& row) {
    links.push_back(
        {side_in(row, 0), row.bytes(1), end_in(row, 2), end_in(row, 6), row.number(10) > 0});
  });
  for (StoredLink& link : links) load_batches(database, city, link);
  return links;
}

void save_border(Database& database, const std::string& city, std::int64_t frame,
                 const BorderUpdate& update) {
  const std::int64_t side = stored_side(update.side);
  const BorderCount& count = update.end.count;
  const int changed = database.change(
      "UPDATE borders SET stamp = ?, term = ?, sent = ?, received = ?, gates = ?, commuters = ?, "
      "wages = ? WHERE city = ? AND side = ? AND stamp = ?",
      {update.end.stamp, count.term, count.sent, count.received, update.flow.gates,
       update.flow.commuters, update.flow.wages, city, side, update.old_stamp});
  if (changed == 0) return;
  database.change(
      "DELETE FROM border_batches WHERE city = ? AND side = ? AND (term <> ? OR number <= ?)",
      {city, side, count.term, update.spent_batches});
  if (update.batch.empty()) return;
  database.change(
      "INSERT INTO border_batches (city, side, number, term, frame, batch) "
      "VALUES (?, ?, ?, ?, ?, ?)",
      {city, side, count.sent, count.term, frame, Blob{update.batch}});
}

void note_watched(Database& database, const std::string& city, std::int64_t seconds) {
  database.change("UPDATE borders SET watched_until = unixepoch() + ? WHERE city = ?",
                  {seconds, city});
}

}  // namespace borough::server
