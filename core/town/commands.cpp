#include "core/town/commands.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/build/plan.hpp"
#include "core/town/description.hpp"
#include "core/town/lessons.hpp"
#include "core/town/month.hpp"
#include "core/world/terrain.hpp"

namespace borough::town {
namespace {

// T17.
Effect start_afresh(Town& town) {
  Town opening{.map = first_land(town),
               .seed = town.seed,
               .lessons = town.lessons,
               .step = town.step + 1,
               .frame = town.frame,
               .attended = town.attended};
  Effect effect{.cost = town.funds - opening.funds};
  whole(kSize).for_each([&](TilePos pos) {
    if (town.map.at(pos) != opening.map.at(pos))
      effect.tiles.push_back({pos, town.map.at(pos), opening.map.at(pos)});
  });
  town = std::move(opening);
  return effect;
}

}  // namespace

Outcome carry_out(Town& town, const BuildCommand& command) {
  Plan planned = plan(town.map, description().tools, {town.funds}, command);
  if (planned.refusal) return std::unexpected(std::move(*planned.refusal));
  impose(town, planned.effect);
  return std::move(planned.effect);
}

Outcome carry_out(Town& town, const SetCommand& command) {
  if (const auto figure = figure_to_set(description(), command); !figure)
    return std::unexpected(figure.error());
  (command.figure == "tax" ? town.tax : town.speed) = static_cast<int>(command.value);
  mark_lessons(town);
  return Effect{};
}

Outcome carry_out(Town& town, const ActCommand& command) {
  if (const auto action = action_to_take(description(), command); !action)
    return std::unexpected(action.error());
  if (command.action == kRestart) return start_afresh(town);
  turn_month(town);
  return Effect{};
}

void impose(Town& town, const Effect& effect) {
  for (const TileEdit& edit : effect.tiles) town.map.set(edit.pos, edit.after);
  town.funds -= effect.cost;
  share_out_power(town.map);
  mark_lessons(town);
}

TileMap first_land(const Town& town) {
  return town.seed ? small_terrain(*town.seed) : terrain_of(town.map);
}

}  // namespace borough::town
