#include "client/desktop/panels/first_steps.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "client/desktop/panels/scenario_card.hpp"
#include "core/world/catalogue.hpp"

namespace borough::desktop {
namespace {

constexpr std::int64_t kPeopleOfATown = 2000;

struct Groundwork {
  std::set<Building> built{};
  std::optional<TilePos> roadless{}, dark{};  // A zone of each kind.
};

bool has_way_beside(const TileMap& map, TilePos zone) {
  const auto is_way = [&](Offset offset) {
    return traits(map.at_or_dirt(zone + offset).id).drivable;
  };
  return std::ranges::any_of(std::array{-1, 0, 1}, [&](int along) {
    return is_way({along, -2}) || is_way({along, 2}) || is_way({-2, along}) || is_way({2, along});
  });
}

Groundwork groundwork_on(const TileMap& map) {
  Groundwork found;
  whole(map.size()).for_each([&](TilePos pos) {
    const Tile tile = map.at(pos);
    if (!tile.has(kCentre)) return;
    const Building building = traits(tile.id).building;
    found.built.insert(building);
    if (building < Building::Residential || building > Building::Industrial) return;
    if (!has_way_beside(map, pos)) found.roadless = pos;
    if (!tile.has(kPowered)) found.dark = pos;
  });
  return found;
}

}  // namespace

FirstStepsCard::FirstStepsCard()
    : StepCard(tr("First steps")),
      show_me_(
          make_button(Icon::Place, tr("Show me one"), [this] { emit place_chosen(trouble_); })) {
  setAccessibleName(tr("First steps"));
  QToolButton* close =
      make_icon_button(Icon::Close, tr("Hide the first steps"), [this] { emit dismissed(); });
  close->setIconSize({12, 12});
  add_to_heading(close);
  layout()->addWidget(show_me_);
}

bool FirstStepsCard::applies_to(const Figures& figures) {
  outgrown_ = outgrown_ || figures.value("population") >= kPeopleOfATown;
  return !outgrown_ && !has_lessons(figures.rules) && !ScenarioCard::applies_to(figures);
}

void FirstStepsCard::show_map(const TileMap& map) {
  struct Step {
    bool done = false;
    QString goal{}, hint{};
    std::optional<TilePos> trouble{};
  };
  const auto [built, roadless, dark] = groundwork_on(map);
  const std::array<Step, 6> steps{{
      {built.contains(Building::CoalPlant) || built.contains(Building::NuclearPlant),
       tr("Build a coal plant"),
       tr("Choose it below, and click on the map. It smokes, so leave room for homes far off.")},
      {built.contains(Building::Residential), tr("Zone land for homes"),
       tr("Choose Residential, and drag out a strip of about eight zones, two deep, so that a road "
          "can reach each.")},
      {built.contains(Building::Industrial), tr("Zone land for work"),
       tr("Drag out about four Industrial zones near the plant. Shops can wait until there are "
          "people.")},
      {!roadless, tr("Run a road beside every zone"),
       tr("Join the homes to the industry, so that people can get to work."), roadless},
      {!dark, tr("Bring power to every zone"),
       tr("Drag a power line from the plant, across any roads. Zones that touch pass power on. It "
          "flows only while time runs."),
       dark},
      {false, tr("Grow to %1 people").arg(count_text(kPeopleOfATown)),
       tr("Zone more of whatever has the most demand, in the bars above. If a zone stays empty, "
          "inspect it.")},
  }};
  const auto done = static_cast<int>(std::ranges::find(steps, false, &Step::done) - steps.begin());
  const Step& next = steps[done];
  show_step(done, static_cast<int>(steps.size()), next.goal, next.hint);
  show_me_->setVisible(next.trouble.has_value());
  trouble_ = next.trouble.value_or(TilePos{});
}

}  // namespace borough::desktop
