#include "core/metro/workforce/districts.hpp"

#include <algorithm>

namespace borough::metro {
namespace {

// Union-find, in which a parent never comes after its child.
int root_of(std::vector<int>& parents, int index) {
  while (parents[index] != index) index = parents[index] = parents[parents[index]];
  return index;
}

}  // namespace

Districts::Districts(const LaneNetwork& network) : indices_(network.size()) {
  struct Join {
    int from, to;
    int line;  // The row or column that it enters.
  };
  std::vector<Join> joins;
  int tiles = 0;
  whole(network.size()).for_each([&](TilePos pos) {
    const Sides ways = network.ways_at(pos);
    if (ways == 0) return;
    if (has(ways, Side::North)) joins.push_back({indices_[{pos.x, pos.y - 1}], tiles, pos.y});
    if (has(ways, Side::West)) joins.push_back({indices_[{pos.x - 1, pos.y}], tiles, pos.x});
    indices_[{pos.x, pos.y}] = tiles++;
  });
  for (std::size_t scale = 0; scale < labels_.size(); ++scale) {
    std::vector<int>& labels = labels_[scale];
    labels.resize(tiles);
    std::ranges::generate(labels, [label = 0]() mutable { return label++; });
    for (const Join& join : joins) {
      if (join.line % kDistrictSides[scale] == 0) continue;
      const int one = root_of(labels, join.from);
      const int other = root_of(labels, join.to);
      labels[std::max(one, other)] = std::min(one, other);
    }
    for (int& label : labels) label = labels[label];
  }
}

}  // namespace borough::metro
