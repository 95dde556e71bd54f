#include "server/access/players.hpp"

#include <optional>

#include <fmt/format.h>

#include "proto/link/secrets.hpp"
#include "server/access/limits.hpp"
#include "server/access/names.hpp"

namespace borough::server {
namespace {

struct Grant {
  std::string city;  // Empty for the whole server.
  std::int64_t role = 0;
};

std::optional<Grant> grant_of(Database& database, const std::string& key) {
  std::optional<Grant> grant;
  database.each("SELECT city, role FROM link_keys WHERE hash = ?", {Blob{sha256(key)}},
                [&](const Row& row) { grant = Grant{row.bytes(0), row.number(1)}; });
  return grant;
}

std::string make_key(Database& database, Parameter city, pb::Role role) {
  constexpr std::size_t kKeyBytes = 16;
  std::string key = to_hex(random_bytes(kKeyBytes));
  database.change("INSERT INTO link_keys (hash, city, role) VALUES (?, ?, ?)",
                  {Blob{sha256(key)}, city, std::int64_t{role}});
  return key;
}

bool has_room(Database& database, PlayerId player, const std::string& city) {
  return database.number("SELECT 1 FROM members WHERE player = ? AND city = ?", {player, city}) ==
             1 ||
         database.number("SELECT count(*) FROM members WHERE city = ?", {city}) <
             limits::kMembersPerCity;
}

}  // namespace

OrError<Player> admit(Database& database, const pb::Hello& hello) {
  if (hello.secret().size() < limits::kMinSecretBytes ||
      hello.secret().size() > limits::kMaxSecretBytes)
    return refuse(pb::Error::INVALID,
                  fmt::format("a player's secret has {} to {} bytes", limits::kMinSecretBytes,
                              limits::kMaxSecretBytes));
  const auto name = clean_name(hello.name());
  if (!name) return refuse(name.error().code(), "your name is refused: " + name.error().message());

  const std::string hash = sha256(hello.secret());
  PlayerId id = database.number("SELECT id FROM players WHERE secret_hash = ?", {Blob{hash}});
  const auto grant = grant_of(database, hello.key());
  if (!grant && !hello.key().empty())
    return refuse(pb::Error::NOT_ADMITTED, "this server does not know the link's key");
  if (!grant && database.number("SELECT 1 FROM members WHERE player = ? LIMIT 1", {id}) == 0)
    return refuse(pb::Error::NOT_ADMITTED, "this server is private, and the link has no key");
  const bool invited = grant && !grant->city.empty();
  if (invited && !has_room(database, id, grant->city))
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("the city has its limit of {} members", limits::kMembersPerCity));

  if (id == kNoPlayer)
    id = database.number("INSERT INTO players (secret_hash, name) VALUES (?, ?) RETURNING id",
                         {Blob{hash}, *name});
  database.change("UPDATE players SET name = ?1 WHERE id = ?2 AND name <> ?1", {*name, id});
  if (invited)
    database.change(
        "INSERT INTO members (player, city, role) VALUES (?1, ?2, ?3) "
        "ON CONFLICT (player, city) DO UPDATE SET role = ?3 WHERE members.role <> ?3",
        {id, grant->city, grant->role});
  return Player{id, *name, grant && !invited};
}

OrError<std::string> make_invitation(Database& database, const std::string& city, pb::Role role) {
  if (role != pb::BUILDER && role != pb::SPECTATOR)
    return refuse(pb::Error::INVALID, "an invitation is for a builder or a spectator");
  if (database.number("SELECT count(*) FROM link_keys WHERE city = ?", {city}) >=
      limits::kInvitesPerCity)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("the city has its limit of {} invitations", limits::kInvitesPerCity));
  return make_key(database, city, role);
}

std::string make_admin_key(Database& database) { return make_key(database, nullptr, pb::OWNER); }

bool is_admin_key(Database& database, const std::string& key) {
  const auto grant = grant_of(database, key);
  return grant && grant->city.empty();
}

void revoke_admin_keys(Database& database) {
  database.change("DELETE FROM link_keys WHERE city IS NULL");
}

}  // namespace borough::server
