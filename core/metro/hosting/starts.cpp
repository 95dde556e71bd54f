#include "core/metro/hosting/starts.hpp"

#include <array>

#include "core/classic/hosting/description.hpp"
#include "core/maps/maps.hpp"
#include "core/world/catalogue.hpp"

namespace borough::metro {
namespace {

// The demo's homes are across the river from its docks, and streets alone would not carry them.
constexpr std::array<TileRect, 8> kDemoMainRoads{{{{33, 36}, {87, 36}},
                                                  {{57, 50}, {90, 50}},
                                                  {{77, 43}, {117, 43}},
                                                  {{87, 57}, {117, 57}},
                                                  {{57, 29}, {57, 67}},
                                                  {{87, 32}, {87, 50}},
                                                  {{90, 50}, {90, 57}},
                                                  {{33, 53}, {57, 53}}}};

}  // namespace

std::span<const RegionStart> region_starts() {
  static const std::array<RegionStart, 3> starts{{
      {{"elmfield", "Elmfield",
        "Homes, and hardly any work. It needs a neighbour with jobs to the east or the south."},
       elmfield_map,
       {{{77, 58}, {119, 58}}, {{77, 72}, {119, 72}}, {{84, 51}, {84, 99}}, {{98, 51}, {98, 99}}}},
      {{"kingsferry", "Kingsferry",
        "Shops and offices, short of staff. It needs a neighbour with homes to the west."},
       kingsferry_map,
       {{{0, 58}, {40, 58}}, {{0, 72}, {33, 72}}, {{12, 51}, {12, 79}}, {{26, 51}, {26, 79}}},
       Side::East},
      {{"forgewick", "Forgewick",
        "Factories and a port, short of hands. It needs a neighbour with homes to the north."},
       forgewick_map,
       {{{84, 0}, {84, 24}}, {{98, 0}, {98, 24}}},
       Side::South},
  }};
  return starts;
}

std::expected<CityOptions, std::string> with_region_map(CityOptions options) {
  for (const RegionStart& start : region_starts()) {
    if (options.start != start.spec.name) continue;
    if (options.file) return std::unexpected(options.start + " has its own map, and takes no file");
    options.file = write_cty(start.map()).value();
    options.start.clear();
  }
  return options;
}

void widen_main_roads(std::string_view start, const TileMap& map, StreetLayer& streets) {
  std::span<const TileRect> roads;
  if (start == classic::kDemoStart) roads = kDemoMainRoads;
  for (const RegionStart& town : region_starts())
    if (town.spec.name == start) roads = town.wide_streets;
  for (const TileRect& road : roads)
    road.for_each([&](TilePos pos) {
      if (traits(map.at(pos).id).road != 0)
        streets[{pos.x, pos.y}] = Street{.road = RoadClass::Wide}.byte();
    });
}

}  // namespace borough::metro
