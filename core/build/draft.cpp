#include "core/build/draft.hpp"

#include "core/world/catalogue.hpp"

namespace borough::build {

Draft::Draft(const TileMap& map)
    : map_(&map),
      size_in_chunks_(map.size().in_blocks(kChunkSide)),
      chunks_(size_in_chunks_.area()) {}

Tile Draft::at(TilePos pos) const {
  if (!contains(pos)) return {};
  const auto& chunk = chunks_[index_of(block_of(pos, kChunkSide))];
  return chunk ? (*chunk)[pos.x % kChunkSide][pos.y % kChunkSide] : view_of(map_->at(pos));
}

void Draft::set(TilePos pos, Tile tile) {
  const BlockPos block = block_of(pos, kChunkSide);
  auto& chunk = chunks_[index_of(block)];
  if (!chunk) {
    chunk = std::make_unique<Chunk>();
    area_of(block).for_each([&](TilePos each) {
      (*chunk)[each.x % kChunkSide][each.y % kChunkSide] = view_of(map_->at(each));
    });
  }
  (*chunk)[pos.x % kChunkSide][pos.y % kChunkSide] = tile;
}

std::vector<TileEdit> Draft::edits() const {
  std::vector<TileEdit> edits;
  const auto compare = [&](TilePos pos) {
    const Tile before = view_of(map_->at(pos));
    if (view_of(at(pos)) != before) edits.push_back({pos, before, at(pos)});
  };
  for (int column = 0; column < size_in_chunks_.width; ++column) {
    std::vector<TileRect> written;
    for (int row = 0; row < size_in_chunks_.height; ++row)
      if (chunks_[index_of({column, row})]) written.push_back(area_of({column, row}));
    if (written.empty()) continue;
    for (int x = written[0].first.x; x <= written[0].last.x; ++x)
      for (const TileRect& area : written)
        TileRect{{x, area.first.y}, {x, area.last.y}}.for_each(compare);
  }
  return edits;
}

TileRect Draft::area_of(BlockPos chunk) const {
  const TilePos first{chunk.x * kChunkSide, chunk.y * kChunkSide};
  return TileRect{first, first + Offset{kChunkSide - 1, kChunkSide - 1}}.clipped_to(size());
}

}  // namespace borough::build
