#include "server/access/directory.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "server/access/limits.hpp"
#include "server/access/names.hpp"

namespace borough::server {
namespace {

// Takes the player as ?1. An administrator is the owner of every city.
std::string known_cities(const Player& player) {
  if (player.administrator)
    return fmt::format(
        "(SELECT *, {} AS role, 0 AS newcomer, 0 AS muted FROM cities WHERE ?1 IS NOT NULL) AS "
        "known",
        int{pb::OWNER});
  return fmt::format(
      "(SELECT cities.*, role, 0 AS newcomer, muted FROM members JOIN cities ON id = city "
      "WHERE player = ?1 AND role > 0 UNION ALL "
      "SELECT cities.*, newcomer_role, 1, "
      "CASE WHEN visibility = {} THEN 1 ELSE muted END "
      "FROM cities LEFT JOIN members ON id = city AND player = ?1 "
      "WHERE visibility > 0 AND coalesce(role + banned, 0) = 0) AS known",
      int{pb::Policy::SPECTATORS});
}

std::string visible_cities(const Player& player, Shelf shelf) {
  return fmt::format("(SELECT * FROM {} WHERE {}) AS visible", known_cities(player),
                     shelf == Shelf::Living
                         ? "deleted_at = 0"
                         : fmt::format("deleted_at > 0 AND role = {}", int{pb::OWNER}));
}

std::string select_entries(const Player& player, Shelf shelf, bool thumbnails,
                           std::string_view which) {
  return fmt::format(
      "SELECT id, name, rules, width, height, always_on, role, population, month, {}, "
      "visibility, newcomer, muted, deleted_at "
      "FROM (SELECT * FROM {} {}) AS chosen JOIN summaries ON city = id ORDER BY name, id",
      thumbnails ? "thumbnail" : "NULL", visible_cities(player, shelf), which);
}

pb::CityEntry entry_in(const Row& row) {
  pb::CityEntry entry;
  entry.set_id(row.bytes(0));
  entry.set_name(row.bytes(1));
  entry.set_rules(row.bytes(2));
  entry.mutable_size()->set_width(row.number(3));
  entry.mutable_size()->set_height(row.number(4));
  entry.set_always_on(row.number(5) != 0);
  entry.set_role(static_cast<pb::Role>(row.number(6)));
  entry.set_population(row.number(7));
  entry.set_month(row.number(8));
  entry.set_visibility(static_cast<pb::Policy::Visibility>(row.number(10)));
  entry.set_newcomer(row.number(11) != 0);
  entry.set_muted(row.number(12) != 0);
  entry.set_deleted_at(row.number(13));
  if (const std::string thumbnail = row.bytes(9);
      thumbnail.empty() || !entry.mutable_thumbnail()->ParseFromString(thumbnail))
    entry.clear_thumbnail();
  return entry;
}

}  // namespace

OrError<pb::CityEntry> find_city(Database& database, const Player& player,
                                 const std::string& id_or_name, Shelf shelf) {
  if (id_or_name.empty()) return refuse(pb::Error::NOT_FOUND, "no city is named or joined");
  const auto wanted = clean_name(id_or_name);
  if (!wanted) return refuse(pb::Error::NOT_FOUND, "no city is named: " + wanted.error().message());

  std::vector<pb::CityEntry> found;
  const auto look = [&](std::string_view which) {
    if (!found.empty()) return;
    database.each(select_entries(player, shelf, false, which), {player.id, *wanted},
                  [&](const Row& row) { found.push_back(entry_in(row)); });
  };
  look("WHERE id = ?2");
  look("WHERE name = ?2 LIMIT 2");
  // SQLite's index of names ignores only the case of ASCII.
  if (std::ranges::any_of(*wanted, [](unsigned char byte) { return byte > 0x7F; }))
    look("WHERE lower(name) = lower(?2 COLLATE NOCASE) LIMIT 2");
  if (found.size() == 1) {
    pb::CityEntry& city = found.front();
    if (city.id() == player.only_watches) city.set_role(std::min(city.role(), pb::SPECTATOR));
    return city;
  }
  if (found.empty())
    return refuse(pb::Error::NOT_FOUND,
                  fmt::format("there is no {}city \"{}\"",
                              shelf == Shelf::Deleted ? "deleted " : "", *wanted));
  return refuse(pb::Error::INVALID,
                fmt::format("several cities are named \"{}\"; use an id, such as {} or {}", *wanted,
                            found[0].id(), found[1].id()));
}

pb::Lobby list_cities(Database& database, const Player& player, const pb::List& query) {
  const std::string matching =
      "WHERE id = ?2 OR instr(lower(name), lower(trim(?2) COLLATE NOCASE)) > 0";
  const std::int64_t count = query.count() == 0
                                 ? limits::kPageSize
                                 : std::min<std::int64_t>(query.count(), limits::kPageSize);
  const Shelf shelf = query.deleted() ? Shelf::Deleted : Shelf::Living;
  pb::Lobby lobby;
  lobby.set_total(database.number(
      fmt::format("SELECT count(*) FROM {} {}", visible_cities(player, shelf), matching),
      {player.id, query.search()}));
  database.each(select_entries(player, shelf, query.thumbnails(),
                               matching + " ORDER BY name, id LIMIT ?3 OFFSET ?4"),
                {player.id, query.search(), count, std::int64_t{query.offset()}},
                [&](const Row& row) { *lobby.add_cities() = entry_in(row); });
  return lobby;
}

OrError<void> permit(pb::Request::KindCase request, pb::Role role) {
  switch (request) {
    case pb::Request::kJoin:
    case pb::Request::kInspectVehicle:
    case pb::Request::kInspectWorker:
    case pb::Request::kInspectTraffic:
    case pb::Request::kInspect:
    case pb::Request::kPoint:
    case pb::Request::kRegion:
    case pb::Request::kPost:
    case pb::Request::kTimeline:
    case pb::Request::kSeek:
    case pb::Request::kLog:
    case pb::Request::kAbsence:
    case pb::Request::kHistory: return {};
    case pb::Request::kVote:
    case pb::Request::kUnmark:
    case pb::Request::kCheckpoint:
    case pb::Request::kOrder:
      if (role >= pb::BUILDER) return {};
      return refuse(pb::Error::FORBIDDEN, "a spectator cannot change the city");
    case pb::Request::kFork:
    case pb::Request::kExportAs:
      if (role >= pb::BUILDER) return {};
      return refuse(pb::Error::FORBIDDEN, "a spectator cannot export the city");
    default:
      if (role == pb::OWNER) return {};
      return refuse(pb::Error::FORBIDDEN, "only the city's owner may do that");
  }
}

}  // namespace borough::server
