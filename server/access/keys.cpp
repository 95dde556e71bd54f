#include "server/access/keys.hpp"

#include <fmt/format.h>

#include "proto/link/secrets.hpp"
#include "server/access/limits.hpp"

namespace borough::server {
namespace {

// Why an invitation no longer works, or null.
constexpr std::string_view kLapse =
    "(CASE WHEN revoked <> 0 THEN 'has been revoked' "
    "WHEN expires_at <> 0 AND expires_at <= unixepoch() THEN 'has expired' "
    "WHEN uses <> 0 AND used >= uses THEN 'has been used up' END)";
constexpr std::string_view kTerms = "id, role, expires_at, uses, used";

std::string new_key() {
  constexpr std::size_t kKeyBytes = 16;
  return to_hex(random_bytes(kKeyBytes));
}

pb::Invitation terms_in(const Row& row) {
  pb::Invitation invitation;
  invitation.set_id(row.number(0));
  invitation.set_role(static_cast<pb::Role>(row.number(1)));
  invitation.set_expires_at(row.number(2));
  invitation.set_uses(row.number(3));
  invitation.set_used(row.number(4));
  return invitation;
}

bool has_all_its_invitations(Database& database, const std::string& city) {
  return database.number("SELECT count(*) FROM link_keys WHERE city = ?", {city}) >=
         limits::kInvitesPerCity;
}

}  // namespace

std::string make_admin_key(Database& database) {
  std::string key = new_key();
  database.change("INSERT INTO link_keys (hash, role) VALUES (?, ?)",
                  {Blob{sha256(key)}, std::int64_t{pb::OWNER}});
  return key;
}

bool is_admin_key(Database& database, const std::string& key) {
  return database.number("SELECT 1 FROM link_keys WHERE hash = ? AND city IS NULL",
                         {Blob{sha256(key)}}) == 1;
}

void revoke_admin_keys(Database& database) {
  database.change("DELETE FROM link_keys WHERE city IS NULL");
}

OrError<NewInvitation> make_invitation(Database& database, const std::string& city,
                                       const pb::Invite& wanted) {
  if (wanted.role() != pb::BUILDER && wanted.role() != pb::SPECTATOR)
    return refuse(pb::Error::INVALID, "an invitation is for a builder or a spectator");
  // Lapsed ones are kept while there is room, so that their holders can be told why.
  if (has_all_its_invitations(database, city))
    database.change(fmt::format("DELETE FROM link_keys WHERE city = ? AND {} IS NOT NULL", kLapse),
                    {city});
  if (has_all_its_invitations(database, city))
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("the city has its limit of {} invitations", limits::kInvitesPerCity));

  NewInvitation made{.key = new_key()};
  database.each(
      fmt::format(
          "INSERT INTO link_keys (hash, city, role, expires_at, uses) VALUES "
          "(?1, ?2, ?3, CASE WHEN ?4 = 0 THEN 0 ELSE unixepoch() + ?4 END, ?5) RETURNING {}",
          kTerms),
      {Blob{sha256(made.key)}, city, std::int64_t{wanted.role()}, std::int64_t{wanted.seconds()},
       std::int64_t{wanted.uses()}},
      [&](const Row& row) { made.terms = terms_in(row); });
  return made;
}

pb::Invitations list_invitations(Database& database, const std::string& city) {
  pb::Invitations invitations;
  database.each(
      fmt::format("SELECT {} FROM link_keys WHERE city = ? AND {} IS NULL ORDER BY id DESC", kTerms,
                  kLapse),
      {city}, [&](const Row& row) { *invitations.add_all() = terms_in(row); });
  return invitations;
}

OrError<void> revoke_invitation(Database& database, const std::string& city, std::int64_t id) {
  if (database.change("UPDATE link_keys SET revoked = 1 WHERE city = ? AND id = ?", {city, id}) > 0)
    return {};
  return refuse(pb::Error::NOT_FOUND, fmt::format("the city has no invitation {}", id));
}

OrError<std::optional<Grant>> check_invitation(Database& database, const std::string& key,
                                               PlayerId player) {
  std::optional<Grant> grant;
  std::string lapse;
  std::int64_t role = pb::NO_ROLE;
  bool banned = false;
  bool overruled = false;
  database.each(
      fmt::format(
          "SELECT id, link_keys.role, link_keys.city, {}, members.role, banned, "
          "id <= overrules FROM link_keys "
          "LEFT JOIN members ON members.city = link_keys.city AND player = ? WHERE hash = ?",
          kLapse),
      {player, Blob{sha256(key)}}, [&](const Row& row) {
        grant = Grant{row.number(0), row.number(1), row.bytes(2)};
        lapse = row.bytes(3);
        role = row.number(4);
        banned = row.number(5) != 0;
        overruled = row.number(6) != 0;
      });

  if (!grant) return refuse(pb::Error::NOT_ADMITTED, "this server does not know the link's key");
  if (banned)
    return refuse(pb::Error::FORBIDDEN,
                  "you are banned from this city, and only its owner can lift that");
  if (role != pb::NO_ROLE) {
    grant->only_watches = grant->role == pb::SPECTATOR && role > pb::SPECTATOR;
    const bool tells = grant->role >= role || grant->only_watches;
    return lapse.empty() && !overruled && tells ? grant : std::nullopt;
  }
  if (database.number("SELECT deleted_at FROM cities WHERE id = ?", {grant->city}) > 0)
    lapse = "is to a city that has been deleted";
  if (!lapse.empty()) return refuse(pb::Error::NOT_ADMITTED, "the invitation " + lapse);
  if (overruled)
    return refuse(pb::Error::NOT_ADMITTED, "you were removed from this city, and need a new link");
  if (database.number("SELECT count(*) FROM members WHERE city = ? AND role > 0", {grant->city}) >=
      limits::kMembersPerCity)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("the city has its limit of {} members", limits::kMembersPerCity));
  return grant;
}

void redeem(Database& database, const Grant& grant, PlayerId player) {
  if (database.change("INSERT INTO key_holders (key, player) VALUES (?, ?) ON CONFLICT DO NOTHING",
                      {grant.invitation, player}) > 0)
    database.change("UPDATE link_keys SET used = used + 1 WHERE id = ?", {grant.invitation});
  database.change(
      "INSERT INTO members (player, city, role) VALUES (?1, ?2, ?3) "
      "ON CONFLICT (player, city) DO UPDATE SET role = ?3 WHERE members.role < ?3",
      {player, grant.city, grant.role});
}

}  // namespace borough::server
