#include "client/desktop/game/builder.hpp"

#include <utility>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"
#include "core/world/catalogue.hpp"

namespace borough::desktop {

Builder::Builder(client::Session& session, const client::Replica& city)
    : session_(session), city_(city) {}

void Builder::set_tool(std::optional<ToolSpec> tool) {
  tool_ = std::move(tool);
  just_built_ = false;
  drop_drag();
  emit tool_changed();
}

void Builder::point_at(std::optional<TilePos> tile, Aim aim) {
  aim_ = aim;
  if (tile == cursor_) return;
  cursor_ = tile;
  just_built_ = false;
  replan();
}

void Builder::begin_drag() {
  if (tool_) anchor_ = cursor_;
  replan();
}

void Builder::drop_drag() {
  anchor_.reset();
  replan();
}

bool Builder::cancel() {
  if (!tool_) return false;
  if (anchor_) {
    drop_drag();
  } else {
    set_tool(std::nullopt);
  }
  return true;
}

BuildCommand Builder::command() const {
  const TilePos from = anchor_ && tool_->drag != DragShape::None ? *anchor_ : *cursor_;
  return {.tool = tool_->name, .from = from, .to = *cursor_};
}

Plan Builder::plan_after_unanswered() const {
  BuildTerms terms{.funds = city_.figure("funds"),
                   .auto_bulldoze = city_.figure("auto_bulldoze") != 0,
                   .streets = city_.streets()};
  if (unanswered_.empty()) return plan(city_.tiles, city_.rules.tools, terms, command());

  TileMap map = city_.tiles;
  for (const auto& [number, effect] : unanswered_) {
    // An effect is streamed before its answer comes, and must not be paid for twice.
    bool streamed = true;
    for (const TileEdit& edit : effect.tiles) {
      if (!map.contains(edit.pos) || map.at(edit.pos).id != edit.before.id) continue;
      map.set(edit.pos, edit.after);
      streamed = streamed && edit.before.id == edit.after.id;
    }
    if (!streamed) terms.funds -= effect.cost;
  }
  return plan(map, city_.rules.tools, terms, command());
}

void Builder::replan() {
  preview_.reset();
  if (tool_ && cursor_) preview_ = plan_after_unanswered();
  // What was just built is under the cursor, and would turn red for being in its own way.
  if (just_built_ && preview_ && preview_->refusal) preview_.reset();
  emit preview_changed();
}

view::Ghost Builder::ghost() const {
  view::Ghost ghost;
  const auto show = [&](const Effect& effect) {
    ghost.edits.insert(ghost.edits.end(), effect.tiles.begin(), effect.tiles.end());
  };
  for (const auto& [number, effect] : unanswered_) show(effect);
  if (preview_) {
    show(preview_->effect);
    ghost.covered = preview_->covered;
    ghost.refused = preview_->refusal.has_value();
    // One tile may bring a whole building down.
    for (const TileEdit& edit : preview_->effect.tiles)
      if (traits(edit.after.id).kind == TileKind::Debris) ghost.covered.push_back(edit.pos);
  }
  return ghost;
}

void Builder::use_tool() {
  if (!cursor_) {
    drop_drag();
    return;
  }
  if (!tool_) {
    emit inspect_wanted(*cursor_);
    return;
  }
  const Plan planned = plan_after_unanswered();
  just_built_ = false;
  if (const auto trouble = trouble_with_connection(session_)) {
    emit refused(*trouble);
  } else if (planned.refusal) {
    emit refused(as_sentence(planned.refusal->message));
  } else {
    just_built_ = true;
    send(planned.effect);
  }
  drop_drag();
}

void Builder::send(const Effect& effect) {
  BuildCommand build = command();
  build.price_shown = effect.cost;
  const std::uint64_t number = ++sent_count_;
  unanswered_[number] = effect;
  session_.command({}, build,
                   while_alive(this, [this, number](const Answer<client::Applied>& answer) {
                     unanswered_.erase(number);
                     replan();
                     if (!answer && answer.error().code != client::ErrorCode::PutToVote)
                       emit refused(as_sentence(answer.error().message));
                   }));
  emit sent(tool_->action);
}

}  // namespace borough::desktop
