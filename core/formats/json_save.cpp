#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <fmt/format.h>

#include "core/formats/stored_city.hpp"

namespace borough::formats {
namespace {

namespace json = boost::json;

[[noreturn]] void refuse_json(std::string_view cause) {
  throw Unreadable(fmt::format("the micropolisJS JSON save is damaged: {}", cause));
}

// JavaScript has one kind of number, so a fraction can turn up in any field.
std::int64_t rounded(const json::value& value, std::string_view name, double scale = 1) {
  if (!value.is_number() ||
      std::abs(value.to_number<double>()) * scale > static_cast<double>(kLargestStoredNumber))
    refuse_json(fmt::format("\"{}\" is not a number of a usable size", name));
  return std::llround(value.to_number<double>() * scale);
}

std::int64_t field_of(const json::object& save, std::string_view name,
                      std::optional<std::int64_t> if_absent = std::nullopt) {
  if (const json::value* value = save.if_contains(name)) return rounded(*value, name);
  if (!if_absent) refuse_json(fmt::format("\"{}\" is missing", name));
  return *if_absent;
}

std::int64_t share_field_of(const json::object& save, std::string_view name) {
  const json::value* value = save.if_contains(name);
  if (value == nullptr) return CityFile::kFullShare;
  // JavaScript saves the 0 / 0 of a service with no costs as null. Out of range, it is repaired.
  return value->is_null() ? -1 : rounded(*value, name, CityFile::kFullShare);
}

std::int64_t class_field_of(const json::object& save) {
  constexpr std::array<std::string_view, 6> kClasses{"VILLAGE", "TOWN",       "CITY",
                                                     "CAPITAL", "METROPOLIS", "MEGALOPOLIS"};
  const json::value* value = save.if_contains("cityClass");
  if (!value || !value->is_string()) return field_of(save, "cityClass", 0);
  return std::ranges::find(kClasses, std::string_view(value->get_string())) - kClasses.begin();
}

void read_list(const json::object& save, const std::string& name, std::span<std::int32_t> entries) {
  const json::value* value = save.if_contains(name);
  if (!value) return;
  if (!value->is_array()) refuse_json(fmt::format("\"{}\" is not a list", name));
  const json::array& list = value->get_array();
  for (std::size_t index = 0; index < std::min(list.size(), entries.size()); ++index) {
    const std::int64_t entry = rounded(list[index], name);
    if (!std::in_range<std::int32_t>(entry))
      refuse_json(fmt::format("an entry of \"{}\" is too large", name));
    entries[index] = static_cast<std::int32_t>(entry);
  }
}

TileMap map_in_list(const json::object& save) {
  const std::int64_t width = field_of(save, "width");
  TileMap map = map_of_size(width, field_of(save, "height"));
  const json::array* cells = save.at("map").if_array();
  if (cells == nullptr || std::ssize(*cells) != map.size().area())
    refuse_json(fmt::format("\"map\" is not a list of {} x {} tiles", width, map.size().height));
  whole(map.size()).for_each([&](TilePos pos) {
    const json::value& entry = (*cells)[pos.y * width + pos.x];
    const std::int64_t cell =
        entry.is_object() ? field_of(entry.get_object(), "value") : rounded(entry, "map");
    if (!std::in_range<std::uint16_t>(cell))
      refuse_json(fmt::format("the tile at {}, {} is {}, which is no cell", pos.x, pos.y, cell));
    map.set(pos, tile_of_cell(static_cast<std::uint16_t>(cell)));
  });
  return map;
}

}  // namespace

StoredCity read_json_save(std::string_view text) {
  json::monotonic_resource memory;
  json::error_code error;
  const json::value document = json::parse(text, error, &memory);
  if (error)
    throw Unreadable(fmt::format("the file starts as JSON, but is truncated or malformed ({})",
                                 error.message()));
  const json::object& save = document.as_object();
  if (!save.contains("map") || !save.contains("version"))
    throw Unreadable("the file is JSON, but not a micropolisJS save");
  if (const std::int64_t version = field_of(save, "version"); version < 1 || version > 3)
    throw Unreadable(
        fmt::format("the micropolisJS save has version {}, and Borough opens 1 to 3", version));

  const json::value* auto_bulldoze = save.if_contains("autoBulldoze");
  StoredCity city{
      .map = map_in_list(save),
      .valves = {field_of(save, "resValve", 0), field_of(save, "comValve", 0),
                 field_of(save, "indValve", 0)},
      .clock = field_of(save, "_cityTime"),
      .funds = field_of(save, "totalFunds"),
      .crime_trend = field_of(save, "crimeRamp", 0),
      .pollution_trend = field_of(save, "pollutionRamp", 0),
      .level = field_of(save, "_gameLevel", 0),
      .city_class = class_field_of(save),
      .score = field_of(save, "cityScore", 500),
      .tax = field_of(save, "cityTax"),
      .speed = field_of(save, "_speed", 3),
      .auto_bulldoze = auto_bulldoze == nullptr || *auto_bulldoze != json::value(false),
      .road_share = share_field_of(save, "roadPercent"),
      .fire_share = share_field_of(save, "firePercent"),
      .police_share = share_field_of(save, "policePercent"),
  };
  for (std::size_t index = 0; index < kHistoryNames.size(); ++index) {
    read_list(save, fmt::format("{}Hist10", kHistoryNames[index]), city.histories[index].monthly);
    read_list(save, fmt::format("{}Hist120", kHistoryNames[index]), city.histories[index].yearly);
  }
  return city;
}

}  // namespace borough::formats
