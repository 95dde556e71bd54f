#include "core/classic/hosting/commands.hpp"

#include <utility>

#include "core/build/plan.hpp"
#include "core/classic/hosting/description.hpp"
#include "core/classic/hosting/figures.hpp"

namespace borough::classic {
namespace {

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
  const auto index = figure_to_set(description(), command);
  if (!index) return std::unexpected(index.error());
  figure_table()[*index].set(city, static_cast<int>(command.value));
  return Effect{};
}

Outcome carry_out(City& city, const ActCommand& command) {
  const auto index = action_to_take(description(), command);
  if (!index) return std::unexpected(index.error());
  const auto disaster = static_cast<Disaster>(*index);
  const TileMap before = city.land.map();
  const Random dice_before = city.random;
  if (!unleash(city, disaster)) {
    city.random = dice_before;
    return std::unexpected(Refusal{RefusalCause::NothingToDo, std::string(why_not(disaster))});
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

void relight(City& city) {
  std::vector<TilePos> centres;
  std::vector<TilePos> plants;
  Census census;
  for (int x = 0; x < city.land.size().width; ++x) {
    for (const Site& site : city.land.sites(x)) {
      const TilePos pos{x, site.row};
      if (city.land.at(pos).has(kCentre)) centres.push_back(pos);
      if (site.building != Building::CoalPlant && site.building != Building::NuclearPlant) continue;
      plants.push_back(pos);
      ++census.buildings[site.building];
    }
  }
  city.power.supply(city.land, plants, power_capacity(census));
  for (const TilePos centre : centres) city.land.refresh_power(centre);
}

}  // namespace borough::classic
