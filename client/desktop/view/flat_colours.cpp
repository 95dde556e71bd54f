#include "client/desktop/view/flat_colours.hpp"

#include <array>

#include "client/desktop/art/palette.hpp"
#include "client/desktop/view/land.hpp"
#include "core/world/catalogue.hpp"

namespace borough::view {

Rgb map_colour(TileId id) {
  const TileTraits& tile = traits(id);
  switch (tile.kind) {
    case TileKind::Dirt: return kGrass;
    case TileKind::Water:
    case TileKind::OpenSpan: return kOpenWater;
    case TileKind::Shore: return 0x56b4d8;
    case TileKind::Flood: return 0x7fa3a0;
    case TileKind::Forest: return 0x4f8f46;
    case TileKind::Park:
    case TileKind::Fountain: return 0x6cb558;
    case TileKind::Unused:
    case TileKind::Rubble:
    case TileKind::Debris: return 0x94826e;
    case TileKind::Radiation: return 0xd8f020;
    case TileKind::Fire: return 0xff4a1c;
    case TileKind::Road:
    case TileKind::RaisedLeaf: return art::kAsphalt;
    case TileKind::Rail: return 0x7a6252;
    case TileKind::Wire:
    case TileKind::Mast: return tile.over_water ? 0x5aa0c8 : 0xa9b878;
    case TileKind::House: return art::lighter(art::colour_of(Building::Residential), 0.25F);
    case TileKind::Building: break;
  }
  const Rgb colour = art::colour_of(tile.building);
  if (tile.building > Building::Industrial) return colour;
  return tile.level == 0 ? art::lighter(colour, 0.5F)
                         : art::darker(colour, static_cast<float>(tile.level - 1) * 0.07F);
}

Rgb distant_colour(TileId id) {
  static const auto colours = [] {
    std::array<Rgb, tiles::kCount> table{};
    for (int number = 0; number < tiles::kCount; ++number) {
      const TileId each = tiles::kDirt + number;
      const bool built = traits(each).kind == TileKind::Building;
      table[number] = art::mix(map_colour(each), 0xa39c94, built ? 0.8F : 0);
    }
    return table;
  }();
  return colours[number_of(id)];
}

}  // namespace borough::view
