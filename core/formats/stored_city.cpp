#include "core/formats/stored_city.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "core/world/catalogue.hpp"

namespace borough::formats {
namespace {

constexpr int kShortestMapSide = 32;

class Repairs {
 public:
  int held(std::string_view what, std::int64_t value, int low, int high) {
    return noted(what, value, std::clamp<std::int64_t>(value, low, high));
  }
  int or_else(std::string_view what, std::int64_t value, int low, int high, int fallback) {
    return noted(what, value, value >= low && value <= high ? value : fallback);
  }
  void add(std::string note) { notes_.push_back(std::move(note)); }
  std::vector<std::string> take() { return std::move(notes_); }

 private:
  int noted(std::string_view what, std::int64_t was, std::int64_t now) {
    if (was != now) add(fmt::format("the {} was {}; it is now {}", what, was, now));
    return static_cast<int>(now);
  }

  std::vector<std::string> notes_;
};

// Stray memory often reads as next to no funding for every service, which nobody would choose.
CityFile::Shares repaired_shares(const StoredCity& stored, Repairs& repairs) {
  const auto [least, most] =
      std::minmax({stored.road_share, stored.fire_share, stored.police_share});
  if (least >= 0 && most <= CityFile::kFullShare && most >= share_of_percent(1)) {
    return {.road = static_cast<std::int32_t>(stored.road_share),
            .fire = static_cast<std::int32_t>(stored.fire_share),
            .police = static_cast<std::int32_t>(stored.police_share)};
  }
  repairs.add("the funding of roads, fire and police made no sense; each is now 100%");
  return {};
}

void repair_population_histories(CityFile& city, Repairs& repairs) {
  int negative = 0;
  for (std::size_t zone = 0; zone < kZones.size(); ++zone) {
    for (auto* entries : {&city.histories[zone].monthly, &city.histories[zone].yearly}) {
      for (std::int32_t& entry : *entries) {
        negative += entry < 0 ? 1 : 0;
        entry = std::max(entry, 0);
      }
    }
  }
  if (negative > 0)
    repairs.add(fmt::format(
        "the population history was negative in {} of its entries; those are now 0", negative));
}

void note_unknown_buildings(const TileMap& map, Repairs& repairs) {
  int unknown = 0;
  whole(map.size()).for_each([&](TilePos pos) {
    const Tile tile = map.at(pos);
    if (tile.has(kCentre) && !fresh(tile.id).has(kCentre)) ++unknown;
  });
  if (unknown > 0)
    repairs.add(
        fmt::format("Borough does not know {} of the buildings; their tiles are kept, but may look "
                    "and act like something else",
                    unknown));
}

// For figures that are worked out afresh, so that junk in them is no news.
int not_negative(std::int64_t value) {
  return static_cast<int>(std::clamp<std::int64_t>(value, 0, std::numeric_limits<int>::max()));
}

}  // namespace

TileMap map_of_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < kShortestMapSide || std::max(width, height) > kMaxMapSide)
    throw Unreadable(fmt::format("the map is {} x {} tiles, and each side must be {} to {}", width,
                                 height, kShortestMapSide, kMaxMapSide));
  return TileMap({static_cast<int>(width), static_cast<int>(height)});
}

ImportedCity repaired(StoredCity stored) {
  Repairs repairs;
  CityFile city{.map = std::move(stored.map), .histories = stored.histories};
  city.funds = stored.funds;
  city.auto_bulldoze = stored.auto_bulldoze;
  city.clock =
      repairs.or_else("clock", stored.clock, 0, std::numeric_limits<std::int32_t>::max(), 0);
  // The date is harmless, and an export must give it back.
  if (const std::int64_t year = 1900 + city.clock / 48; year > 9999)
    repairs.add(fmt::format("the year is {}, which looks like junk; it is kept", year));
  city.tax = repairs.or_else("tax rate", stored.tax, 0, 20, 7);
  city.speed = repairs.or_else("speed", stored.speed, 0, 3, 3);
  city.level = repairs.or_else("difficulty level", stored.level, 0, 2, 0);
  city.city_class = repairs.or_else("city class", stored.city_class, 0, 5, 0);
  city.score = repairs.or_else("score", stored.score, 1, 999, 500);
  city.valves = {repairs.held("residential demand", stored.valves[0], -2000, 2000),
                 repairs.held("commercial demand", stored.valves[1], -1500, 1500),
                 repairs.held("industrial demand", stored.valves[2], -1500, 1500)};
  city.crime_trend = repairs.held("crime trend", stored.crime_trend, 0, 255);
  city.pollution_trend = repairs.held("pollution trend", stored.pollution_trend, 0, 255);
  city.shares = repaired_shares(stored, repairs);
  repair_population_histories(city, repairs);
  note_unknown_buildings(city.map, repairs);

  std::ranges::transform(stored.populations, city.populations.begin(), not_negative);
  city.average_land_value = not_negative(stored.average_land_value);
  city.average_crime = not_negative(stored.average_crime);
  city.average_pollution = not_negative(stored.average_pollution);
  return {.city = std::move(city), .repairs = repairs.take()};
}

}  // namespace borough::formats
