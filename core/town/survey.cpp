#include "core/town/survey.hpp"

#include <algorithm>
#include <cstdlib>

namespace borough::town {
namespace {

int sum_in_reach(const TileMap& map, TilePos pos, auto&& amount) {
  int sum = 0;
  for (int dy = -kReach; dy <= kReach; ++dy)
    for (int dx = std::abs(dy) - kReach; dx <= kReach - std::abs(dy); ++dx)
      sum += amount(map.at_or_dirt(pos + Offset{dx, dy}));
  return sum;
}

bool is_beside(const TileMap& map, TilePos pos, TileKind kind) {
  return std::ranges::any_of(
      kSides, [&](Side side) { return is_kind(map.at_or_dirt(pos + toward(side)), kind); });
}

int smoke_from(Tile tile) {
  if (tile.id == tiles::kTownPlant) return kPlantSmoke;
  if (is_kind(tile, TileKind::Park)) return -kSmokeClearedByPark;
  return zone_of(tile.id) == Zone::Industrial && traits(tile.id).level > 0 ? kWorkshopSmoke : 0;
}

// Only homes that are lived in have a say in happiness.
struct Households {
  int count = 0, in_smoke = 0, land_value = 0;
};

// So much of a weight as `have` is of `need`, and no more than all of it.
int share_of(int weight, int have, int need) { return weight * std::min(have, need) / need; }

// T16.
int happiness_of(const Survey& survey, const Households& homes, int tax) {
  int happiness =
      kBaseHappiness + (tax > kUsualTax ? -kUnhappinessPerTaxPoint * (tax - kUsualTax)
                                        : std::min(kMostLowTaxHappiness, kUsualTax - tax));
  if (homes.count > 0)
    happiness += share_of(kWorkHappiness, survey.jobs() * kPeoplePerJob, survey.people()) +
                 share_of(kParkHappiness, survey.parks * kPeoplePerPark, survey.people()) -
                 share_of(kSmokeUnhappiness, homes.in_smoke, homes.count) +
                 homes.land_value / homes.count;
  return std::clamp(happiness, 0, 100);
}

}  // namespace

void share_out_power(TileMap& map) {
  auto spare = kZonesPerPlant * std::ranges::count(map.ids(), tiles::kTownPlant);
  in_reading_order([&](TilePos pos) {
    const TileId id = map.at(pos).id;
    map.set(pos, fresh(id).with(kPowered, zone_of(id) ? spare-- > 0 : id == tiles::kTownPlant));
  });
}

bool has_road(const TileMap& map, TilePos pos) { return is_beside(map, pos, TileKind::Road); }

bool has_park_in_reach(const TileMap& map, TilePos pos) {
  return sum_in_reach(map, pos, [](Tile tile) { return is_kind(tile, TileKind::Park) ? 1 : 0; }) >
         0;
}

int smoke_at(const TileMap& map, TilePos pos) {
  return std::max(sum_in_reach(map, pos, smoke_from), 0);
}

int land_value_at(const TileMap& map, TilePos pos) {
  return (has_park_in_reach(map, pos) ? kParkValue : 0) +
         (is_beside(map, pos, TileKind::Water) ? kWaterValue : 0) +
         (is_beside(map, pos, TileKind::Forest) ? kTreesValue : 0);
}

int Survey::demand(Zone zone) const {
  if (zone == Zone::Commercial) return people() * kShopJobsPer100 / 100 - shop_jobs();
  if (zone == Zone::Industrial) return people() * kWorkshopJobsPer100 / 100 - workshop_jobs();
  const int put_off = people() * kPercentLeavingPerPoint * std::max(kContent - happiness, 0) / 100;
  return kPioneers + kPeoplePerJob * jobs() - people() - put_off;
}

// Doubled above and below, so that half a job is not rounded away early.
Money Survey::income(int tax) const { return (2 * people() + jobs()) * tax / 20; }

Money Survey::upkeep() const {
  return kRoadUpkeep * roads + kParkUpkeep * parks + kPlantUpkeep * plants;
}

std::size_t Survey::rank() const {
  return std::ranges::count_if(kRanks,
                               [this](const Rank& each) { return people() >= each.people; }) -
         1;
}

Survey survey_of(const Town& town) {
  Survey survey;
  Households homes;
  in_reading_order([&](TilePos pos) {
    const Tile tile = town.map.at(pos);
    if (is_kind(tile, TileKind::Road)) ++survey.roads;
    if (is_kind(tile, TileKind::Park)) ++survey.parks;
    if (tile.id == tiles::kTownPlant) ++survey.plants;
    const std::optional<Zone> zone = zone_of(tile.id);
    if (!zone) return;
    ++survey.zones[index_of(*zone)];
    survey.levels[index_of(*zone)] += traits(tile.id).level;
    if (!tile.has(kPowered)) ++survey.dark_zones;
    if (zone != Zone::Residential) return;

    const int in_smoke = smoke_at(town.map, pos) > 0 ? 1 : 0;
    survey.homes_in_smoke += in_smoke;
    if (traits(tile.id).level == 0) return;
    ++homes.count;
    homes.in_smoke += in_smoke;
    homes.land_value += land_value_at(town.map, pos);
  });
  survey.happiness = happiness_of(survey, homes, town.tax);
  return survey;
}

}  // namespace borough::town
