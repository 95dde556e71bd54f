#include "server/net/region_requests.hpp"

#include <utility>

#include "server/access/region.hpp"

namespace borough::server {
namespace {

void answer_with_region(Services& services, wire::Loop& loop, const Player& player,
                        const std::string& city, bool thumbnails, const Answer& answer) {
  services.store.read(
      loop, [=](Database& db) { return describe_region(db, player, city, thumbnails); },
      [&host = services.host, answer](std::expected<pb::Region, std::string> stored) {
        if (!stored) {
          answer(store_failed(stored.error()));
          return;
        }
        pb::Lobby members;
        members.mutable_cities()->Swap(stored->mutable_cities());
        host.bring_up_to_date(std::move(members), [region = std::move(*stored),
                                                   answer](OrError<pb::Lobby> fresh) mutable {
          region.mutable_cities()->Swap(fresh->mutable_cities());
          answer(reply_with(&pb::Reply::mutable_region, std::move(region)));
        });
      });
}

}  // namespace

bool serve_region_request(Services& services, wire::Loop& loop, const Player& player,
                          const std::string& city, const pb::Request& request,
                          const Answer& answer) {
  if (request.has_region()) {
    answer_with_region(services, loop, player, city, request.region().thumbnails(), answer);
    return true;
  }
  if (!request.has_link_to() && !request.has_unlink()) return false;
  services.store.write(
      loop,
      [player, city, request](Database& db) {
        return request.has_link_to() ? link_to(db, player, city, request.link_to())
                                     : unlink_from(db, player, city, request.unlink());
      },
      flattened([&services, &loop, player, city, answer](const OrError<std::string>& neighbour) {
        if (!neighbour) {
          answer(std::unexpected(neighbour.error()));
          return;
        }
        services.host.wake(city);
        services.host.wake(*neighbour);
        answer_with_region(services, loop, player, city, false, answer);
      }));
  return true;
}

}  // namespace borough::server
