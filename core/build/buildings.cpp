#include <cstdint>

#include <fmt/format.h>

#include "core/build/job.hpp"
#include "core/build/joining.hpp"
#include "core/world/random.hpp"

namespace borough::build {
namespace {

constexpr TileRange kClearableGround{tiles::kShores.first, tiles::kRubble.last};
constexpr TileRange kClearableDebris{tiles::kDebris.first, tiles::kDebris.last + 2};

bool is_dirt(Tile tile) { return traits(tile.id).kind == TileKind::Dirt; }

bool is_clearable(Tile tile) {
  return kClearableGround.contains(tile.id) || tiles::kPlainWires.contains(tile.id) ||
         kClearableDebris.contains(tile.id);
}

// Every `side`th place from `from` as far as `to`, leaving out those beyond 0 to `length` - 1.
std::vector<int> centres_along(int from, int to, int side, int length) {
  std::vector<int> centres;
  for (int at = std::max(std::min(from, to), 0); at <= std::min(std::max(from, to), length - 1);
       ++at)
    if ((std::int64_t{at} - from) % side == 0) centres.push_back(at);
  return centres;
}

bool lies_on_map(const Job& job, TileRect site) {
  return site == site.clipped_to(job.draft.size());
}

std::optional<TilePos> obstacle_on(const Job& job, TileRect site) {
  std::optional<TilePos> obstacle;
  site.for_each([&](TilePos pos) {
    const Tile tile = job.draft.at(pos);
    const bool is_free = is_dirt(tile) || (job.auto_bulldoze && is_clearable(tile));
    if (!is_free && !obstacle) obstacle = pos;
  });
  return obstacle;
}

void erect(Job& job, TilePos centre, TileRect site) {
  constexpr Offset kReactor{0, 1};
  const Building building = traits(job.tool.building).building;
  const bool is_plant = building == Building::CoalPlant || building == Building::NuclearPlant;
  job.cost += job.tool.price;
  site.for_each([&](TilePos pos) {
    const Offset offset{pos.x - centre.x, pos.y - centre.y};
    if (!is_dirt(job.draft.at(pos))) job.cost += kClearingPrice;
    const Tile part = fresh(part_of(job.tool.building, offset));
    job.draft.set(pos, is_plant && offset == kReactor ? part.with(kAnimated) : part);
  });
  site.for_each([&](TilePos pos) {
    for (const Side side : kSides)
      if (!site.contains(pos + toward(side))) reshape_around(job.draft, pos + toward(side));
  });
}

Refusal why_not_on(const Job& job, TileRect site) {
  if (!lies_on_map(job, site))
    return {
        RefusalCause::OffMap,
        fmt::format("the {} would reach past the edge of the map", in_lower_case(job.tool.label)),
        job.from};
  const TilePos obstacle = *obstacle_on(job, site);
  return in_the_way(job, obstacle, is_clearable(job.draft.at(obstacle)) ? kAdviceToClear : "");
}

}  // namespace

Objection place_buildings(Job& job) {
  const int side = traits(job.tool.building).side;
  const std::vector<int> rows = centres_along(job.from.y, job.to.y, side, job.draft.size().height);
  int sites = 0;
  int placed = 0;
  for (const int x : centres_along(job.from.x, job.to.x, side, job.draft.size().width)) {
    for (const int y : rows) {
      const TileRect site = footprint({x, y}, side);
      job.cover(site);
      ++sites;
      if (!lies_on_map(job, site) || obstacle_on(job, site)) continue;
      erect(job, {x, y}, site);
      ++placed;
    }
  }
  if (placed > 0) return std::nullopt;
  if (sites == 1 && job.draft.contains(job.from)) return why_not_on(job, footprint(job.from, side));
  return no_room_in_area(job);
}

Objection plant_parks(Job& job) {
  job.cover(job.area_on_map());
  const bool plants_trees = job.tool.building == tiles::kForest;
  int planted = 0;
  for (const TilePos pos : job.covered) {
    const Tile ground = job.draft.at(pos);
    if (!is_dirt(ground) || ground.flags != 0) continue;
    const int design = pick_at(pos, tiles::kParks.count() + 1);
    const TileId park =
        design < tiles::kParks.count() ? tiles::kParks.first + design : tiles::kFountain.first;
    job.draft.set(pos, fresh(plants_trees ? tiles::kForest : park));
    ++planted;
  }
  job.cost = planted * job.tool.price;
  if (planted > 0) return std::nullopt;
  return job.is_click()
             ? in_the_way(job, job.from,
                          plants_trees ? "trees need bare ground" : "a park needs bare ground")
             : no_room_in_area(job);
}

Objection raise_mast(Job& job) {
  job.covered = {job.from};
  const Tile ground = job.draft.at(job.from);
  if (!is_dirt(ground) && !is_clearable(ground)) return in_the_way(job, job.from);
  job.cost = job.tool.price + (is_dirt(ground) ? 0 : kClearingPrice);
  job.draft.set(job.from, fresh(tiles::kMast.first));
  reshape_around(job.draft, job.from);
  return std::nullopt;
}

}  // namespace borough::build
