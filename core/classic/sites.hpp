#pragma once

#include <cstdint>
#include <optional>

#include "core/classic/routes.hpp"
#include "core/world/catalogue.hpp"

namespace borough::classic {

class Land;

// Flood, radiation or fire.
constexpr bool is_hazard(TileId id) {
  return TileRange{tiles::kFlood.first, tiles::kFire.last}.contains(id);
}

constexpr bool is_road_or_rail(TileId id) {
  return tiles::kRoads.contains(id) || tiles::kRails.contains(id);
}

constexpr bool is_bridge(Tile tile) { return tiles::kRoads.contains(tile.id) && !tile.has(kBurns); }

// A tile on which the scan does more than count a road or rail (C6), with all that an ordinary
// visit needs, so that it reads no tile.
struct Site {
  enum class Kind : std::uint8_t { Zone, Building, Hazard, Debris, Drawbridge, StrayCentre };

  std::uint16_t row = 0;
  Kind kind{};
  Zone zone{};
  Building building = Building::None;
  std::uint8_t population = 0;  // C20.
  bool powered = false;         // By the latest walk.
  bool is_empty_lot = false;    // A residential zone of single houses, or of none.
  // Its powered flag and its chimney are up to date, and it has a road if it needs one.
  bool is_settled = false;
  Routes::Place access = Routes::kNowhere;
  bool operator==(const Site&) const = default;
};

std::optional<Site> site_at(const Land& land, TilePos pos);

// False only for tiles that are never sites, wherever they lie.
constexpr bool may_be_site(Tile tile) {
  return tile.has(kCentre) || is_hazard(tile.id) || tiles::kSettledDebris.contains(tile.id) ||
         is_bridge(tile);
}

// Where sites may have changed along with a tile.
TileRect reach_of_change(TilePos pos, TileId before, TileId after);

// What C25 would write, if anything.
struct ChimneyChange {
  TilePos pos;
  TileId id;
};
std::optional<ChimneyChange> chimney_change(const Land& land, TilePos centre, const Site& site);

}  // namespace borough::classic
