#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "core/world/coordinates.hpp"
#include "core/world/tile.hpp"

namespace borough {

// Ids and flags in separate arrays, each in scan order.
class TileMap {
 public:
  // Spare tiles follow the last, so that a vector loop may run past the end of any column.
  static constexpr int kSpareTiles = 32;

  TileMap() = default;
  explicit TileMap(Size size)
      : size_(size), ids_(size.area() + kSpareTiles), flags_(size.area() + kSpareTiles) {}
  bool operator==(const TileMap&) const = default;

  Size size() const { return size_; }
  bool contains(TilePos pos) const { return size_.contains(pos); }

  int index_of(TilePos pos) const {
    assert(contains(pos));
    return pos.x * size_.height + pos.y;
  }
  TilePos pos_of(int index) const { return {index / size_.height, index % size_.height}; }

  Tile at(TilePos pos) const { return {ids_[index_of(pos)], flags_[index_of(pos)]}; }
  Tile at_or_dirt(TilePos pos) const { return contains(pos) ? at(pos) : Tile{}; }
  void set(TilePos pos, Tile tile) {
    const int index = index_of(pos);
    ids_[index] = tile.id;
    flags_[index] = tile.flags;
  }

  std::span<const TileId> ids() const { return std::span(ids_).first(size_.area()); }
  std::span<TileId> ids() { return std::span(ids_).first(size_.area()); }
  std::span<const TileFlags> flags() const { return std::span(flags_).first(size_.area()); }
  std::span<TileFlags> flags() { return std::span(flags_).first(size_.area()); }

 private:
  Size size_;
  std::vector<TileId> ids_;
  std::vector<TileFlags> flags_;
};

}  // namespace borough
