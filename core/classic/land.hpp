#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/classic/routes.hpp"
#include "core/classic/sites.hpp"
#include "core/classic/tile_set.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/tile_map.hpp"

namespace borough::classic {

// The tiles of a city and which of them are lit, with indexes that let a step visit what is there
// rather than every tile. The indexes follow from the tiles, and every write keeps them true.
class Land {
 public:
  // For work on the roads that has been put off, and has to be done before they change.
  class Watcher {
   public:
    virtual void before_roads_or_routes_change() = 0;

   protected:
    ~Watcher() = default;
  };

  Land() = default;
  Land(TileMap map, TileSet lit);
  bool operator==(const Land& other) const;

  const TileMap& map() const { return map_; }
  Size size() const { return map_.size(); }
  bool contains(TilePos pos) const { return map_.contains(pos); }
  Tile at(TilePos pos) const { return map_.at(pos); }
  // Off the map is dirt.
  Tile near(TilePos pos) const { return map_.at_or_dirt(pos); }

  // Skips what is off the map. The powered flag is taken from the latest walk.
  void set(TilePos pos, Tile tile) {
    if (!contains(pos)) return;
    tile = with_power(pos, tile);
    if (tile != at(pos)) replace(pos, tile);
  }
  void watch(Watcher* watcher) { watcher_ = watcher; }
  // From now on, notes each tile whose road or rail comes, goes or changes shape.
  void log_changes_of_ways() { changed_ways_.emplace(); }
  std::vector<TilePos> take_changes_of_ways() { return std::exchange(*changed_ways_, {}); }

  // Centres keep their flags until the scan reaches them (C32).
  void light(const TileSet& lit);
  const TileSet& lit() const { return lit_; }
  Tile with_power(TilePos pos, Tile tile) const {
    const bool is_plant = tile.id == tiles::kCoalPlant || tile.id == tiles::kNuclearPlant;
    const bool carries_power = (tile.flags & (kConducts | kCentre)) != 0;
    return tile.with(kPowered, carries_power && (is_plant || lit_.contains(pos)));
  }
  void refresh_power(TilePos pos) { set(pos, at(pos)); }

  // Moves on the few animations that a rule can see (C5).
  void animate() {
    if (!animating_.empty()) advance_animations();
  }

  // One column, for a caller that changes nothing but the traffic that roads show.
  struct Column {
    TileId* ids;
    TileFlags* flags;
  };
  Column column_for_traffic(int x) {
    ++column_editions_[x];
    const int top = map_.index_of({x, 0});
    return {&map_.ids()[top], &map_.flags()[top]};
  }

  // From the north. Any write may move them.
  std::span<const Site> sites(int x) const { return sites_[x]; }
  std::span<const Site> sites_from(TilePos first) const;
  // Each changes with every write that a player could see in its column, or that moves a site
  // there.
  std::span<const std::uint32_t> column_editions() const { return column_editions_; }
  const TileSet& roads_and_rails() const { return roads_and_rails_; }
  // From the first in a column up to but excluding the row after the last.
  std::pair<int, int> road_and_rail_rows(int x) const { return road_and_rail_rows_[x]; }
  const TileSet& conductors() const { return conductors_; }
  const Routes& routes() const { return routes_; }

 private:
  void replace(TilePos pos, Tile tile);
  void index(TilePos pos, Tile before);
  void index_site(TilePos pos);
  void advance_animations();

  TileMap map_;
  TileSet lit_;
  TileSet roads_and_rails_, conductors_;
  std::vector<std::pair<std::int16_t, std::int16_t>> road_and_rail_rows_;
  std::vector<TilePos> animating_;  // In scan order.
  Routes routes_;
  std::vector<std::vector<Site>> sites_;
  std::vector<std::uint32_t> column_editions_;
  Watcher* watcher_ = nullptr;
  std::optional<std::vector<TilePos>> changed_ways_;
};

}  // namespace borough::classic
