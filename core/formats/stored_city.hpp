#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "core/formats/city_file.hpp"

namespace borough::formats {

// Thrown by the reader of each form; read_city_file() returns the message.
struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A file's fields as they were stored, junk included. Those that a form lacks keep these values.
struct StoredCity {
  TileMap map{};
  std::array<CityFile::History, 6> histories{};
  std::array<std::int64_t, 3> valves{}, populations{};
  std::int64_t clock = 0, funds = 0;
  std::int64_t crime_trend = 0, pollution_trend = 0;
  std::int64_t average_land_value = 0, average_crime = 0, average_pollution = 0;
  std::int64_t level = 0, city_class = 0, score = 500, tax = 7, speed = 3;
  bool auto_bulldoze = true;
  std::int64_t road_share = CityFile::kFullShare, fire_share = CityFile::kFullShare,
               police_share = CityFile::kFullShare;
};

// As the text forms call them.
inline constexpr std::array<std::string_view, 6> kHistoryNames{"res",   "com",       "ind",
                                                               "crime", "pollution", "money"};

// No number in a text form is further from zero, so arithmetic on them cannot overflow.
inline constexpr std::int64_t kLargestStoredNumber = 100'000'000'000'000;

constexpr std::int64_t share_of_percent(std::int64_t percent) {
  return percent * CityFile::kFullShare / 100;
}

inline constexpr int kCellNumberBits = 10;
constexpr Tile tile_of_cell(std::uint16_t cell) {
  return {static_cast<TileId>(cell % (1U << kCellNumberBits)),
          static_cast<TileFlags>(cell >> kCellNumberBits)};
}

StoredCity read_binary_form(std::string_view bytes);
StoredCity read_xml_save(std::string_view text);
StoredCity read_json_save(std::string_view text);

// A map of bare land, if the size is one that a city can have.
TileMap map_of_size(std::int64_t width, std::int64_t height);

ImportedCity repaired(StoredCity stored);

}  // namespace borough::formats
