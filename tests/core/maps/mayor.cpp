#include "tests/core/maps/mayor.hpp"

#include <algorithm>
#include <utility>

#include "core/rule_sets/rule_sets.hpp"
#include "core/world/catalogue.hpp"

namespace borough::test {

Mayor::Mayor(std::string start, std::uint64_t seed)
    : city_(
          find_rule_set("classic")->found({.seed = seed, .start = std::move(start)}).value().city),
      at_first_(city_->tiles()) {
  city_->set_attended(false);
}

std::int64_t Mayor::figure(std::string_view name) const {
  return city_->figures()[index_by_name(city_->rules().figures, name).value()];
}

std::string Mayor::verdict() const {
  const std::vector<FigureSpec>& figures = city_->rules().figures;
  return figures[index_by_name(figures, "scenario_result").value()]
      .choices[figure("scenario_result")];
}

void Mayor::wait_years(int years) { city_->advance(std::int64_t{768} * years); }

bool Mayor::build(std::string tool, TilePos from, TilePos to) {
  return city_->apply(BuildCommand{std::move(tool), from, to}).has_value();
}

void Mayor::fill_vacant_lots(const std::string& tool) {
  whole(tiles().size()).for_each([&](TilePos centre) {
    int streets = 0;
    int buildings = 0;
    for (const Side side : kSides) {
      const TileTraits& neighbour = traits(tiles().at_or_dirt(centre + toward(side) * 2).id);
      streets += neighbour.kind == TileKind::Road ? 1 : 0;
      buildings +=
          neighbour.kind == TileKind::Building || neighbour.kind == TileKind::House ? 1 : 0;
    }
    if (streets > 0 && buildings > 0 && streets + buildings == 4) build(tool, centre);
  });
}

void Mayor::rebuild() {
  whole(at_first_.size()).for_each([this](TilePos pos) {
    const TileTraits& was = traits(at_first_.at(pos).id);
    const TileTraits& is = traits(tiles().at(pos).id);
    if (was.road != 0 && is.road == 0) build("road", pos);
    if (!at_first_.at(pos).has(kCentre) || tiles().at(pos).has(kCentre)) return;
    const TileRect site = footprint(pos, was.side);
    const auto& tools = city_->rules().tools;
    const auto tool = std::ranges::find(
        tools, was.building, [](const ToolSpec& each) { return traits(each.building).building; });
    build("bulldoze", site.first, site.last);
    build(tool == tools.end() ? "residential" : tool->name, pos);
  });
  whole(at_first_.size()).for_each([this](TilePos pos) {
    if (at_first_.at(pos).has(kConducts) && !tiles().at(pos).has(kConducts)) build("wire", pos);
  });
}

}  // namespace borough::test
