#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/city/sketch.hpp"

// The packed layout of docs/formats.md: the smallest form of a city.
namespace borough {

struct PackedCity {
  std::string rules{}, name{};  // UTF-8.
  Sketch sketch{};
  bool operator==(const PackedCity&) const = default;
};

inline constexpr int kMaxPackedLetters = 255, kMaxPackedFigures = 255, kMaxPackedLayers = 15;

// What comes back differs only in power, traffic, and the choice among pictures of one thing.
std::string pack(const PackedCity& city);

// Every tile is in the catalogue, and every layer has the map's size. An error goes on from
// "the link", as "is cut short".
std::expected<PackedCity, std::string> unpack(std::string_view bytes, int max_side = kMaxMapSide);

}  // namespace borough
