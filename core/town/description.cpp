#include "core/town/description.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "core/town/lessons.hpp"
#include "core/town/rulebook.hpp"

namespace borough::town {
namespace {

using Value = std::int64_t;

struct Figure {
  FigureSpec spec;
  Value (*get)(const Town&, const Survey&);
};

template <auto Field>
Value stored(const Town& town, const Survey& /*survey*/) {
  return town.*Field;
}

template <auto Method>
Value surveyed(const Town& /*town*/, const Survey& survey) {
  return static_cast<Value>(std::invoke(Method, survey));
}

template <Zone Kind>
Figure demand_bar(const char* name, const char* label) {
  return {{name, label, "demand", Unit::Count, -kFullDemandBar, kFullDemandBar},
          [](const Town&, const Survey& survey) -> Value {
            return std::clamp(survey.demand(Kind), -kFullDemandBar, kFullDemandBar);
          }};
}

std::vector<std::string> rank_names() {
  std::vector<std::string> names(kRanks.size());
  std::ranges::transform(kRanks, names.begin(), &Rank::name);
  return names;
}

// The lessons follow these.
const std::vector<Figure>& figure_table() {
  using enum Unit;
  static const std::vector<Figure> table{
      {{"step", "Step", "status", Count}, stored<&Town::step>},
      {{"month", "Date", "status", Month}, stored<&Town::month>},
      {{"funds", "Funds", "status", Dollars}, stored<&Town::funds>},
      {{"population", "People", "status", Count}, surveyed<&Survey::people>},
      {{"jobs", "Jobs", "status", Count}, surveyed<&Survey::jobs>},
      {{"happiness", "Happiness", "status", Count, 0, 100}, surveyed<&Survey::happiness>},
      {{"rank", "Rank", "status", Choice, 0, kRanks.size() - 1, false, rank_names()},
       surveyed<&Survey::rank>},
      {{"speed",
        "Speed",
        "status",
        Choice,
        0,
        kFramesPerMonth.size() - 1,
        true,
        {"Paused", "Auto", "Fast", "Faster"}},
       stored<&Town::speed>},
      demand_bar<Zone::Residential>("demand_residential", "Homes"),
      demand_bar<Zone::Commercial>("demand_commercial", "Shops"),
      demand_bar<Zone::Industrial>("demand_industrial", "Workshops"),
      {{"tax", "Tax rate", "budget", Count, 0, kMaxTax, true}, stored<&Town::tax>},
      {{"forecast_income", "Income", "forecast", Dollars},
       [](const Town& town, const Survey& survey) { return survey.income(town.tax); }},
      {{"forecast_upkeep", "Upkeep", "forecast", Dollars},
       [](const Town&, const Survey& survey) { return -survey.upkeep(); }},
      {{"forecast_balance", "A month", "forecast", Dollars},
       [](const Town& town, const Survey& survey) {
         return survey.income(town.tax) - survey.upkeep();
       }},
  };
  return table;
}

struct Overlay {
  OverlaySpec spec;
  int (*value_at)(const TileMap&, TilePos);
};

// The least smoke stops a home, so it starts well up the scale.
int smoke_shade(const TileMap& map, TilePos pos) {
  const int smoke = smoke_at(map, pos);
  return smoke == 0 ? 0 : std::min(100 + 25 * smoke, 255);
}

int power_category(const TileMap& map, TilePos pos) {
  if (!tiles::kTownBuildings.contains(map.at(pos).id)) return 0;
  return map.at(pos).has(kPowered) ? 1 : 2;
}

int land_value_shade(const TileMap& map, TilePos pos) {
  return is_kind(map.at(pos), TileKind::Water) ? 0 : land_value_at(map, pos) * 255 / kTopLandValue;
}

const std::vector<Overlay>& overlay_table() {
  using enum OverlayScale;
  static const std::vector<Overlay> table{
      {{"smoke", "Smoke", 1, MoreIsWorse, {"Clean", "Thick"}}, smoke_shade},
      {{"power", "Power", 1, Categories, {"Powered", "No power"}}, power_category},
      {{"land_value", "Land value", 1, MoreIsBetter, {"Plain", "Sought after"}}, land_value_shade},
  };
  return table;
}

std::vector<ToolSpec> town_tools() {
  using enum ToolAction;
  using enum DragShape;
  return {{"bulldoze", "Bulldozer", Bulldoze, Area, 0, 0, tiles::kDirt, true},
          {"road", "Road", Road, Line, kRoadPrice, 0, tiles::kPlainRoads.first, true},
          {"home", "Home", Building, Area, kHomePrice, 0, tiles::kTownHome, true},
          {"shop", "Shop", Building, Area, kShopPrice, 0, tiles::kTownShop, true},
          {"workshop", "Workshop", Building, Area, kWorkshopPrice, 0, tiles::kTownWorkshop, true},
          {"plant", "Power plant", Building, None, kPlantPrice, 0, tiles::kTownPlant, true},
          {"park", "Park", Park, Area, kParkPrice, 0, tiles::kParks.first, true}};
}

RulesDescription describe_rules() {
  RulesDescription rules{
      .name = "town",
      .label = "Town",
      .version = 1,
      .default_size = kSize,
      .min_size = kSize,
      .max_size = kSize,
      .tools = town_tools(),
      .actions = {{std::string(kNextMonth), "Next month", "time"},
                  {std::string(kRestart), "Start afresh", "town",
                   "Everything built is cleared away, and the funds, the date and the ledger begin "
                   "again. Lessons stay done."}},
      .export_formats = {"borough"},
      .rulebook = rulebook(),
      .has_ledger = true,
      .undo_until = "step"};
  for (const Figure& figure : figure_table()) rules.figures.push_back(figure.spec);
  int number = 0;
  for (const Lesson& lesson : lessons())
    rules.figures.push_back({.name = fmt::format("lesson_{}", ++number),
                             .label = std::string(lesson.goal),
                             .group = std::string(kLessonsGroup),
                             .unit = Unit::Switch,
                             .max = 1,
                             .hint = std::string(lesson.hint)});
  for (const Overlay& overlay : overlay_table()) rules.overlays.push_back(overlay.spec);
  return rules;
}

}  // namespace

const RulesDescription& description() {
  static const RulesDescription rules = describe_rules();
  return rules;
}

std::vector<std::int64_t> figures_of(const Town& town) {
  const Survey survey = survey_of(town);
  std::vector<std::int64_t> values;
  for (const Figure& figure : figure_table()) values.push_back(figure.get(town, survey));
  values.insert(values.end(), town.lessons.begin(), town.lessons.end());
  return values;
}

Grid<std::uint8_t> overlay_of(const Town& town, std::size_t index) {
  Grid<std::uint8_t> grid(kSize);
  in_reading_order([&](TilePos pos) {
    grid[{pos.x, pos.y}] =
        static_cast<std::uint8_t>(overlay_table().at(index).value_at(town.map, pos));
  });
  return grid;
}

}  // namespace borough::town
