#include "core/world/catalogue.hpp"

namespace borough {
namespace {

std::string_view building_name(const TileTraits& tile) {
  const bool empty = tile.level == 0;
  switch (tile.building) {
    case Building::None: break;
    case Building::Residential: return empty ? "Residential zone" : "Apartments";
    case Building::Commercial: return empty ? "Commercial zone" : "Shops and offices";
    case Building::Industrial: return empty ? "Industrial zone" : "Factory";
    case Building::Hospital: return "Hospital";
    case Building::Church: return "Church";
    case Building::Seaport: return "Seaport";
    case Building::Airport: return "Airport";
    case Building::CoalPlant: return "Coal plant";
    case Building::FireStation: return "Fire station";
    case Building::PoliceStation: return "Police station";
    case Building::Stadium:
    case Building::FullStadium: return "Stadium";
    case Building::NuclearPlant: return "Nuclear plant";
  }
  return "Building";
}

std::string_view town_building_name(const TileTraits& tile) {
  const bool empty = tile.level == 0;
  if (tile.building == Building::Residential) return empty ? "Lot for a home" : "Home";
  if (tile.building == Building::Commercial) return empty ? "Lot for a shop" : "Shop";
  if (tile.building == Building::Industrial) return empty ? "Lot for a workshop" : "Workshop";
  return "Power plant";
}

}  // namespace

std::string_view name_of(TileId id) {
  const TileTraits& tile = traits(id);
  switch (tile.kind) {
    case TileKind::Unused: break;
    case TileKind::Dirt: return "Open land";
    case TileKind::Water: return id == tiles::kChannel ? "Shipping channel" : "Water";
    case TileKind::Shore: return "Shore";
    case TileKind::Forest: return "Forest";
    case TileKind::Park: return "Park";
    case TileKind::Fountain: return "Fountain";
    case TileKind::Rubble: return "Rubble";
    case TileKind::Debris: return "Debris";
    case TileKind::Flood: return "Flood";
    case TileKind::Radiation: return "Radiation";
    case TileKind::Fire: return "Fire";
    case TileKind::Road: return tile.over_water ? "Bridge" : "Road";
    case TileKind::OpenSpan:
    case TileKind::RaisedLeaf: return "Open drawbridge";
    case TileKind::Wire: return "Power line";
    case TileKind::Rail: return tile.road != 0 ? "Level crossing" : "Railway";
    case TileKind::Mast: return "Network mast";
    case TileKind::House: return "House";
    case TileKind::Building: return tile.side == 1 ? town_building_name(tile) : building_name(tile);
  }
  return "Unknown tile";
}

}  // namespace borough
