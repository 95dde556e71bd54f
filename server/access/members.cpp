#include "server/access/members.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/store/society.hpp"

namespace borough::server {
namespace {

// No link that exists now will change it again.
void settle_role(Database& database, const std::string& city, PlayerId player, pb::Role role) {
  database.change(
      "UPDATE members SET role = ?3, "
      "overrules = (SELECT coalesce(max(id), 0) FROM link_keys WHERE city = ?1) "
      "WHERE city = ?1 AND player = ?2",
      {city, player, std::int64_t{role}});
}

void set_member_flag(Database& database, const std::string& city, PlayerId player,
                     std::string_view column, bool on) {
  database.change(fmt::format("UPDATE members SET {} = ? WHERE city = ? AND player = ?", column),
                  {on ? 1 : 0, city, player});
}

// Anyone can make a new identity, and come back by a link that they know.
void revoke_builders_links_used_by(Database& database, const std::string& city, PlayerId player) {
  database.change(
      "UPDATE link_keys SET revoked = 1 WHERE city = ?1 AND role = ?3 "
      "AND EXISTS (SELECT 1 FROM key_holders WHERE key = link_keys.id AND player = ?2)",
      {city, player, std::int64_t{pb::BUILDER}});
}

OrError<void> check_target(Database& database, const std::string& city, const Player& by,
                           const pb::Moderate& request) {
  const auto player = static_cast<PlayerId>(request.player());
  bool known = false;
  bool banned = false;
  database.each("SELECT banned FROM members WHERE city = ? AND player = ?", {city, player},
                [&](const Row& row) {
                  known = true;
                  banned = row.number(0) != 0;
                });
  if (!known)
    return refuse(pb::Error::NOT_FOUND, fmt::format("the city knows no player {}", player));
  if (player == by.id && !by.administrator)
    return refuse(pb::Error::INVALID, "you cannot do that to yourself; hand the city on first");
  if (banned && request.measure() <= pb::Moderate::MAKE_OWNER)
    return refuse(pb::Error::INVALID, "that player is banned; lift the ban first");
  return {};
}

}  // namespace

void add_owner(Database& database, const std::string& city, PlayerId player) {
  database.change("INSERT INTO members (player, city, role) VALUES (?, ?, ?)",
                  {player, city, std::int64_t{pb::OWNER}});
}

void remember_newcomer(Database& database, const std::string& city, PlayerId player) {
  constexpr PlayerId kNewcomersPerSweep = 256;
  const int added = database.change(
      "INSERT INTO members (player, city, role) VALUES (?, ?, 0) ON CONFLICT DO NOTHING",
      {player, city});
  if (added == 0 || player % kNewcomersPerSweep != 0) return;
  database.change(
      "DELETE FROM members WHERE city = ?1 AND player IN (SELECT player FROM members "
      "WHERE city = ?1 AND role = 0 AND banned = 0 AND muted = 0 AND overrules = 0 "
      "ORDER BY since DESC LIMIT ?2 OFFSET ?2)",
      {city, limits::kNewcomersRemembered});
}

pb::People list_members(Database& database, const std::string& city, const Player& asker,
                        const std::string& search) {
  pb::People people;
  database.each(
      "SELECT id, name, role, muted, banned, spent, count(*) OVER () "
      "FROM (SELECT player, role, muted, banned, since FROM members "
      "WHERE city = ?1 AND player <> ?4 "
      "UNION ALL SELECT id, ?5, 0, 0, 0 FROM players WHERE id = ?4) AS known "
      "JOIN players ON id = known.player "
      "LEFT JOIN spending ON spending.city = ?1 AND spending.player = id WHERE (CAST(id AS TEXT) = "
      "?2 "
      "OR instr(lower(name COLLATE NOCASE), lower(trim(?2) COLLATE NOCASE)) > 0) "
      "ORDER BY role DESC, since DESC, id DESC LIMIT ?3",
      {city, search, limits::kPeopleListed, asker.administrator ? asker.id : kNoPlayer,
       std::int64_t{pb::OWNER}},
      [&](const Row& row) {
        pb::Person& person = *people.add_first();
        person.set_player(row.number(0));
        person.set_name(row.bytes(1));
        person.set_role(static_cast<pb::Role>(row.number(2)));
        person.set_muted(row.number(3) != 0);
        person.set_banned(row.number(4) != 0);
        person.set_spent(row.number(5));
        people.set_total(row.number(6));
      });
  return people;
}

OrError<Moderated> moderate(Database& database, const std::string& city, const Player& by,
                            const pb::Moderate& request) {
  using Measure = pb::Moderate;
  if (const auto fit = check_target(database, city, by, request); !fit)
    return std::unexpected(fit.error());
  const auto player = static_cast<PlayerId>(request.player());
  std::vector<PlayerId> changed;
  switch (const auto measure = request.measure()) {
    case Measure::MAKE_SPECTATOR: settle_role(database, city, player, pb::SPECTATOR); break;
    case Measure::MAKE_BUILDER: settle_role(database, city, player, pb::BUILDER); break;
    case Measure::MAKE_OWNER:
      database.each("SELECT player FROM members WHERE city = ? AND role = ?",
                    {city, std::int64_t{pb::OWNER}},
                    [&](const Row& row) { changed.push_back(row.number(0)); });
      for (const PlayerId owner : changed) settle_role(database, city, owner, pb::BUILDER);
      settle_role(database, city, player, pb::OWNER);
      set_member_flag(database, city, player, "muted", false);  // They could not lift it.
      break;
    case Measure::BAN:
      delete_posts_of(database, city, player);
      set_member_flag(database, city, player, "banned", true);
      revoke_builders_links_used_by(database, city, player);
      [[fallthrough]];
    case Measure::KICK: settle_role(database, city, player, pb::NO_ROLE); break;
    case Measure::UNBAN: set_member_flag(database, city, player, "banned", false); break;
    case Measure::MUTE:
    case Measure::UNMUTE:
      set_member_flag(database, city, player, "muted", measure == Measure::MUTE);
      break;
    default: return refuse(pb::Error::UNSUPPORTED, "this server does not know that measure");
  }
  changed.push_back(player);
  return Moderated{std::move(changed), database.number("SELECT max(id) FROM players")};
}

}  // namespace borough::server
