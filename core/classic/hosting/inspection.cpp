#include "core/classic/hosting/inspection.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/classic/zones.hpp"

namespace borough::classic {
namespace {

constexpr int kSampleTrips = 100;
constexpr int kFewArrivals = 50;

struct Bands {
  std::array<int, 3> from;  // Where the second, third and fourth begin.
  std::array<std::string_view, 4> names;
};

Reading graded(std::string label, int value, const Bands& bands) {
  const auto band = std::ranges::upper_bound(bands.from, value) - bands.from.begin();
  return {std::move(label), fmt::format("{} ({})", bands.names[band], value)};
}

// Only developed land is valued, and never at 0.
Reading land_value_reading(int value) {
  if (value == 0) return {"Land value", "Undeveloped"};
  return graded("Land value", value, {{30, 80, 150}, {"Poor", "Modest", "Good", "Prime"}});
}

std::vector<Reading> block_readings(const Maps& maps, TilePos pos) {
  return {graded("Density", maps.density.at(pos),
                 {{64, 128, 192}, {"Low", "Medium", "High", "Very high"}}),
          land_value_reading(maps.land_value.at(pos)),
          graded("Crime", maps.crime.at(pos), {{64, 128, 192}, {"Low", "Some", "High", "Rife"}}),
          graded("Pollution", maps.pollution.at(pos),
                 {{1, 128, 192}, {"None", "Some", "Heavy", "Choking"}}),
          graded("Growth", maps.growth.at(pos),
                 {{0, 1, 101}, {"Shrinking", "Steady", "Slow", "Fast"}})};
}

// With dice of its own, so that looking changes nothing.
int percent_arriving(const City& city, const Site& site) {
  Random dice;
  int arrivals = 0;
  for (int trip = 0; trip < kSampleTrips; ++trip)
    arrivals += city.land.routes().arrives({dice.bits(), site.access, site.zone}) ? 1 : 0;
  return arrivals * 100 / kSampleTrips;
}

std::string_view local_obstacle(const City& city, TilePos centre, Zone zone, int population) {
  const Maps& maps = city.maps;
  if (zone == Zone::Commercial &&
      population > maps.land_value.at(centre) / kLandValuePerCommercialLevel)
    return "Land value must rise before it can grow. Parks, water and clean air raise it.";
  if (zone != Zone::Residential) return {};
  if (maps.pollution.at(centre) > kMaxPollutionForHomes)
    return "The air is too foul for more homes.";
  if (population == kHousesPerZone && maps.density.at(centre) <= kDensityForApartments)
    return "Its houses give way to apartments only in a denser neighbourhood.";
  return {};
}

std::string_view zone_verdict(const City& city, TilePos centre, Zone zone, int population,
                              int arriving) {
  constexpr ByZone<std::string_view> kCaps{"Homes will not grow until the city has a stadium.",
                                           "Commerce will not grow until the city has an airport.",
                                           "Industry will not grow until the city has a seaport."};
  if (zone == Zone::Commercial && arriving < kFewArrivals)
    return "Most of its trips get nowhere. Link it to homes or industry, without dead ends.";
  const bool at_the_top = traits(city.land.at(centre).id).level == top_level(zone);
  const std::string_view obstacle = local_obstacle(city, centre, zone, population);
  if (!at_the_top && !obstacle.empty()) return obstacle;
  if (zone_score(city, centre, zone) > 0) return at_the_top ? "It is fully grown." : "";
  if (city.demand.capped[zone]) return kCaps[zone];
  if (city.demand.valves[zone] <= 0) return "There is no demand for more of its kind.";
  return zone == Zone::Residential ? "Low land value or pollution puts people off."
                                   : "It is too far from the city centre for the present demand.";
}

void inspect_zone(const City& city, TilePos centre, const Site& site, Inspection& found) {
  const Zone zone = site.zone;
  const int population = site.population;
  const bool homes = zone == Zone::Residential;
  found.readings.push_back(
      {"Level", fmt::format("{} of {}", traits(city.land.at(centre).id).level, top_level(zone))});
  found.readings.push_back({homes ? "Residents" : "Jobs",
                            std::to_string(population * kPeoplePerUnit / (homes ? 8 : 1))});
  if (site.access == Routes::kNowhere) {
    found.verdict = "It needs a road or railway along one of its sides.";
    return;
  }
  const int arriving = city.agents ? 100 : percent_arriving(city, site);
  if (!city.agents) found.readings.push_back({"Trips that arrive", fmt::format("{}%", arriving)});
  found.verdict = zone_verdict(city, centre, zone, population, arriving);
}

void inspect_building(const City& city, TilePos centre, Inspection& found) {
  const Site site = *site_at(city.land, centre);
  found.readings.push_back({"Power", site.powered ? "Yes" : "No"});
  if (site.kind == Site::Kind::Zone) {
    inspect_zone(city, centre, site, found);
  } else if ((site.building == Building::PoliceStation || site.building == Building::FireStation) &&
             site.access == Routes::kNowhere) {
    found.verdict = "Without a road beside it, it works at half strength.";
  }
  if (!site.powered) {
    found.verdict =
        city.census.plants() == 0
            ? "It has no power. Build a plant."
            : "It has no power. Join it to a plant, or build another if they are spent.";
  }
  // With agents, their rules have the last word.
  if (site.kind == Site::Kind::Zone && found.verdict.empty() && !city.agents)
    found.readings.push_back({"Outlook", "Will grow in time"});
}

}  // namespace

std::optional<TilePos> centre_for(const Land& land, TilePos pos) {
  const TileTraits& tile = traits(land.at(pos).id);
  std::optional<TilePos> centre;
  if (tile.kind == TileKind::House) {
    footprint(pos, 3).for_each([&](TilePos other) {
      if (land.near(other).id == tiles::kEmptyResidential) centre = other;
    });
  } else if (tile.kind == TileKind::Building) {
    centre = pos - tile.from_centre();
  }
  return centre && land.near(*centre).has(kCentre) ? centre : std::nullopt;
}

Inspection inspect(const City& city, TilePos pos) {
  const TileId id = city.land.at(pos).id;
  Inspection found{std::string(name_of(id))};
  const std::optional<TilePos> centre = centre_for(city.land, pos);
  if (centre) {
    inspect_building(city, *centre, found);
  } else if (traits(id).kind == TileKind::Building) {
    found.verdict = "This is a ruin. Bulldoze it to build again.";
  } else if (traits(id).road != 0) {
    found.readings.push_back(graded("Traffic", city.maps.traffic.at(pos),
                                    {{1, 64, 192}, {"None", "Little", "Light", "Heavy"}}));
  }
  std::ranges::move(block_readings(city.maps, centre.value_or(pos)),
                    std::back_inserter(found.readings));
  return found;
}

}  // namespace borough::classic
