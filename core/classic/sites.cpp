#include "core/classic/sites.hpp"

#include <algorithm>

#include "core/classic/land.hpp"
#include "core/classic/roads.hpp"

namespace borough::classic {
namespace {

// The scan goes by number, so a centre flag on any tile makes some kind of building of it.
std::optional<Zone> zone_of(TileId centre) {
  if (centre < tiles::kHospital) return Zone::Residential;
  if (tiles::range(423, 611).contains(centre)) return Zone::Commercial;
  if (tiles::range(612, 693).contains(centre)) return Zone::Industrial;
  return std::nullopt;
}

std::uint8_t houses_around(const Land& land, TilePos centre) {
  std::uint8_t houses = 0;
  footprint(centre, 3).for_each(
      [&](TilePos lot) { houses += tiles::kHouses.contains(land.near(lot).id) ? 1 : 0; });
  return houses;
}

Site centre_site(const Land& land, TilePos pos) {
  const Tile tile = land.at(pos);
  const TileTraits& building = traits(tile.id);
  Site site{.row = static_cast<std::uint16_t>(pos.y),
            .kind = Site::Kind::Building,
            .powered = land.with_power(pos, tile).has(kPowered),
            .access = land.routes().access_of(pos)};
  site.is_settled = site.powered == tile.has(kPowered);
  const std::optional<Zone> zone = zone_of(tile.id);
  if (!zone) {
    if (building.centre == tile.id) site.building = building.building;
    return site;
  }
  site.kind = Site::Kind::Zone;
  site.zone = *zone;
  site.is_empty_lot = zone == Zone::Residential && building.level == 0;
  site.population = site.is_empty_lot ? houses_around(land, pos) : building.population;
  const bool stranded = site.population > 0 && site.access == Routes::kNowhere;
  if (stranded || chimney_change(land, pos, site)) site.is_settled = false;
  return site;
}

}  // namespace

std::optional<Site> site_at(const Land& land, TilePos pos) {
  const Tile tile = land.at(pos);
  const auto plain = [pos](Site::Kind kind) {
    return Site{static_cast<std::uint16_t>(pos.y), kind};
  };
  if (tile.id > tiles::kRoads.last && tile.has(kCentre)) return centre_site(land, pos);
  if (is_hazard(tile.id)) return plain(Site::Kind::Hazard);
  if (tiles::kSettledDebris.contains(tile.id)) return plain(Site::Kind::Debris);
  if (is_drawbridge(land.map(), pos)) return plain(Site::Kind::Drawbridge);
  if (tile.has(kCentre)) return plain(Site::Kind::StrayCentre);
  return std::nullopt;
}

TileRect reach_of_change(TilePos pos, TileId before, TileId after) {
  const auto within = [pos](int reach) {
    return TileRect{pos - Offset{reach, reach}, pos + Offset{reach, reach}};
  };
  if (traits(before).drivable != traits(after).drivable) return within(2);
  if (before == tiles::kChannel || after == tiles::kChannel ||
      tiles::kHouses.contains(before) != tiles::kHouses.contains(after))
    return within(1);
  // Every chimney is in the row north of its factory's centre.
  if (std::max(before, after) > tiles::kEmptyIndustrial)
    return {pos + Offset{-1, 1}, pos + Offset{1, 1}};
  return within(0);
}

std::optional<ChimneyChange> chimney_change(const Land& land, TilePos centre, const Site& site) {
  if (site.zone != Zone::Industrial) return std::nullopt;
  // By value class, then level. Dirt stands for none.
  constexpr std::array<std::array<std::uint16_t, 5>, 2> kChimneys{
      {{0, 621, 0, 641, 649}, {0, 0, 0, 676, 686}}};
  const TileTraits& building = traits(land.at(centre).id);
  const TileId chimney{kChimneys[building.value_class][building.level]};
  if (chimney == tiles::kDirt) return std::nullopt;
  const TilePos pos = centre + traits(chimney).from_centre();
  const TileId present = land.near(pos).id;
  if (site.powered && present == chimney) return ChimneyChange{pos, first_frame_of(chimney)};
  if (!site.powered && present > chimney) return ChimneyChange{pos, chimney};
  return std::nullopt;
}

}  // namespace borough::classic
