#include "server/host/builds.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

#include <fmt/format.h>

#include "core/world/catalogue.hpp"
#include "proto/codec/convert.hpp"
#include "server/access/limits.hpp"

namespace borough::server {
namespace {

constexpr std::int64_t kUndoFrames = std::int64_t{limits::kUndoMinutes} * 60 * 20;

bool edits_tile(const Effect& effect, TilePos pos) {
  return std::ranges::binary_search(effect.tiles, pos, {}, &TileEdit::pos);
}

template <typename Edit>
std::optional<TilePos> first_shared(const std::vector<Edit>& a, const std::vector<Edit>& b) {
  const bool a_is_smaller = a.size() < b.size();
  for (const Edit& edit : a_is_smaller ? a : b)
    if (std::ranges::binary_search(a_is_smaller ? b : a, edit.pos, {}, &Edit::pos)) return edit.pos;
  return std::nullopt;
}

std::optional<TilePos> first_shared_tile(const Effect& a, const Effect& b) {
  const auto pos = first_shared(a.tiles, b.tiles);
  return pos ? pos : first_shared(a.streets, b.streets);
}

// Gives the first tile whose street is no longer as it was left.
std::optional<TilePos> reverse_streets(const Simulation& city, const Effect& built,
                                       Reversal& reversal) {
  const auto streets = built.streets.empty() ? std::nullopt : streets_of(city);
  if (!streets) return std::nullopt;
  for (StreetEdit edit : built.streets) {
    if (!reversal.redo) std::swap(edit.before, edit.after);
    if (!streets->size().contains(edit.pos) || (*streets)[{edit.pos.x, edit.pos.y}] != edit.before)
      return edit.pos;
    reversal.effect.streets.push_back(edit);
  }
  return std::nullopt;
}

std::unexpected<pb::Error> blocked_at(TilePos pos, std::string_view cause) {
  auto refused = refuse(pb::Error::BLOCKED, fmt::format("{} at {},{} since", cause, pos.x, pos.y));
  *refused.error().mutable_where() = codec::to_pb(pos);
  return refused;
}

}  // namespace

std::optional<StreetLayer> streets_of(const Simulation& city) {
  const auto index = index_by_name(city.rules().overlays, kStreetsOverlay);
  return index ? std::optional(city.overlay(*index)) : std::nullopt;
}

bool is_still(TileId was, TileId now) {
  if (!is_known(was)) return false;
  const TileTraits& before = traits(was);
  const TileTraits& after = traits(now);
  if (without_traffic(before.view) == without_traffic(after.view)) return true;
  if (before.kind == TileKind::Debris)
    return after.kind == TileKind::Debris || after.kind == TileKind::Rubble;
  if (before.kind != TileKind::Building) return false;
  if (after.kind == TileKind::House) return before.building == Building::Residential;
  return after.building == before.building && after.from_centre() == before.from_centre();
}

std::int64_t era_of(const Simulation& city) {
  const auto index = index_by_name(city.rules().figures, city.rules().undo_until);
  return index ? city.figures()[*index] : 0;
}

void Builds::add(const Record& record, const Effect& effect, std::int64_t era) {
  for (auto next = builds_.begin(); next != builds_.end();)
    if (const auto build = next++; build->player == record.player && build->undone_by != 0)
      forget(build);
  append({record.progress.record, record.player, record.progress.frame, era, effect});
}

void Builds::add(const Record& record, const Reversal& reversal) {
  const auto first = std::ranges::find(builds_, reversal.build, &Build::record);
  last_reversal_ = record.progress.record;
  if (!reversal.redo) {
    if (first != builds_.end()) first->undone_by = record.progress.record;
    // To redo a revert of this build would refund it again.
    for (auto next = builds_.begin(); next != builds_.end();)
      if (const auto later = next++; later->record > reversal.build && later->undone_by != 0 &&
                                     later->effect.cost < 0 &&
                                     first_shared_tile(later->effect, reversal.effect))
        forget(later);
    return;
  }
  // It keeps its age, or undoing and redoing would keep a refund open for ever.
  Build again{record.progress.record, record.player, -kUndoFrames - 1, 0, reversal.effect};
  if (first != builds_.end()) {
    again.frame = first->frame;
    again.era = first->era;
    forget(first);
  }
  append(std::move(again));
}

void Builds::append(Build build) {
  tiles_ += build.effect.tiles.size() + build.effect.streets.size();
  builds_.push_back(std::move(build));
  while (!builds_.empty() &&
         (tiles_ > limits::kUndoTilesPerCity || std::ssize(builds_) > limits::kRememberedCommands))
    forget(builds_.begin());
}

void Builds::forget(std::list<Build>::iterator build) {
  tiles_ -= build->effect.tiles.size() + build->effect.streets.size();
  builds_.erase(build);
}

OrError<Reversal> Builds::plan_undo(const Simulation& city, PlayerId player) const {
  const auto latest = std::ranges::find_if(std::views::reverse(builds_), [&](const Build& build) {
    return build.player == player && build.undone_by == 0;
  });
  if (latest == builds_.rend())
    return refuse(pb::Error::NOTHING_TO_DO, "you have no recent build to undo");
  return reverse(city, *latest);
}

OrError<Reversal> Builds::plan_redo(const Simulation& city, PlayerId player) const {
  const Build* latest = nullptr;
  for (const Build& build : builds_)
    if (build.player == player && build.undone_by > (latest ? latest->undone_by : 0))
      latest = &build;
  if (!latest)
    return refuse(pb::Error::NOTHING_TO_DO, "you have undone nothing that can be redone");
  return reverse(city, *latest);
}

OrError<Reversal> Builds::reverse(const Simulation& city, const Build& build) const {
  if (build.era != era_of(city))
    return refuse(pb::Error::NOTHING_TO_DO,
                  "it is too late: the month has turned since that build");
  if (city.frame() - build.frame > kUndoFrames)
    return refuse(pb::Error::NOTHING_TO_DO,
                  fmt::format("it is too late: the city has run for {} minutes since that build",
                              limits::kUndoMinutes));
  for (const Build& other : builds_) {
    if (other.player == build.player || other.undone_by != 0 ||
        other.record < std::max(build.record, build.undone_by))
      continue;
    if (const auto pos = first_shared_tile(build.effect, other.effect))
      return blocked_at(*pos, "someone else has built");
  }

  const bool redo = build.undone_by != 0;
  Reversal reversal{redo, build.record, {.cost = redo ? build.effect.cost : -build.effect.cost}};
  for (const TileEdit& edit : build.effect.tiles) {
    const Tile now = city.tiles().at_or_dirt(edit.pos);
    const Tile wanted = redo ? edit.after : edit.before;
    if (!city.tiles().contains(edit.pos) || !is_known(wanted.id) ||
        !is_still((redo ? edit.before : edit.after).id, now.id))
      return blocked_at(edit.pos, "the land has changed");
    reversal.effect.tiles.push_back({edit.pos, now, wanted});
  }
  if (const auto pos = reverse_streets(city, build.effect, reversal))
    return blocked_at(*pos, "the road has changed");
  return reversal;
}

bool Builds::may_have_overtaken(const Effect& planned, std::int64_t record) const {
  return last_reversal_ > record || std::ranges::any_of(builds_, [&](const Build& build) {
           return build.record > record && first_shared_tile(planned, build.effect);
         });
}

std::optional<PlayerId> Builds::last_builder_at(TilePos pos) const {
  const auto latest = std::ranges::find_if(std::views::reverse(builds_), [&](const Build& build) {
    return build.undone_by == 0 && edits_tile(build.effect, pos);
  });
  return latest == builds_.rend() ? std::nullopt : std::optional(latest->player);
}

}  // namespace borough::server
