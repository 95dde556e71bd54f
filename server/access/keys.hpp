#pragma once

#include <optional>
#include <string>

#include "server/access/refusal.hpp"
#include "server/store/cities.hpp"

// The keys in links: the administrator's, and invitations. Only their hashes are kept.
namespace borough::server {

std::string make_admin_key(Database& database);
bool is_admin_key(Database& database, const std::string& key);
void revoke_admin_keys(Database& database);

struct NewInvitation {
  pb::Invitation terms{};
  std::string key{};
};
OrError<NewInvitation> make_invitation(Database& database, const std::string& city,
                                       const pb::Invite& wanted);
pb::Invitations list_invitations(Database& database, const std::string& city);
// Those who have used it stay members.
OrError<void> revoke_invitation(Database& database, const std::string& city, std::int64_t id);

struct Grant {
  std::int64_t invitation = 0, role = 0;
  std::string city{};
  bool only_watches = false;  // A spectator's link in the hands of a member with a higher role.
};
// Nothing, for a member whose link gives no more but still leads in: it has run out, say, or the
// owner has set their role since it was made.
OrError<std::optional<Grant>> check_invitation(Database& database, const std::string& key,
                                               PlayerId player);
void redeem(Database& database, const Grant& grant, PlayerId player);

}  // namespace borough::server
