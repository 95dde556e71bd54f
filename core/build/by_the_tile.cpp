#include "core/build/job.hpp"
#include "core/build/joining.hpp"

namespace borough::build {
namespace {

bool can_work_on(const ToolSpec& tool, TileKind kind) {
  if (tool.action == ToolAction::Bulldoze) return kind != TileKind::Dirt && kind != TileKind::Water;
  return kind == TileKind::Dirt || kind == TileKind::Forest;
}

Refusal why_no_tile_changes(const Job& job) {
  if (job.tool.action == ToolAction::Bulldoze)
    return {RefusalCause::NothingToDo, "there is nothing to bulldoze there"};
  if (job.tool.action == ToolAction::Road)
    return {RefusalCause::NothingToDo, "there is already a road there"};
  return job.is_click() ? in_the_way(job, job.from) : no_room_in_area(job);
}

}  // namespace

// A road is laid whole or not at all. Other tools skip what is in their way.
Objection work_by_the_tile(Job& job) {
  bool changed = false;
  for (const TilePos pos : job.covered) {
    const TileKind kind = traits(job.draft.at(pos).id).kind;
    if (can_work_on(job.tool, kind)) {
      job.draft.set(pos, fresh(job.tool.building));
      reshape_around(job.draft, pos);
      job.cost += job.tool.price;
      changed = true;
    } else if (job.tool.action == ToolAction::Road && kind != TileKind::Road) {
      return in_the_way(job, pos);
    }
  }
  if (changed) return std::nullopt;
  return why_no_tile_changes(job);
}

}  // namespace borough::build
