#include "tests/core/metro/towns.hpp"

#include "core/classic/buildings.hpp"
#include "core/metro/hosting/rule_set.hpp"

namespace borough::metro {

Town::Town() {
  std::vector<std::string> repairs;
  city =
      found_city(
          {.size = Size{64, 32}, .flat = true, .funds = 1'000'000, .settings = {{"disasters", 0}}},
          repairs)
          .value();
}

Outcome Town::try_to(const std::string& tool, TilePos from, TilePos to) const {
  return carry_out(*city, BuildCommand{tool, from, to});
}

void Town::grow(TilePos centre, Zone zone, int level) const {
  classic::write_building(city->base.land, centre, zone_centre(zone, level, 1));
}

void Town::lay_out_street(bool mixed, const std::string& way, int level) const {
  build(way, {0, 16}, {63, 16});
  for (int lot = 0; lot < 20; ++lot) {
    const bool is_home = mixed ? lot % 2 == 0 : lot < 10;
    for (const int y : {14, 18})
      grow({2 + 3 * lot, y}, is_home ? Zone::Residential : Zone::Commercial, level);
  }
}

void Town::run_traffic(int ticks) const {
  for (; ticks > 0; --ticks) city->move_agents();
}

bool Town::run_traffic_until(const std::function<bool()>& done) const {
  for (int tick = 0; tick < 2000 && !done(); ++tick) run_traffic(1);
  return done();
}

}  // namespace borough::metro
