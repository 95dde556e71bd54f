#include "core/metro/traffic/queues.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/metro/traffic/sights.hpp"

namespace borough::metro {
namespace {

constexpr int kCrawlingSpeed = speed_of(12);
// A queue reaches back through the junction behind once it has a vehicle for so much of each lane.
constexpr int kQueueSpacing = 1200;
constexpr int kMostRoutesAsked = 64;
constexpr std::size_t kLongestWay = 256;
// A tile is on a queue's way if one route in so many has it.
constexpr int kRoutesForATile = 6;

int crawling_on(const LaneNetwork& network, LinkId link) {
  int crawling = 0;
  for (const Lane& lane : network.lanes(link))
    for (const Car& car : lane.cars) crawling += car.speed < kCrawlingSpeed && !car.parked ? 1 : 0;
  return crawling;
}

// The link beyond for which those at the front of this one are waiting, if they are.
LinkId link_awaited(const LaneNetwork& network, LinkId link) {
  for (const Lane& lane : network.lanes(link)) {
    if (lane.cars.empty() || lane.cars.front().turn == Turn::Halt) continue;
    const LinkId next = network.link_after(link, lane.cars.front().turn);
    const Link& beyond = network.link(next);
    if (lane.cars.front().blocked ||
        crawling_on(network, next) * kQueueSpacing >= beyond.length * beyond.lanes)
      return next;
  }
  return kNoId;
}

// Follows each link to the head of its queue, once. A ring is blamed on where it closes.
class Heads {
 public:
  explicit Heads(const LaneNetwork& network) : network_(network) {}

  TilePos of(LinkId link) {
    std::vector<LinkId> chain;
    for (; link != kNoId && heads_.emplace(link, kNoId).second; link = link_awaited(network_, link))
      chain.push_back(link);
    const LinkId head = link == kNoId || heads_[link] == kNoId ? chain.back() : heads_[link];
    for (const LinkId behind : chain) heads_[behind] = head;
    return network_.junction(end_of(head)).pos;
  }

 private:
  const LaneNetwork& network_;
  std::map<LinkId, LinkId> heads_;
};

}  // namespace

std::vector<Queue> find_queues(const Traffic& traffic) {
  const LaneNetwork& network = traffic.network;
  Heads heads(network);
  std::map<TilePos, Queue> by_head;
  for_each_busy_link(traffic, [&](LinkId link) {
    const int crawling = crawling_on(network, link);
    if (crawling == 0) return;
    const TilePos head = heads.of(link);
    Queue& queue = by_head.try_emplace(head, Queue{head}).first->second;
    queue.vehicles += crawling;
    queue.links.push_back(link);
  });
  std::vector<Queue> queues;
  queues.reserve(by_head.size());
  for (auto& [head, queue] : by_head) queues.push_back(std::move(queue));
  std::ranges::sort(queues, {},
                    [](const Queue& queue) { return std::pair(-queue.vehicles, queue.head); });
  return queues;
}

std::vector<TilePos> way_of(const Traffic& traffic, const Queue& queue) {
  const int stride = queue.vehicles / kMostRoutesAsked + 1;
  std::map<TilePos, int> routes_through;
  int seen = 0;
  int asked = 0;
  for (const LinkId link : queue.links) {
    for (const Lane& lane : traffic.network.lanes(link)) {
      for (const Car& car : lane.cars) {
        if (seen++ % stride != 0) continue;
        ++asked;
        for (const TilePos pos : tiles_ahead(traffic, link, car, kLongestWay))
          ++routes_through[pos];
      }
    }
  }
  std::vector<TilePos> way;
  for (const auto& [pos, routes] : routes_through)
    if (routes * kRoutesForATile >= asked) way.push_back(pos);
  return way;
}

}  // namespace borough::metro
