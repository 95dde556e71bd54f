#include "core/classic/hosting/soundness.hpp"

#include <algorithm>

namespace borough::classic {
namespace {

bool is_within(std::int64_t value, std::int64_t low, std::int64_t high) {
  return value >= low && value <= high;
}

bool is_heading(int heading) { return is_within(heading, 0, kHeadingCount - 1); }

bool all_within(const auto& values, std::int64_t low, std::int64_t high) {
  return std::ranges::all_of(values,
                             [=](std::int64_t value) { return is_within(value, low, high); });
}

bool all_near_zero(std::initializer_list<std::int64_t> values, std::int64_t bound) {
  return all_within(values, -bound, bound);
}

// Where the rules set no limit, these are beyond any game and yet safe to add and multiply.
constexpr int kMostPerTile = 64;
constexpr int kLargeAmount = 1 << 20;
constexpr int kLongCountdown = 1 << 30;

bool is_sound(const Body& body, std::initializer_list<Point> goals,
              std::initializer_list<std::int64_t> countdowns) {
  const auto is_near = [](Point point) { return all_near_zero({point.x, point.y}, kLargeAmount); };
  return is_heading(body.heading) && is_near(body.at) && std::ranges::all_of(goals, is_near) &&
         all_near_zero(countdowns, kLongCountdown);
}

bool are_sound(const Movers& movers, Size size) {
  const auto& [train, ship, plane, helicopter, tornado, monster, explosions, last_id] = movers;
  return (!train || is_sound(*train, {}, {train->frames_left})) &&
         (!ship || (is_sound(*ship, {}, {ship->frames_left}) && is_heading(ship->course) &&
                    is_within(ship->came_from, kNoHeading, kHeadingCount - 1))) &&
         (!plane || is_sound(*plane, {plane->goal}, {})) &&
         (!helicopter || is_sound(*helicopter, {helicopter->goal, helicopter->home},
                                  {helicopter->patrol_frames, helicopter->quiet_frames})) &&
         (!tornado || is_sound(*tornado, {}, {tornado->fragile_frames})) &&
         (!monster || is_sound(*monster, {monster->goal}, {monster->fragile_frames})) &&
         std::ssize(explosions) <= size.area() &&
         std::ranges::all_of(explosions, [](const Explosion& each) {
           return is_sound(each, {}, {each.frames_left});
         });
}

bool is_sound(const Census& census, Size size) {
  const int most = kMostPerTile * size.area();
  return all_within(census.zones, 0, most) && all_within(census.population, 0, most) &&
         all_within(census.buildings, 0, most) &&
         all_within(
             std::array{census.centres, census.powered, census.roads, census.rails, census.fires},
             0, most);
}

bool are_sound(const Maps& maps, Size size) {
  const auto is_modest = [](const CoarseLayer* layer) {
    return all_within(layer->cells(), -kLargeAmount, kLargeAmount);
  };
  const auto& [land_value, pollution, crime] = maps.averages;
  return std::ranges::all_of(std::array{&maps.police_stations, &maps.fire_stations, &maps.police,
                                        &maps.fire, &maps.commerce, &maps.growth},
                             is_modest) &&
         size.contains(maps.centre) && size.contains(maps.pollution_peak) &&
         all_near_zero({land_value, pollution, crime}, kLargeAmount);
}

bool is_sound(const Budget& budget) {
  return is_within(budget.tax, 0, kMaxTax) && all_within(budget.funding, 0, 100) &&
         all_near_zero({budget.funds, budget.cash_flow}, kMaxMoney) &&
         all_within(budget.requests, 0, kMaxMoney) &&
         std::ranges::all_of(kServices, [&](Service paid) {
           return is_within(budget.effects[paid], 0, kFullEffects[paid]);
         });
}

bool is_sound(const Evaluation& seen) {
  return is_within(seen.city_class, 0, std::ssize(kPopulationMarks)) &&
         all_near_zero({seen.score, seen.approval, seen.average_traffic}, kLargeAmount) &&
         all_near_zero({seen.population, seen.change, seen.assessed_value}, kMaxMoney) &&
         all_within(seen.votes, 0, kLargeAmount);
}

bool is_sound(const Time& time) {
  return all_within(std::array{time.frame, time.rule_frame, time.step, time.clock}, 0, kMaxTime);
}

bool is_sound(const Demand& demand) {
  return std::ranges::all_of(
      kZones, [&](Zone zone) { return all_near_zero({demand.valves[zone]}, kValveLimits[zone]); });
}

}  // namespace

bool is_playable(Size size) {
  return is_within(size.width, kMinMapSide, kMaxMapSide) &&
         is_within(size.height, kMinMapSide, kMaxMapSide);
}

bool has_tiles_of_a_city(const TileMap& map) {
  return std::ranges::all_of(
      map.ids(), [](TileId id) { return is_known(id) && !tiles::kTownBuildings.contains(id); });
}

bool is_sound(const TileMap& map, const TileSet& lit) {
  bool lit_on_the_map = true;
  lit.for_each([&](TilePos pos) { lit_on_the_map = lit_on_the_map && map.contains(pos); });
  return lit_on_the_map && has_tiles_of_a_city(map) &&
         std::ranges::max(map.flags()) <= kAllTileFlags;
}

bool is_sound(const City& city, Size size) {
  const auto on_the_map = [size](TilePos pos) { return size.contains(pos); };
  return is_sound(city.time) && is_within(city.settings.speed, 0, kMaxSpeed) &&
         is_within(city.settings.level, 0, 2) && is_sound(city.census, size) &&
         is_sound(city.counting, size) &&
         is_within(city.total_population, 0, std::int64_t{3} * kMostPerTile * size.area()) &&
         is_sound(city.demand) && is_sound(city.budget) && is_sound(city.evaluation) &&
         is_within(city.advisor.last_population, 0, kMaxMoney) &&
         all_near_zero({city.flood_timer, city.history.crime_trend, city.history.pollution_trend},
                       kLargeAmount) &&
         is_within(city.scenario.number, 0, std::ssize(scenarios())) &&
         city.scenario.verdict <= Verdict::Lost && std::ranges::all_of(city.plants, on_the_map) &&
         are_sound(city.maps, size) && are_sound(city.movers, size);
}

}  // namespace borough::classic
