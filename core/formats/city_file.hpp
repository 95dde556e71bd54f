#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "core/city/command.hpp"
#include "core/world/tile_map.hpp"

namespace borough {

// What a classic city file holds (docs/rules/cty-format.md), with every field in range.
struct CityFile {
  struct History {
    // Newest first.
    std::array<std::int32_t, 120> monthly{}, yearly{};
    bool operator==(const History&) const = default;
  };
  // Of 65,536.
  struct Shares {
    std::int32_t road = kFullShare, fire = kFullShare, police = kFullShare;
    bool operator==(const Shares&) const = default;
  };
  static constexpr std::int32_t kFullShare = 65536;

  TileMap map{};
  // Residential, commercial, industrial, crime, pollution, money.
  std::array<History, 6> histories{};
  std::array<int, 3> valves{};  // By Zone.
  std::int64_t clock = 0;
  Money funds = 0;
  int crime_trend = 0, pollution_trend = 0;
  int level = 0, city_class = 0, score = 500;
  int tax = 7, speed = 3;
  bool auto_bulldoze = true;
  Shares shares{};

  // Written for other programs, and worked out afresh on loading.
  std::array<int, 3> populations{};  // By Zone.
  int average_land_value = 0, average_crime = 0, average_pollution = 0;

  bool operator==(const CityFile&) const = default;
};

struct ImportedCity {
  CityFile city{};
  std::vector<std::string> repairs{};  // As "the tax rate was 230; it is now 7".
};

// No city file is larger, before or after decompression.
inline constexpr std::size_t kMaxCityFileBytes = 8 << 20;

// Tells the form from the bytes alone. An error names the cause.
std::expected<ImportedCity, std::string> read_city_file(std::string_view bytes);
std::expected<std::string, std::string> write_cty(const CityFile& city);

}  // namespace borough
