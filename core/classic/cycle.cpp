#include "core/classic/cycle.hpp"

#include "core/classic/buildings.hpp"
#include "core/classic/disasters.hpp"
#include "core/classic/scan.hpp"
#include "core/classic/traffic.hpp"

namespace borough::classic {
namespace {

constexpr int kScanPhases = 8;
constexpr int kGrowthFadePeriod = 5;

// C1 and C3. The two fast-forward speeds are speed 3 with more of its frames in each 50 ms.
struct Pace {
  int rule_frames = 0;
  int frames_per_step = 1;
  // The cycles between rebuilds.
  int power = 5, pollution = 17, crime = 18, density = 19, fire = 20;
};
constexpr std::array<Pace, kMaxSpeed + 1> kPaces{{
    {0},
    {1, 5, 2, 2, 1, 1, 1},
    {1, 3, 4, 7, 8, 9, 10},
    {1},
    {4},
    {16},
}};

bool is_due(const City& city, int Pace::* period) {
  return city.time.cycle() % kPaces[city.settings.speed].*period == 0;
}

void begin_cycle(City& city) {
  if (city.time.cycle() == 1) evaluate(city);
  ++city.time.clock;
  if (city.time.cycle() % 2 == 0) {
    city.total_population = city.census.total_population();
    update_valves(city.demand, city.census, city.history, city.budget.tax, city.settings.level,
                  city.agents != nullptr ? city.agents->next_door() : NextDoor{});
  }
  begin_scan(city);
}

void scan_part(City& city, int part) {
  const int width = city.land.size().width;
  scan_columns(city, (part - 1) * width / kScanPhases, part * width / kScanPhases);
  if (part == kScanPhases) city.census = city.counting;
}

void keep_books(City& city) {
  if (city.time.clock % kTicksPerMonth != 0) return;
  record_month(city.history, city.census, city.maps.averages, city.budget.cash_flow);
  review_hospitals_and_churches(city);

  if (city.time.clock % kTicksPerYear != 0) return;
  record_year(city.history);
  const Accounts accounts = draw_up_accounts(city.budget, city.census, city.total_population,
                                             city.maps.averages.land_value, city.settings.level);
  if (!settle(city.budget, accounts, city.total_population)) report(city, Subject::Shortfall);
  evaluate(city);
}

void take_stock(City& city) {
  if (city.time.cycle() % kGrowthFadePeriod == 0) fade_growth(city.maps);
  if (!city.agents) fade_traffic(city.maps.traffic);
  check_deadline(city);
  check_milestones(city);
  advise(city);
}

}  // namespace

void run_step(City& city) {
  const auto phase = static_cast<int>(city.time.step++ % kPhases);
  switch (phase) {
    case 0: begin_cycle(city); break;
    case 9: keep_books(city); break;
    case 10: take_stock(city); break;
    case 11:
      if (is_due(city, &Pace::power) &&
          !city.power.supply(city.land, city.plants, power_capacity(city.census)))
        report(city, Subject::PowerShortage);
      break;
    case 12:
      if (is_due(city, &Pace::pollution))
        rebuild_land_value_and_pollution(city.maps, city.land, city.random);
      break;
    case 13:
      if (is_due(city, &Pace::crime)) rebuild_police_and_crime(city.maps);
      break;
    case 14:
      if (is_due(city, &Pace::density)) rebuild_density(city.maps, city.land);
      break;
    case 15:
      if (is_due(city, &Pace::fire)) rebuild_fire_coverage(city.maps);
      run_disasters(city);
      break;
    default: scan_part(city, phase);
  }
}

void run_frame(City& city) {
  const Pace& pace = kPaces[city.settings.speed];
  if (pace.rule_frames == 0) return;
  ++city.time.frame;
  for (int frame = 0; frame < pace.rule_frames; ++frame) {
    ++city.time.rule_frame;
    if (pace.frames_per_step == 1 || city.time.rule_frame % pace.frames_per_step == 0)
      city.agents ? city.agents->tick() : run_step(city);
    move_all(city);
    city.land.animate();
  }
}

}  // namespace borough::classic
