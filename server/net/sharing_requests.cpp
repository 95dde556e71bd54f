#include "server/net/sharing_requests.hpp"

#include "server/access/keys.hpp"
#include "server/access/members.hpp"

namespace borough::server {
namespace {

OrError<pb::Invitation> invitation_to(Database& database, Link link, const pb::Invite& wanted) {
  auto made = make_invitation(database, link.city, wanted);
  if (!made) return std::unexpected(made.error());
  link.key = made->key;
  made->terms.set_link(to_string(link));
  return made->terms;
}

// The owner is answered once the measure is on disk and has reached those who are in the city.
void serve_moderation(Services& services, wire::Loop& loop, const Player& player,
                      const std::string& city, const pb::Moderate& request, const Answer& answer) {
  services.store.write(
      loop, [city, player, request](Database& db) { return moderate(db, city, player, request); },
      flattened([&shard = services.host.shard_of(city), city, measure = request.measure(),
                 answer](const OrError<Moderated>& changed) {
        if (!changed) {
          answer(std::unexpected(changed.error()));
          return;
        }
        shard.visit(city, [measure, moderated = *changed, answer](const OrError<LiveCity*>& awake) {
          if (awake)
            (*awake)->enforce(measure, moderated, answer_in(&pb::Reply::mutable_done, answer));
          else
            answer(has_moved(awake.error()) ? std::unexpected(awake.error())
                                            : OrError<pb::Reply>(done()));
        });
      }));
}

}  // namespace

bool serve_owner_request(Services& services, wire::Loop& loop, const Player& player,
                         const std::string& city, const pb::Request& request,
                         const Answer& answer) {
  Store& store = services.store;
  if (request.has_invite()) {
    Link link = services.link;
    link.city = city;
    store.write(
        loop,
        [link, wanted = request.invite()](Database& db) { return invitation_to(db, link, wanted); },
        flattened(answer_in(&pb::Reply::mutable_invitation, answer)));
  } else if (request.has_invitations()) {
    store.read(
        loop, [city](Database& db) { return OrError<pb::Invitations>(list_invitations(db, city)); },
        flattened(answer_in(&pb::Reply::mutable_invitations, answer)));
  } else if (request.has_revoke()) {
    store.write(
        loop,
        [city, id = static_cast<std::int64_t>(request.revoke().number())](Database& db) {
          return revoke_invitation(db, city, id);
        },
        flattened(answer_done(answer)));
  } else if (request.has_members()) {
    store.read(
        loop,
        [city, player, search = request.members().search()](Database& db) {
          return OrError<pb::People>(list_members(db, city, player, search));
        },
        flattened(answer_in(&pb::Reply::mutable_members, answer)));
  } else if (request.has_moderate()) {
    serve_moderation(services, loop, player, city, request.moderate(), answer);
  } else {
    return false;
  }
  return true;
}

bool serve_company_request(LiveCity& city, const Standing& who, const pb::Request& request,
                           const Answer& answer) {
  if (request.has_point()) {
    city.point(who, request.point());
    answer(done());
  } else if (request.has_post()) {
    city.post(who, request.post(), answer_in(&pb::Reply::mutable_posted, answer));
  } else if (request.has_unmark()) {
    city.unmark(who, request.unmark().number(), answer_in(&pb::Reply::mutable_done, answer));
  } else if (request.has_vote()) {
    city.vote(who, request.vote(), answer_in(&pb::Reply::mutable_done, answer));
  } else if (request.has_govern()) {
    city.govern(request.govern(), answer_in(&pb::Reply::mutable_policy, answer));
  } else {
    return false;
  }
  return true;
}

}  // namespace borough::server
