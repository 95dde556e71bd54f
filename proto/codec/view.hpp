#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/world/tile_map.hpp"
#include "proto/city.pb.h"

namespace borough::codec {

pb::Tiles pack_tiles(const TileMap& view);
TileMap unpack_tiles(const pb::Tiles& packed, int max_side = kMaxMapSide);

// An even sample of the view, with no side longer than this.
inline constexpr int kThumbnailSide = 128;
pb::Tiles thumbnail_of(const TileMap& tiles);

std::uint32_t view_hash(const TileMap& view, std::span<const std::int64_t> figures);

// Follows a city's tiles by comparing them with what viewers have. Given an edition for each
// column, as by Simulation::column_editions(), it compares only the columns that have changed.
class TileEncoder {
 public:
  using Editions = std::span<const std::uint32_t>;

  explicit TileEncoder(const TileMap& tiles, Editions editions = {});

  // What viewers have after all the deltas so far.
  const TileMap& view() const { return view_; }
  // Sets the delta's traffic and tiles. The map's size never changes.
  void encode_changes(const TileMap& tiles, pb::Delta& delta, Editions editions = {});

 private:
  TileMap view_;
  std::vector<std::uint32_t> editions_;
};

// Whether the delta takes the next sequence number.
inline bool changes_view(const pb::Delta& delta) {
  return !delta.traffic().empty() || !delta.tiles().empty() || !delta.figures().empty();
}

// Returns where the view changed.
std::vector<TilePos> apply_tile_changes(const pb::Delta& delta, TileMap& view);

void encode_figure_changes(std::span<const std::int64_t> before,
                           std::span<const std::int64_t> after, pb::Delta& delta);
void apply_figure_changes(const pb::Delta& delta, std::span<std::int64_t> figures);

}  // namespace borough::codec
