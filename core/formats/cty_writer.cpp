#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "core/formats/city_file.hpp"
#include "core/formats/cty_layout.hpp"
#include "core/formats/stored_city.hpp"

namespace borough {
namespace {

using formats::Setting;

std::uint16_t saturated_word(std::int32_t value) {
  using Limits = std::numeric_limits<std::int16_t>;
  return static_cast<std::uint16_t>(std::clamp<std::int32_t>(value, Limits::min(), Limits::max()));
}

std::array<std::uint16_t, formats::kSettingCount> settings_of(const CityFile& city) {
  std::array<std::uint16_t, formats::kSettingCount> words{};
  const auto put = [&](Setting which, int value) {
    words[std::to_underlying(which)] = saturated_word(value);
  };
  const auto put_long = [&](Setting which, std::int64_t value) {
    words[std::to_underlying(which)] = static_cast<std::uint16_t>(value >> 16);
    words[std::to_underlying(which) + 1] = static_cast<std::uint16_t>(value);
  };
  using enum Setting;
  put(OutsideMarket, 6);
  put(ResidentialPopulation, city.populations[0]);
  put(CommercialPopulation, city.populations[1]);
  put(IndustrialPopulation, city.populations[2]);
  put(ResidentialValve, city.valves[0]);
  put(CommercialValve, city.valves[1]);
  put(IndustrialValve, city.valves[2]);
  put_long(Clock, city.clock);
  put(CrimeTrend, city.crime_trend);
  put(PollutionTrend, city.pollution_trend);
  put(AverageLandValue, city.average_land_value);
  put(AverageCrime, city.average_crime);
  put(AveragePollution, city.average_pollution);
  put(Level, city.level);
  put(CityClass, city.city_class);
  put(Score, std::clamp(city.score, 1, 999));  // Readers take any other score for junk.
  put_long(Funds, city.funds);
  put(AutoBulldoze, city.auto_bulldoze ? 1 : 0);
  for (const Setting option : {AutoBudget, GoToEvents, Sound}) put(option, 1);
  put(Tax, city.tax);
  put(Speed, std::min(city.speed, 3));
  put_long(PoliceShare, city.shares.police);
  put_long(FireShare, city.shares.fire);
  put_long(RoadShare, city.shares.road);
  return words;
}

std::optional<std::string> why_it_does_not_fit(const CityFile& city) {
  const Size size = city.map.size();
  if (std::ranges::count(formats::kCtySizes, size) == 0)
    return fmt::format(
        "a .cty file holds a map of 120 x 100, 240 x 200 or 360 x 300 tiles, and this one is {} x "
        "{}",
        size.width, size.height);
  if (!std::in_range<std::int32_t>(city.funds))
    return fmt::format("a .cty file holds funds of up to {}, and this city has {}",
                       format_money(std::numeric_limits<std::int32_t>::max()),
                       format_money(city.funds));
  if (!std::in_range<std::int32_t>(city.clock))
    return "the city's date is later than a .cty file can hold";
  if (number_of(std::ranges::max(city.map.ids())) >= 1 << formats::kCellNumberBits)
    return "the map has tiles that a .cty file has no number for";
  return std::nullopt;
}

}  // namespace

std::expected<std::string, std::string> write_cty(const CityFile& city) {
  if (auto cause = why_it_does_not_fit(city)) return std::unexpected(std::move(*cause));

  std::string bytes;
  const auto append = [&bytes](unsigned word) {
    bytes += static_cast<char>(word >> 8U);
    bytes += static_cast<char>(word);
  };
  for (const CityFile::History& history : city.histories) {
    for (const std::int32_t entry : history.monthly) append(saturated_word(entry));
    for (const std::int32_t entry : history.yearly) append(saturated_word(entry));
  }
  for (const std::uint16_t word : settings_of(city)) append(word);
  whole(city.map.size()).for_each([&](TilePos pos) {
    const Tile tile = city.map.at(pos);
    append(number_of(tile.id) | (tile.flags << formats::kCellNumberBits));
  });
  return bytes;
}

}  // namespace borough
