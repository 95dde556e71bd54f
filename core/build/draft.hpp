#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/city/command.hpp"
#include "core/world/tile_map.hpp"

namespace borough::build {

// The view of a map with changes pencilled in. Only the chunks that are written to are copied.
class Draft {
 public:
  explicit Draft(const TileMap& map);

  const TileMap& map() const { return *map_; }
  Size size() const { return map_->size(); }
  bool contains(TilePos pos) const { return map_->contains(pos); }

  // Off the map is dirt.
  Tile at(TilePos pos) const;
  void set(TilePos pos, Tile tile);

  // In scan order, without the tiles that end up looking as they did.
  std::vector<TileEdit> edits() const;

 private:
  static constexpr int kChunkSide = 16;
  using Chunk = std::array<std::array<Tile, kChunkSide>, kChunkSide>;

  int index_of(BlockPos chunk) const { return chunk.x * size_in_chunks_.height + chunk.y; }
  TileRect area_of(BlockPos chunk) const;

  const TileMap* map_;
  Size size_in_chunks_;
  std::vector<std::unique_ptr<Chunk>> chunks_;
};

}  // namespace borough::build
