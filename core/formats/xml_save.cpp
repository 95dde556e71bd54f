#include <algorithm>
#include <charconv>
#include <optional>
#include <vector>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "core/formats/stored_city.hpp"
#include "core/world/catalogue.hpp"

namespace borough::formats {
namespace {

[[noreturn]] void refuse_xml(std::string_view cause) {
  throw Unreadable(fmt::format("the MicropolisJ XML save is damaged: {}", cause));
}

// Stops after one word more than `most`, which is enough to know that there are too many.
std::vector<std::string_view> words_of(std::string_view text, std::size_t most) {
  constexpr std::string_view kSpace = " \t\r\n";
  std::vector<std::string_view> words;
  for (auto start = text.find_first_not_of(kSpace);
       start != std::string_view::npos && words.size() <= most;) {
    const auto end = text.find_first_of(kSpace, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(kSpace, end);
  }
  return words;
}

template <typename Integer>
std::optional<Integer> integer_in(std::string_view word) {
  Integer value = 0;
  const char* end = std::to_address(word.end());
  const auto result = std::from_chars(std::to_address(word.begin()), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

std::int64_t number_at(pugi::xml_node element, const char* name,
                       std::optional<std::int64_t> if_absent = std::nullopt) {
  const pugi::xml_attribute attribute = element.attribute(name);
  if (attribute.empty()) {
    if (!if_absent) refuse_xml(fmt::format("\"{}\" is missing", name));
    return *if_absent;
  }
  const auto words = words_of(attribute.value(), 1);
  const auto value = words.size() == 1 ? integer_in<std::int64_t>(words[0]) : std::nullopt;
  if (!value || *value < -kLargestStoredNumber || *value > kLargestStoredNumber)
    refuse_xml(fmt::format("\"{}\" is not a whole number of a usable size", name));
  return *value;
}

void read_entries(pugi::xml_node element, std::span<std::int32_t> entries) {
  const auto words = words_of(element.text().get(), entries.size());
  for (std::size_t index = 0; index < std::min(words.size(), entries.size()); ++index) {
    const auto entry = integer_in<std::int32_t>(words[index]);
    if (!entry) refuse_xml("a history holds something that is not a whole number");
    entries[index] = *entry;
  }
}

// Only the powered flag is stored; the others follow from the number.
Tile tile_named(std::string_view name, TilePos pos) {
  constexpr std::string_view kPoweredSuffix = ":pwr";
  const bool powered = name.ends_with(kPoweredSuffix);
  if (powered) name.remove_suffix(kPoweredSuffix.size());
  const auto number = integer_in<std::uint16_t>(name);
  if (!number || *number >= tiles::kClassicCount)
    throw Unreadable(fmt::format(
        "the MicropolisJ XML save has a tile at {}, {} that is not a classic tile number", pos.x,
        pos.y));
  return fresh(TileId{*number}).with(kPowered, powered);
}

TileMap map_in_rows(pugi::xml_node element) {
  const auto rows = element.children("mapRow");
  if (rows.begin() == rows.end()) refuse_xml("it has no map");
  const auto width = std::ssize(words_of(rows.begin()->text().get(), kMaxCityFileBytes));
  TileMap map = map_of_size(width, std::distance(rows.begin(), rows.end()));
  int y = 0;
  for (const pugi::xml_node row : rows) {
    const auto names = words_of(row.text().get(), width);
    if (std::ssize(names) != width)
      refuse_xml(fmt::format("row {} of the map does not have {} tiles, as row 0 has", y, width));
    for (int x = 0; x < width; ++x) map.set({x, y}, tile_named(names[x], {x, y}));
    ++y;
  }
  return map;
}

std::int64_t speed_in(pugi::xml_node misc) {
  constexpr std::array<std::string_view, 5> kSpeeds{"PAUSED", "SLOW", "NORMAL", "FAST",
                                                    "SUPER_FAST"};
  const auto* named = std::ranges::find(kSpeeds, misc.attribute("simSpeed").value());
  return named != kSpeeds.end() ? named - kSpeeds.begin() : number_at(misc, "simSpeed", 3);
}

}  // namespace

StoredCity read_xml_save(std::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  const pugi::xml_node root = document.child("micropolis");
  if (root.empty()) throw Unreadable("the file is XML or a web page, but not a MicropolisJ save");
  if (parsed.status != pugi::status_ok)
    refuse_xml(fmt::format("it is truncated or malformed at byte {} ({})", parsed.offset,
                           parsed.description()));

  const pugi::xml_node valves = root.child("valves");
  const pugi::xml_node misc = root.child("misc");
  const pugi::xml_node evaluation = root.child("evaluation");
  const pugi::xml_node budget = root.child("budget");
  StoredCity city{
      .map = map_in_rows(root.child("map")),
      .valves = {number_at(valves, "resValve", 0), number_at(valves, "comValve", 0),
                 number_at(valves, "indValve", 0)},
      .clock = number_at(root.child("cityTime"), "time"),
      .funds = number_at(budget, "funds"),
      .crime_trend = number_at(misc, "crimeRamp", 0),
      .pollution_trend = number_at(misc, "polluteRamp", 0),
      .level = number_at(misc, "gameLevel", 0),
      .city_class = number_at(evaluation, "cityClass", 0),
      .score = number_at(evaluation, "cityScore", 500),
      .tax = number_at(budget, "cityTax"),
      .speed = speed_in(misc),
      .auto_bulldoze = misc.attribute("autoBulldoze").as_bool(true),
      .road_share = share_of_percent(number_at(budget, "roadPercent", 100)),
      .fire_share = share_of_percent(number_at(budget, "firePercent", 100)),
      .police_share = share_of_percent(number_at(budget, "policePercent", 100)),
  };
  for (std::size_t index = 0; index < kHistoryNames.size(); ++index) {
    const pugi::xml_node history =
        root.child(fmt::format("{}-history", kHistoryNames[index]).c_str());
    read_entries(history.child("shortTerm"), city.histories[index].monthly);
    read_entries(history.child("longTerm"), city.histories[index].yearly);
  }
  return city;
}

}  // namespace borough::formats
