#include "core/classic/land.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace borough::classic {

namespace {

bool is_way(TileId id) { return (traits(id).road | traits(id).rail) != 0; }

bool is_animating(Tile tile) {
  return tile.has(kAnimated) && traits(tile.id).next_frame != tile.id;
}

}  // namespace

Land::Land(TileMap map, TileSet lit)
    : map_(std::move(map)),
      lit_(std::move(lit)),
      roads_and_rails_(size()),
      conductors_(size()),

      road_and_rail_rows_(size().width),
      routes_(map_),
      sites_(size().width),
      column_editions_(size().width) {
  whole(size()).for_each([this](TilePos pos) { index(pos, Tile{}); });
  for (std::vector<Site>& column : sites_) column.shrink_to_fit();
}

bool Land::operator==(const Land& other) const {
  const auto contents = [](const Land& land) {
    return std::tie(land.map_, land.lit_, land.roads_and_rails_, land.conductors_, land.animating_,
                    land.road_and_rail_rows_, land.routes_, land.sites_);
  };
  return contents(*this) == contents(other);
}

std::span<const Site> Land::sites_from(TilePos first) const {
  const std::span<const Site> column = sites(first.x);
  return {std::ranges::lower_bound(column, first.y, {}, &Site::row), column.end()};
}

void Land::light(const TileSet& lit) {
  lit_.for_each_difference(lit, [&](TilePos pos) {
    lit_.set(pos, lit.contains(pos));
    if (at(pos).has(kCentre)) {
      index_site(pos);
    } else {
      map_.set(pos, with_power(pos, at(pos)));
    }
  });
}

void Land::replace(TilePos pos, Tile tile) {
  const Tile before = at(pos);
  const bool reroutes = Routes::differ(before.id, tile.id);
  if (watcher_ && (reroutes || is_road_or_rail(before.id) || is_road_or_rail(tile.id)))
    watcher_->before_roads_or_routes_change();
  if (changed_ways_ && (is_way(before.id) || is_way(tile.id))) changed_ways_->push_back(pos);
  ++column_editions_[pos.x];
  map_.set(pos, tile);
  if (reroutes) routes_.mend(map_, pos);
  index(pos, before);
  reach_of_change(pos, before.id, tile.id).clipped_to(size()).for_each([&](TilePos other) {
    if (other != pos && (at(other).has(kCentre) || is_bridge(at(other)))) index_site(other);
  });
}

void Land::index(TilePos pos, Tile before) {
  const Tile tile = at(pos);
  if (roads_and_rails_.contains(pos) != is_road_or_rail(tile.id)) {
    roads_and_rails_.set(pos, is_road_or_rail(tile.id));
    road_and_rail_rows_[pos.x] = roads_and_rails_.rows_spanned(pos.x);
  }
  conductors_.set(pos, tile.has(kConducts));
  if (is_animating(tile) != is_animating(before)) {
    const auto place = std::ranges::lower_bound(animating_, pos);
    is_animating(tile) ? animating_.insert(place, pos) : animating_.erase(place);
  }
  if (may_be_site(before) || may_be_site(tile)) index_site(pos);
}

void Land::index_site(TilePos pos) {
  ++column_editions_[pos.x];
  std::vector<Site>& column = sites_[pos.x];
  const auto place = column.end() - std::ssize(sites_from(pos));
  const bool listed = place != column.end() && place->row == pos.y;
  if (const std::optional<Site> site = site_at(*this, pos); !site) {
    if (listed) column.erase(place);
  } else if (listed) {
    *place = *site;
  } else {
    column.insert(place, *site);
  }
}

void Land::advance_animations() {
  // Backward, since a tile leaves the list on reaching its last frame.
  for (std::size_t i = animating_.size(); i-- > 0;) {
    const TilePos pos = animating_[i];
    const Tile tile = at(pos);
    const Tile next{traits(tile.id).next_frame, tile.flags};
    // Flames, which are most of this work, are alike to every index.
    if (tiles::kFire.contains(tile.id)) {
      map_.set(pos, next);
    } else {
      replace(pos, next);
    }
  }
}

}  // namespace borough::classic
