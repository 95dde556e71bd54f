// How a shard parts with cities when it is one of several nodes'.
#include <utility>

#include "server/host/shard.hpp"

namespace borough::server {

void Shard::hand_over(const std::string& id, wire::Task then) {
  loop().post([this, id, then = std::move(then)]() mutable {
    if (Shard* annex = annex_of(id)) {
      annex->hand_over(id, std::move(then));
      return;
    }
    std::map<ViewerPtr, Layers> viewers;
    if (const auto found = berths_.find(id); found != berths_.end() && found->second->city) {
      Berth& berth = *found->second;
      viewers = berth.city->viewers();
      berth.lease->offer_afterwards();
      save_and_unload(berth);
      berths_.erase(found);
    }
    // Had they asked for the city while its lease was still ours, it would have come straight back.
    surroundings_.store.read(
        loop(), [](Database&) {},
        [viewers = std::move(viewers), then = std::move(then)](const auto& /*by_now*/) mutable {
          for (const auto& [viewer, layers] : viewers) turn_out(viewer, city_moved());
          then();
        });
  });
}

void Shard::abandon() {
  loop().call([this] {
    while (!berths_.empty()) close(std::string(berths_.begin()->first), city_moved());
  });
}

}  // namespace borough::server
