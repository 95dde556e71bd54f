#include "core/metro/hosting/starts.hpp"

#include <array>

#include "core/maps/maps.hpp"

namespace borough::metro {

std::span<const RegionStart> region_starts() {
  static const std::array<RegionStart, 3> starts{{
      {{"elmfield", "Elmfield",
        "Homes, and hardly any work. It needs a neighbour with jobs to the east or the south."},
       elmfield_map},
      {{"kingsferry", "Kingsferry",
        "Shops and offices, short of staff. It needs a neighbour with homes to the west."},
       kingsferry_map,
       Side::East},
      {{"forgewick", "Forgewick",
        "Factories and a port, short of hands. It needs a neighbour with homes to the north."},
       forgewick_map,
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

}  // namespace borough::metro
