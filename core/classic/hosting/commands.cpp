#include "core/classic/hosting/commands.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/build/plan.hpp"
#include "core/classic/hosting/description.hpp"
#include "core/classic/hosting/figures.hpp"

namespace borough::classic {
namespace {

std::unexpected<Refusal> refuse(RefusalCause cause, std::string message) {
  return std::unexpected(Refusal{cause, std::move(message)});
}

std::string_view why_not(Disaster disaster) {
  switch (disaster) {
    case Disaster::Flood: return "the flood found no shore with low land beside it";
    case Disaster::Monster: return "the monster found no open water to come from";
    case Disaster::Meltdown: return "the city has no nuclear plant";
    default: return "the fire found nothing to burn";
  }
}

}  // namespace

Outcome carry_out(City& city, const BuildCommand& command) {
  Plan planned = plan(city.land.map(), description().tools,
                      {city.budget.funds, city.settings.auto_bulldoze}, command);
  if (planned.refusal) return std::unexpected(std::move(*planned.refusal));
  impose(city, planned.effect);
  return std::move(planned.effect);
}

Outcome carry_out(City& city, const SetCommand& command) {
  const std::optional<std::size_t> index = index_by_name(description().figures, command.figure);
  if (!index || !figure_table()[*index].set) {
    std::vector<std::string_view> names;
    for (const FigureSpec& spec : description().figures)
      if (spec.settable) names.push_back(spec.name);
    return refuse(RefusalCause::UnknownName,
                  fmt::format("there is no such setting; there are {}", fmt::join(names, ", ")));
  }
  const Figure& figure = figure_table()[*index];
  if (command.value < figure.spec.min || command.value > figure.spec.max)
    return refuse(RefusalCause::OutOfRange,
                  fmt::format("{} must be from {} to {}, not {}", figure.spec.name, figure.spec.min,
                              figure.spec.max, command.value));
  figure.set(city, static_cast<int>(command.value));
  return Effect{};
}

Outcome carry_out(City& city, const ActCommand& command) {
  const std::optional<std::size_t> index = index_by_name(description().actions, command.action);
  if (!index) {
    std::vector<std::string_view> names;
    for (const ActionSpec& spec : description().actions) names.push_back(spec.name);
    return refuse(RefusalCause::UnknownName,
                  fmt::format("there is no such action; there are {}", fmt::join(names, ", ")));
  }
  const auto disaster = static_cast<Disaster>(*index);
  const TileMap before = city.land.map();
  const Random dice_before = city.random;
  if (!unleash(city, disaster)) {
    city.random = dice_before;
    return refuse(RefusalCause::NothingToDo, std::string(why_not(disaster)));
  }
  Effect effect;
  whole(before.size()).for_each([&](TilePos pos) {
    if (before.at(pos) != city.land.at(pos))
      effect.tiles.push_back({pos, view_of(before.at(pos)), city.land.at(pos)});
  });
  return effect;
}

void impose(City& city, const Effect& effect) {
  for (const TileEdit& edit : effect.tiles)
    if (is_known(edit.after.id)) city.land.set(edit.pos, edit.after);
  city.budget.funds -= effect.cost;
}

}  // namespace borough::classic
