#include "core/metro/hosting/remedies.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/build/plan.hpp"
#include "core/build/street_tools.hpp"

namespace borough::metro {
namespace {

// Half of what a connection may order at once.
constexpr std::size_t kMostDrags = 100;

// Takes the longer of the straight runs that begin at the first of the tiles, and gives its ends.
std::pair<TilePos, TilePos> take_run(std::set<TilePos>& tiles) {
  const TilePos first = *tiles.begin();
  const auto end_toward = [&](Side side) {
    TilePos last = first;
    while (tiles.contains(last + toward(side))) last = last + toward(side);
    return last;
  };
  const TilePos last = std::ranges::max(end_toward(Side::East), end_toward(Side::South), {},
                                        [=](TilePos end) { return tiles_between(first, end); });
  TileRect{first, last}.for_each([&](TilePos pos) { tiles.erase(pos); });
  return {first, last};
}

Remedy widening(const City& city, TilePos head, std::span<const TilePos> way,
                const ToolSpec& tool) {
  const int lanes = spec_of(Street::from(tool.street).road).lanes;
  std::set<TilePos> narrow;
  for (const TilePos pos : way)
    if (city.roads.network.ways_at(pos) != 0 &&
        spec_of(street_at(city.streets, pos).road).lanes < lanes)
      narrow.insert(pos);
  if (std::ranges::none_of(narrow, [=](TilePos pos) { return tiles_between(pos, head) <= 1; }))
    return {};
  Remedy remedy{fmt::format("Widen to {} lanes", 2 * lanes)};
  const BuildTerms terms{std::numeric_limits<Money>::max(), false, &city.streets};
  while (!narrow.empty() && remedy.builds.size() < kMostDrags) {
    const auto [from, to] = take_run(narrow);
    const Plan planned = plan(city.base.land.map(), street_tools(), terms, {tool.name, from, to});
    if (planned.refusal) continue;
    remedy.builds.push_back({tool.name, from, to, planned.effect.cost});
    remedy.cost += planned.effect.cost;
  }
  return remedy;
}

}  // namespace

std::vector<Remedy> ways_to_widen(const City& city, TilePos head, std::span<const TilePos> way) {
  std::vector<Remedy> remedies;
  for (const std::string_view name : {"wide_street", "boulevard"}) {
    Remedy remedy =
        widening(city, head, way, *std::ranges::find(street_tools(), name, &ToolSpec::name));
    if (!remedy.builds.empty()) remedies.push_back(std::move(remedy));
  }
  return remedies;
}

}  // namespace borough::metro
