#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/world/tile_map.hpp"

// A map as four bits a tile (docs/formats.md). Links depend on every table and guess here, so a
// change to one needs a new version of the packed layout.
namespace borough::formats {

enum class CodeTable : std::uint8_t { City, Town };

inline constexpr std::uint8_t kRareCode = 15;

struct CodedMap {
  CodeTable table{};
  Size size{};
  std::vector<std::uint8_t> codes{};  // Row by row.
  std::vector<TileId> rare{};         // What each kRareCode outside a building stands for.
};

struct DecodedMap {
  TileMap map{};
  std::optional<TilePos> plane{};
};

// The first airport keeps the plane.
CodedMap encode_map(const TileMap& map, std::optional<TilePos> plane);
// As near to the first map as codes can come. It throws Malformed.
DecodedMap decode_map(const CodedMap& coded);

// A tile without its power, its traffic and the frame that its animation has reached.
Tile settled(Tile tile);
// Whether two ids are pictures of one thing.
bool look_alike(TileId a, TileId b);

}  // namespace borough::formats
