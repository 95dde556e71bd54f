#include <fmt/format.h>

#include "core/build/job.hpp"
#include "core/build/joining.hpp"
#include "core/world/random.hpp"

namespace borough::build {
namespace {

constexpr int kFreshDebrisFrames = 3;

// The centre of the building that this tile is a part of, if that building still stands.
std::optional<TilePos> standing_centre(const Draft& draft, TilePos pos) {
  const Tile tile = draft.at(pos);
  const TileTraits& part = traits(tile.id);
  if (part.kind != TileKind::Building) return std::nullopt;
  if (tile.has(kCentre)) return pos;
  const TilePos centre = pos - part.from_centre();
  if (!draft.at(centre).has(kCentre) || traits(draft.at(centre).id).side != part.side)
    return std::nullopt;
  return centre;
}

bool brings_building_down(Tile tile) {
  const TileTraits& part = traits(tile.id);
  return tile.has(kCentre) ||
         (std::min(part.dx, part.dy) >= 0 && std::max(part.dx, part.dy) < part.side - 2);
}

class Bulldozer {
 public:
  explicit Bulldozer(Job& job) : job_(job), draft_(job.draft) {}

  void demolish_at(TilePos pos) {
    const auto centre = standing_centre(draft_, pos);
    if (!centre || !brings_building_down(draft_.at(pos))) return;
    job_.cost += job_.tool.price;
    footprint(*centre, traits(draft_.at(*centre).id).side)
        .clipped_to(draft_.size())
        .for_each([this](TilePos part) {
          const TileKind kind = traits(draft_.at(part).id).kind;
          if (kind != TileKind::Dirt && kind != TileKind::Radiation)
            put(part, tiles::kDebris.first + pick_at(part, kFreshDebrisFrames));
        });
  }

  void clear_at(TilePos pos) {
    const Tile tile = draft_.at(pos);
    // A centre flag on something that is no building would otherwise stay for ever.
    if (!tile.has(kBulldozable) && !tile.has(kCentre)) return;
    const TileTraits& what = traits(tile.id);
    job_.cost += what.kind == TileKind::Water ? job_.tool.price_over_water : job_.tool.price;
    put(pos, what.over_water ? tiles::kWater : tiles::kDirt);
  }

  bool did_anything() const { return !changed_.empty(); }

  void reshape_what_is_left() {
    for (const TilePos pos : changed_) reshape_around(draft_, pos);
  }

 private:
  void put(TilePos pos, TileId id) {
    draft_.set(pos, fresh(id));
    changed_.push_back(pos);
  }

  Job& job_;
  Draft& draft_;
  std::vector<TilePos> changed_;
};

Refusal why_nothing_falls(const Job& job) {
  if (!job.is_click() || traits(job.draft.at(job.from).id).kind == TileKind::Dirt)
    return {RefusalCause::NothingToDo, "there is nothing to bulldoze there"};
  if (const auto centre = standing_centre(job.draft, job.from))
    return {RefusalCause::Blocked,
            fmt::format("to demolish {}, bulldoze its middle at {},{}", describe(job, job.from),
                        centre->x, centre->y),
            job.from};
  return {RefusalCause::Blocked, fmt::format("{} cannot be bulldozed", describe(job, job.from)),
          job.from};
}

}  // namespace

Objection bulldoze(Job& job) {
  job.cover(job.area_on_map());
  Bulldozer bulldozer(job);
  for (const TilePos pos : job.covered) bulldozer.demolish_at(pos);
  // A drag goes on to clear its own debris, so that it leaves land to build on.
  if (!job.is_click() || !bulldozer.did_anything())
    for (const TilePos pos : job.covered) bulldozer.clear_at(pos);
  if (!bulldozer.did_anything()) return why_nothing_falls(job);
  bulldozer.reshape_what_is_left();
  return std::nullopt;
}

}  // namespace borough::build
