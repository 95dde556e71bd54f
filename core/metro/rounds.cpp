#include "core/metro/rounds.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/metro/access.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {
namespace {

using classic::Site;

// How far a refuse truck looks for a home, try after try.
constexpr std::array kSearchReaches{6, 8, 12, 12, 16, 16, 20, 24, 24, 32, 32, 40, 48, 48, 64, 64};

constexpr int kRefuseOdds = 128, kRefuseCalls = 4, kRefuseTicks = 8;

// A building in a random column, at or just south of a random row.
std::optional<std::pair<TilePos, Site>> sample_site(const classic::Land& land, TilePos near,
                                                    int reach, Random& dice) {
  const TileRect area =
      TileRect{near - Offset{reach, reach}, near + Offset{reach, reach}}.clipped_to(land.size());
  const TilePos pick = dice.tile_in(area);
  for (int x = std::max(pick.x - 1, 0); x <= std::min(pick.x + 1, land.size().width - 1); ++x) {
    const std::span<const Site> below = land.sites_from({x, pick.y});
    if (!below.empty() && below[0].row <= pick.y + reach / 2 &&
        below[0].kind <= Site::Kind::Building)
      return std::pair{TilePos{x, below[0].row}, below[0]};
  }
  return std::nullopt;
}

bool is_home(const Site& site) {
  return site.kind == Site::Kind::Zone && site.zone == Zone::Residential;
}

// V14: from a factory, round a few homes and back.
void collect_refuse(City& city, TilePos centre) {
  const std::optional<Place> yard = road_access(city, centre);
  if (!yard || is_full(city.roads.network, *yard)) return;
  Trip round{.kind = VehicleKind::RefuseTruck, .wealth = 0, .home = *yard};
  TilePos last = centre;
  for (const int reach : kSearchReaches) {
    const auto found = sample_site(
        city.base.land, last, round.calls.empty() ? reach : kSearchReaches[0], city.base.random);
    if (!found || !is_home(found->second) || found->first == last ||
        round.calls.size() == kRefuseCalls)
      continue;
    const std::optional<Place> kerb = road_access(city, found->first);
    if (kerb && city.roads.network.joins(kerb->road, yard->road)) {
      round.calls.push_back({*kerb, kRefuseTicks});
      last = found->first;
    }
  }
  if (round.calls.empty()) return;
  round.calls.push_back({*yard});
  depart(city.roads, std::move(round));
}

void give_turn(City& city, TilePos pos, const Site& site) {
  if (site.kind == Site::Kind::Hazard && tiles::kFire.contains(city.base.land.at(pos).id))
    report(city, Emergency::Fire, pos);
  if (site.kind != Site::Kind::Zone || site.population == 0) return;
  if (site.zone == Zone::Industrial && city.base.random.one_in(kRefuseOdds))
    collect_refuse(city, pos);
  risk_emergencies(city, pos, is_home(site));
}

}  // namespace

void make_rounds(City& city) {
  const classic::Land& land = city.base.land;
  for (auto x = static_cast<int>(city.roads.now % kTicksPerCycle); x < land.size().width;
       x += kTicksPerCycle)
    for (const Site& site : land.sites(x)) give_turn(city, {x, site.row}, site);
}

}  // namespace borough::metro
