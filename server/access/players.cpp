#include "server/access/players.hpp"

#include <fmt/format.h>

#include "proto/link/secrets.hpp"
#include "server/access/keys.hpp"
#include "server/access/names.hpp"

namespace borough::server {
namespace {

using Who = FoundingRules::Who;

bool is_member_anywhere(Database& database, PlayerId player) {
  return database.number(
             "SELECT 1 FROM members JOIN cities ON id = city WHERE player = ? AND role > 0 "
             "AND (deleted_at = 0 OR role = ?) LIMIT 1",
             {player, std::int64_t{pb::OWNER}}) == 1;
}

OrError<void> check_keyless(Database& database, PlayerId player, const FoundingRules& founding) {
  if (is_member_anywhere(database, player)) return {};
  if (founding.who != Who::Anyone &&
      database.number("SELECT 1 FROM cities WHERE visibility > 0 AND deleted_at = 0 LIMIT 1") ==
          0) {
    if (database.number("SELECT 1 FROM members WHERE player = ? AND banned <> 0 LIMIT 1",
                        {player}) == 1)
      return refuse(pb::Error::FORBIDDEN,
                    "you are banned from your city here, and only its owner can lift that");
    return refuse(pb::Error::NOT_ADMITTED, "this server is private, and the link has no key");
  }
  if (player == kNoPlayer &&
      database.number("SELECT max(id) FROM players") >= limits::kPlayersWithoutKey)
    return refuse(pb::Error::OVER_LIMIT, "this server takes no more players without an invitation");
  return {};
}

// Their coming again uses up no invitation and no room.
bool has_come_before(Database& database, const std::string& secret_hash, const std::string& key) {
  return database.number(
             "SELECT 1 FROM players WHERE secret_hash = ?1 AND (?2 = 0 OR EXISTS (SELECT 1 FROM "
             "link_keys "
             "LEFT JOIN key_holders ON key = link_keys.id AND player = players.id "
             "WHERE hash = ?3 AND (city IS NULL OR player IS NOT NULL)))",
             {Blob{secret_hash}, std::ssize(key), Blob{sha256(key)}}) == 1;
}

}  // namespace

OrError<Player> admit(Database& database, const pb::Hello& hello, const FoundingRules& founding) {
  if (hello.secret().size() < limits::kMinSecretBytes ||
      hello.secret().size() > limits::kMaxSecretBytes)
    return refuse(pb::Error::INVALID,
                  fmt::format("a player's secret has {} to {} bytes", limits::kMinSecretBytes,
                              limits::kMaxSecretBytes));
  const auto name = clean_name(hello.name());
  if (!name) return refuse(name.error().code(), "your name is refused: " + name.error().message());

  const std::string hash = sha256(hello.secret());
  if (database.connection().shared() && !has_come_before(database, hash, hello.key()))
    database.connection().take_turn();
  PlayerId id = database.number("SELECT id FROM players WHERE secret_hash = ?", {Blob{hash}});
  const bool administrator = is_admin_key(database, hello.key());
  OrError<std::optional<Grant>> grant;
  if (hello.key().empty()) {
    if (const auto open = check_keyless(database, id, founding); !open)
      return std::unexpected(open.error());
  } else if (!administrator) {
    grant = check_invitation(database, hello.key(), id);
    if (!grant) return std::unexpected(grant.error());
  }

  if (id == kNoPlayer)
    id = database.number("INSERT INTO players (secret_hash, name) VALUES (?, ?) RETURNING id",
                         {Blob{hash}, *name});
  database.change("UPDATE players SET name = ?1 WHERE id = ?2 AND name <> ?1", {*name, id});
  const bool only_watches = *grant && (*grant)->only_watches;
  if (*grant && !only_watches) redeem(database, **grant, id);
  return Player{id, *name, administrator,
                administrator || founding.who == Who::Anyone ||
                    (founding.who == Who::Members && is_member_anywhere(database, id)),
                only_watches ? (*grant)->city : ""};
}

std::string name_of_player(Database& database, PlayerId player) {
  std::string name;
  database.each("SELECT name FROM players WHERE id = ?", {player},
                [&](const Row& row) { name = row.bytes(0); });
  return name;
}

OrError<void> check_room_for_city(Database& database, const Player& founder,
                                  const FoundingRules& founding) {
  database.connection().take_turn();
  // Their connection may be older than their ban.
  if (founding.who == Who::Members && !founder.administrator &&
      !is_member_anywhere(database, founder.id))
    return refuse(pb::Error::FORBIDDEN, "only a member of some city here may found another");
  if (count_cities(database) >= founding.in_all)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("the server has its limit of {} cities", founding.in_all));
  if (!founder.administrator &&
      database.number("SELECT count(*) FROM cities WHERE founder = ? AND deleted_at = 0",
                      {founder.id}) >= founding.each)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("you have founded your limit of cities, which is {}", founding.each));
  return {};
}

}  // namespace borough::server
