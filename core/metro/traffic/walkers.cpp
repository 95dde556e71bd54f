#include <algorithm>
#include <array>
#include <utility>

#include "core/metro/traffic/rules.hpp"

namespace borough::metro {
namespace {

// The ticks of a tile between which a walker is in the road, if there is one to cross.
constexpr int kAtTheKerb = 8, kOverTheRoad = 24;

// Walkers keep to the right-hand pavement, so they cross each arm between their way in and out.
Sides arms_crossed(const Junction& junction, const Walker& walker) {
  Sides arms = 0;
  for (Side side = turned(walker.from, 3); side != walker.path.back(); side = turned(side, 3))
    arms |= bit_of(side);
  return arms & junction.shape.ways;
}

bool has_impatient_driver(const LaneNetwork& network, JunctionId id) {
  return std::ranges::any_of(kSides, [&](Side side) {
    return std::ranges::any_of(network.lanes(link_into(id, side)), [](const Lane& lane) {
      return !lane.cars.empty() && !lane.cars[0].parked && lane.cars[0].waited >= kPatience;
    });
  });
}

// Traffic gives way to those at the kerb, who step out once the road is clear.
void cross(Traffic& traffic, JunctionId id, Walker& walker) {
  Junction& junction = traffic.network.junction(id);
  const Sides arms = arms_crossed(junction, walker);
  if (arms == 0) {
    walker.crossing = true;
    return;
  }
  traffic.marked.push_back(id);
  if (!walker.crossing) {
    const Side first = turned(walker.from, has(arms, turned(walker.from, 3)) ? 3 : 2);
    junction.awaited |= bit_of(first);
    wake(traffic, id);
    const bool has_red = junction.shape.control == Control::Lights &&
                         (junction.signal.amber || has(junction.signal.open(), first));
    if (has_red || has_impatient_driver(traffic.network, id)) return;
    walker.crossing = std::ranges::none_of(kSides, [&](Side side) {
      return has(arms, side) &&
             (junction.held & kOverCrosswalk[static_cast<std::size_t>(side)]) != 0;
    });
  }
  junction.walked |= arms;
}

void step(Traffic& traffic, Walker& walker) {
  if (walker.ticks >= kAtTheKerb && walker.ticks < kOverTheRoad) {
    const JunctionId id = traffic.network.junction_at(walker.tile);
    if (id != kNoId) {
      cross(traffic, id, walker);
      if (!walker.crossing) return;
    }
  }
  if (++walker.ticks < kWalkTicksPerTile) return;
  walker.tile = walker.tile + toward(walker.path.back());
  walker.from = opposite(walker.path.back());
  walker.path.pop_back();
  walker.ticks = 0;
  walker.crossing = false;
  if (walker.path.empty())
    traffic.events.push_back({TripEvent::Kind::Ended, walker.id, {walker.tile}});
}

}  // namespace

std::optional<std::uint32_t> walk(Traffic& traffic, TilePos from, TilePos to) {
  if (from == to || tiles_between(from, to) > kMaxWalkTiles || traffic.network.ways_at(from) == 0)
    return std::nullopt;
  struct Reached {
    TilePos tile;
    int parent, tiles;
  };
  constexpr int kSpan = 2 * kMaxWalkTiles + 1;
  std::array<std::array<bool, kSpan>, kSpan> seen{};
  std::vector<Reached> reached{{from, -1, 0}};
  int at = 0;
  for (; reached[at].tile != to; ++at) {
    const Reached here = reached[at];
    for (const Side side : kSides) {
      const TilePos next = here.tile + toward(side);
      if (has(traffic.network.ways_at(here.tile), side) &&
          here.tiles + 1 + tiles_between(next, to) <= kMaxWalkTiles &&
          !std::exchange(seen[next.x - from.x + kMaxWalkTiles][next.y - from.y + kMaxWalkTiles],
                         true))
        reached.push_back({next, at, here.tiles + 1});
    }
    if (at + 1 == std::ssize(reached)) return std::nullopt;
  }

  ++traffic.totals.walks;
  Walker walker{.id = ++traffic.last_id, .tile = from, .ticks = kOverTheRoad};
  for (; at > 0; at = reached[at].parent)
    walker.path.push_back(side_toward(reached[reached[at].parent].tile, reached[at].tile));
  walker.from = opposite(walker.path.back());
  traffic.walkers.push_back(std::move(walker));
  return traffic.last_id;
}

void move_walkers(Traffic& traffic) {
  for (Walker& walker : traffic.walkers) step(traffic, walker);
  std::erase_if(traffic.walkers, [](const Walker& walker) { return walker.path.empty(); });
}

}  // namespace borough::metro
