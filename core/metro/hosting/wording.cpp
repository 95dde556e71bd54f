#include "core/metro/hosting/wording.hpp"

#include <array>
#include <string_view>

#include <fmt/format.h>

namespace borough::metro {

std::string as_time_of_day(Tick tick) {
  return fmt::format("{:02}:{:02}", minute_of_day(tick) / 60, minute_of_day(tick) % 60);
}

std::string as_distance(int tiles) {
  return fmt::format("{} m", fmt::group_digits(tiles * kTileLength / 100));
}

std::string name_of_road(const City& city, TilePos pos) {
  constexpr std::array<std::string_view, 5> kControls{"", "All-way stop", "Traffic lights",
                                                      "Side-street stop", "Level crossing"};
  const LaneNetwork& network = city.roads.network;
  if (const TileId id = city.base.land.at(pos).id; traits(id).road == 0)
    return std::string(name_of(id));
  if (const JunctionId id = network.junction_at(pos);
      id != kNoId && network.junction(id).shape.control != Control::None)
    return std::string(kControls[static_cast<std::size_t>(network.junction(id).shape.control)]);
  const Street street = street_at(city.streets, pos);
  if (street.halt == BusHalt::None) return std::string(spec_of(street.road).label);
  return street.halt == BusHalt::Stop ? "Bus stop" : "Bus depot";
}

std::string name_of_building(const City& city, TilePos centre) {
  const TileId id = city.base.land.at(centre).id;
  return std::string(id == tiles::kEmptyResidential ? "Houses" : name_of(id));
}

}  // namespace borough::metro
