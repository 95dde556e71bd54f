#include "core/build/plan.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/build/job.hpp"

namespace borough {
namespace {

using build::Job;
using build::Objection;

Refusal unknown_tool(std::span<const ToolSpec> tools) {
  std::vector<std::string_view> names;
  for (const ToolSpec& tool : tools) names.emplace_back(tool.name);
  return {RefusalCause::UnknownName,
          fmt::format("there is no such tool; the tools are {}", fmt::join(names, ", "))};
}

// An area may hang over the edge of the map. Nothing else may.
Objection check_aim(const Job& job) {
  if (job.tool.drag == DragShape::None && !job.is_click())
    return Refusal{RefusalCause::OutOfRange, fmt::format("the {} takes one point, not a drag",
                                                         build::in_lower_case(job.tool.label))};
  const TileRect area = job.area_on_map();
  if (job.tool.drag == DragShape::Area && area.contains(area.first)) return std::nullopt;
  for (const TilePos end : {job.from, job.to}) {
    if (job.draft.contains(end)) continue;
    const TilePos last = whole(job.draft.size()).last;
    return Refusal{RefusalCause::OffMap,
                   fmt::format("{},{} is off the map, which runs from 0,0 to {},{}", end.x, end.y,
                               last.x, last.y)};
  }
  return std::nullopt;
}

Objection work_out(Job& job) {
  if (auto objection = check_aim(job)) return objection;
  if (job.tool.by_the_tile && job.tool.drag != DragShape::Line) {
    job.cover(job.area_on_map());
    return build::work_by_the_tile(job);
  }
  switch (job.tool.action) {
    case ToolAction::Bulldoze: return build::bulldoze(job);
    case ToolAction::Road:
    case ToolAction::Rail:
    case ToolAction::Wire: return build::lay_line(job);
    case ToolAction::Park: return build::plant_parks(job);
    case ToolAction::Mast: return build::raise_mast(job);
    case ToolAction::Building: return build::place_buildings(job);
    case ToolAction::Control:
    case ToolAction::Halt: return build::fit_street(job);
  }
  return Refusal{RefusalCause::UnknownName, "this version of Borough does not know that tool"};
}

Objection check_price(Money cost, Money funds, std::optional<Money> price_shown) {
  if (price_shown && cost > *price_shown)
    return Refusal{RefusalCause::PriceRose,
                   fmt::format("the price has risen from {} to {}", format_money(*price_shown),
                               format_money(cost))};
  if (cost > 0 && cost > funds)
    return Refusal{
        RefusalCause::CannotAfford,
        fmt::format("the city has {}, and this costs {}", format_money(funds), format_money(cost))};
  return std::nullopt;
}

}  // namespace

Plan plan(const TileMap& map, std::span<const ToolSpec> tools, const BuildTerms& terms,
          const BuildCommand& command) {
  const auto tool = std::ranges::find(tools, command.tool, &ToolSpec::name);
  if (tool == tools.end()) return {.refusal = unknown_tool(tools)};

  Job job{*tool, command.from, command.to, terms.auto_bulldoze, build::Draft(map), terms.streets};
  Plan result{.refusal = work_out(job)};
  result.covered = std::move(job.covered);
  if (result.refusal) return result;

  result.effect.cost = job.cost;
  result.refusal = check_price(job.cost, terms.funds, command.price_shown);
  if (result.refusal) return result;
  result.effect.tiles = job.draft.edits();
  // So that undoing a demolition brings back the class of the road too.
  for (const TileEdit& edit : result.effect.tiles)
    if (terms.streets != nullptr && traits(edit.after.id).road == 0 &&
        street_at(*terms.streets, edit.pos) != Street{})
      job.restyled.push_back({edit.pos, street_at(*terms.streets, edit.pos).byte(), 0});
  result.effect.streets = std::move(job.restyled);
  return result;
}

}  // namespace borough
