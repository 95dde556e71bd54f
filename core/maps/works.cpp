#include "core/maps/works.hpp"

#include <limits>
#include <vector>

#include "core/build/classic_tools.hpp"
#include "core/build/plan.hpp"

namespace borough::maps {
namespace {

constexpr int kLongestLink = 16;

// Which conducting tiles are joined to which, as a disjoint-set forest.
class PowerGrids {
 public:
  explicit PowerGrids(const TileMap& map) : map_(&map), parents_(map.size().area()) {
    for (int index = 0; index < map.size().area(); ++index) parents_[index] = index;
    whole(map.size()).for_each([this](TilePos pos) { join_to_neighbours(pos); });
  }

  bool conducts(TilePos pos) const { return map_->at_or_dirt(pos).has(kConducts); }
  bool are_apart(TilePos a, TilePos b) {
    return conducts(a) && conducts(b) && root_of(a) != root_of(b);
  }

  void join_to_neighbours(TilePos pos) {
    for (const Side side : kSides)
      if (are_apart(pos, pos + toward(side))) parents_[root_of(pos)] = root_of(pos + toward(side));
  }

 private:
  int root_of(TilePos pos) {
    int index = map_->index_of(pos);
    while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
    return index;
  }

  const TileMap* map_;
  std::vector<int> parents_;
};

}  // namespace

std::optional<Refusal> try_to_build(TileMap& map, std::string_view tool, TilePos from, TilePos to) {
  const Plan planned = plan(map, classic_tools(), {.funds = std::numeric_limits<Money>::max()},
                            {.tool = std::string(tool), .from = from, .to = to});
  for (const TileEdit& edit : planned.effect.tiles) map.set(edit.pos, edit.after);
  return planned.refusal;
}

void wire_together(TileMap& map) {
  PowerGrids grids(map);
  for (int length = 2; length <= kLongestLink; ++length) {
    whole(map.size()).for_each([&](TilePos from) {
      for (const Side side : {Side::East, Side::South}) {
        const TilePos to = from + toward(side) * length;
        if (!grids.are_apart(from, to) || try_to_build(map, "wire", from, to)) continue;
        TileRect{from, to}.for_each([&](TilePos pos) { grids.join_to_neighbours(pos); });
      }
    });
  }
}

}  // namespace borough::maps
