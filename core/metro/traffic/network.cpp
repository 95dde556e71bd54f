#include "core/metro/traffic/network.hpp"

#include <algorithm>
#include <utility>

namespace borough::metro {
namespace {

// Junctions that touch still have room between them for the longest vehicle.
constexpr int shortest_link(RoadClass road) { return road == RoadClass::Track ? 2200 : 1000; }

template <typename Item>
void sort_without_repeats(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

Side other_way(Sides ways, Side side) {
  return static_cast<Side>(std::countr_zero(static_cast<unsigned>(ways & ~bit_of(side))));
}

}  // namespace

void Tally::roll_to(Tick now) {
  const Tick periods = now / kPeriod - std::exchange(period, now / kPeriod);
  if (periods == 0) return;
  vehicles = {0, periods == 1 ? vehicles[0] : 0};
  lost = {0, periods == 1 ? lost[0] : 0};
}

LaneNetwork::LaneNetwork(Network network, const TileMap& map, const StreetLayer& streets)
    : network_(network), size_(map.size()), cells_(size_.area()) {
  Change everything;
  whole(size_).for_each([&](TilePos pos) {
    if (const StreetShape shape = shape_at(network, map, streets, pos); shape.ways != 0)
      everything.shapes.emplace_back(pos, shape);
  });
  // Room to build in, so that an edit seldom has to move every lane of the city.
  const std::size_t nodes = std::ranges::count_if(
      everything.shapes, [](const auto& tile) { return tile.second.is_node; });
  junctions_.reserve(nodes + nodes / 4);
  links_.reserve(junctions_.capacity() * 4);
  tiles_.reserve(links_.capacity());
  lanes_.reserve(links_.capacity() * kMaxLanes);
  mend(everything);
}

LaneNetwork::Change LaneNetwork::survey(const TileMap& map, const StreetLayer& streets,
                                        std::span<const TilePos> changed) const {
  constexpr Offset kReach{kShapeReach, kShapeReach};
  std::vector<bool> seen(cells_.size());
  Change change;
  for (const TilePos middle : changed) {
    TileRect{middle - kReach, middle + kReach}.clipped_to(size_).for_each([&](TilePos pos) {
      if (seen[index_of(pos)]) return;
      seen[index_of(pos)] = true;
      const StreetShape shape = shape_at(network_, map, streets, pos);
      if (shape == cell(pos).shape) return;
      change.shapes.emplace_back(pos, shape);
      add_links_at(pos, change.links);
    });
  }
  sort_links(change.links);
  return change;
}

void LaneNetwork::mend(const Change& change) {
  std::vector<TilePos> loose;
  for (const LinkId id : change.links) {
    loose.insert(loose.end(), tiles_[id].begin(), tiles_[id].end());
    links_[id] = {};
    for (int index = 0; index < kMaxLanes; ++index) lane(id, index) = {};
  }
  for (const auto& [pos, shape] : change.shapes) {
    loose.push_back(pos);
    cell(pos).shape = shape;
  }
  sort_without_repeats(loose);

  for (const TilePos pos : loose) {
    Cell& here = cell(pos);
    if (const JunctionId id = junction_at(pos); id != kNoId) {
      if (here.shape.is_node && junctions_[id].shape == here.shape) continue;
      spare_junctions_.push_back(id);
    }
    here = {here.shape};
    if (here.shape.is_node) add_junction(pos);
  }
  for (const TilePos pos : loose) lay_links_from(pos);
  // What is left is rings, each of which gets a junction at its first tile.
  for (const TilePos pos : loose) {
    if (cell(pos).shape.ways == 0 || cell(pos).owner != kNoId) continue;
    add_junction(pos);
    lay_links_from(pos);
  }
  if (!loose.empty()) regions_.clear();
}

void LaneNetwork::add_junction(TilePos pos) {
  if (spare_junctions_.empty()) {
    spare_junctions_.push_back(static_cast<JunctionId>(junctions_.size()));
    junctions_.emplace_back();
    links_.resize(junctions_.size() * 4);
    tiles_.resize(links_.size());
    lanes_.resize(links_.size() * kMaxLanes);
  }
  cell(pos).owner = spare_junctions_.back();
  spare_junctions_.pop_back();
  Junction& added = junctions_[cell(pos).owner] = {};
  added.pos = pos;
  added.shape = cell(pos).shape;
}

void LaneNetwork::lay_links_from(TilePos pos) {
  const JunctionId id = junction_at(pos);
  if (id == kNoId) return;
  for (const Side side : kSides)
    if (has(cell(pos).shape.ways, side) && link_out(id, side) == kNoId) lay_link(id, side);
}

void LaneNetwork::lay_link(JunctionId start, Side side) {
  const LinkId back = link_into(start, side);
  const RoadClass road = junctions_[start].shape.arm(side);
  std::vector<TilePos> path{junctions_[start].pos, junctions_[start].pos + toward(side)};
  while (junction_at(path.back()) == kNoId) {
    side = other_way(cell(path.back()).shape.ways, opposite(side));
    path.push_back(path.back() + toward(side));
  }
  const LinkId forth = link_into(junction_at(path.back()), opposite(side));
  for (int along = 1; along + 1 < std::ssize(path); ++along) {
    cell(path[along]).owner = forth;
    cell(path[along]).along = along;
  }
  const int limit = speed_of(spec_of(road).km_per_hour);
  const auto free_time =
      static_cast<int>((std::ssize(path) - 1) * kTileLength * kTimeScale / limit);
  tiles_[back].assign(path.rbegin(), path.rend());
  tiles_[forth] = std::move(path);
  for (const auto& [id, reverse] : {std::pair{forth, back}, std::pair{back, forth}}) {
    Link& laid = links_[id];
    laid.reverse = reverse;
    laid.length = std::max(true_length(id), shortest_link(road));
    laid.free_time = free_time;
    laid.speed_limit = limit;
    laid.lanes = spec_of(road).lanes;
    laid.road = road;
  }
}

int LaneNetwork::true_length(LinkId id) const {
  return static_cast<int>(tiles_[id].size() - 1) * kTileLength - junctions_[start_of(id)].reach() -
         junctions_[end_of(id)].reach();
}

void LaneNetwork::add_links_at(TilePos pos, std::vector<LinkId>& links) const {
  const auto add_both_ways = [&](LinkId id) {
    if (links_[id].reverse != kNoId) links.insert(links.end(), {id, links_[id].reverse});
  };
  if (cell(pos).along != 0) {
    add_both_ways(cell(pos).owner);
  } else if (cell(pos).owner != kNoId) {
    for (const Side side : kSides) add_both_ways(link_into(cell(pos).owner, side));
  }
}

void LaneNetwork::sort_links(std::vector<LinkId>& links) const {
  sort_without_repeats(links);
  std::ranges::sort(links, {}, [this](LinkId id) {
    return link_into(index_of(junctions_[end_of(id)].pos), side_of(id));
  });
}

std::vector<LinkId> LaneNetwork::links_in(TileRect area) const {
  std::vector<LinkId> links;
  area.clipped_to(size_).for_each([&](TilePos pos) { add_links_at(pos, links); });
  sort_links(links);
  return links;
}

std::optional<Spot> LaneNetwork::spot_at(TilePos pos, Side from, int depth) const {
  if (!has(ways_at(pos), from)) return std::nullopt;
  LinkId id = cell(pos).owner;
  int along = cell(pos).along;
  if (along == 0 || tiles_[id][along - 1] != pos + toward(from)) {
    id = along == 0 ? link_into(id, from) : links_[id].reverse;
    along = static_cast<int>(tiles_[id].size()) - 1 - along;
  }
  return Spot{id, along * kTileLength + depth - kTileLength / 2 - junctions_[start_of(id)].reach()};
}

std::optional<Spot> LaneNetwork::berth_at(TilePos pos, Side from) const {
  std::optional<Spot> spot = spot_at(pos, from, kTileLength / 2);
  if (spot) {
    const Link& on = links_[spot->link];
    spot->pos = std::clamp(spot->pos, shortest_link(on.road) - 50, on.length - 50);
  }
  return spot;
}

Berths LaneNetwork::berths(Place place) const {
  const Sides ways = ways_at(place.road);
  Berths found;
  for (const Side from : kSides) {
    const std::optional<Spot> spot = berth_at(place.road, from);
    if (!spot) continue;
    const bool bends_away = std::popcount(ways) == 2 && place.kerb == opposite(from) &&
                            has(ways, exit_side(from, Turn::Right));
    const bool is_across = place.kerb == exit_side(from, Turn::Left) || bends_away;
    if (!is_across || !spec_of(links_[spot->link].road).median || std::popcount(ways) == 1)
      found.spots[found.count++] = *spot;
  }
  return found;
}

int LaneNetwork::distance_to(Spot spot) const {
  const int length = links_[spot.link].length;
  const int on_link = std::clamp(spot.pos, 0, length);
  const int drawn = true_length(spot.link);
  return kTileLength / 2 + junctions_[start_of(spot.link)].reach() + spot.pos - on_link +
         (drawn == length ? on_link : on_link * drawn / length);
}

int LaneNetwork::region_of(TilePos pos) const {
  if (ways_at(pos) == 0) return kNoId;
  if (regions_.empty()) label_regions();
  return regions_[cell(pos).along == 0 ? cell(pos).owner : end_of(cell(pos).owner)];
}

int LaneNetwork::extent_at(TilePos pos) const {
  const int region = region_of(pos);
  return region == kNoId ? 0 : extents_[region];
}

void LaneNetwork::label_regions() const {
  extents_.assign(junctions_.size(), 0);
  regions_.assign(junctions_.size(), kNoId);
  std::vector<JunctionId> open;
  for (JunctionId first = 0; first < std::ssize(junctions_); ++first) {
    if (regions_[first] != kNoId) continue;
    regions_[first] = first;
    for (open = {first}; !open.empty();) {
      const JunctionId here = open.back();
      open.pop_back();
      for (const Side side : kSides) {
        const LinkId out = link_out(here, side);
        if (out == kNoId) continue;
        extents_[first] += static_cast<int>(tiles_[out].size()) - 1;
        if (std::exchange(regions_[end_of(out)], first) == kNoId) open.push_back(end_of(out));
      }
    }
  }
}

}  // namespace borough::metro
