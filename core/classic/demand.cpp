#include "core/classic/demand.hpp"

#include <algorithm>

namespace borough::classic {
namespace {

constexpr double kBirthRate = 0.02;
constexpr double kMaxLabourBase = 1.3;
constexpr double kPeoplePerShop = 3.7;
constexpr ByLevel<double> kOutsideMarket{1.2, 1.1, 0.98};
constexpr double kMinIndustry = 5;
constexpr double kFirstSettlersRatio = 1.3;
constexpr double kMaxRatio = 2;
constexpr double kValveGain = 600;
constexpr std::array<int, kMaxTax + 1> kTaxTerms{200,  150,  120,  100,  80,   50,   30,
                                                 0,    -10,  -40,  -100, -150, -200, -250,
                                                 -300, -350, -400, -450, -500, -550, -600};

ByZone<double> growth_ratios(const Census& census, const History& history, int level,
                             NextDoor next_door) {
  const int residents = census.residential() / 8;
  const double earlier_jobs = static_cast<double>(history[Record::Commercial].monthly[1]) +
                              history[Record::Industrial].monthly[1];
  const double commuters = next_door.workers / 8.0;
  const double earlier_residents = history[Record::Residential].monthly[1] + commuters;
  const double employment = residents == 0 ? 1 : (earlier_jobs + next_door.jobs / 8.0) / residents;
  const double labour_base =
      earlier_jobs == 0 ? 1 : std::clamp(earlier_residents / earlier_jobs, 0.0, kMaxLabourBase);

  const double homes = residents + residents * (employment - 1) + kBirthRate * residents;
  const double shops = (census.total_population() + commuters) / kPeoplePerShop * labour_base;
  const double industry =
      std::max(census.industrial() * labour_base * kOutsideMarket[level], kMinIndustry);
  return {residents == 0 ? kFirstSettlersRatio : homes / residents,
          shops / std::max(census.commercial(), 1), industry / std::max(census.industrial(), 1)};
}

}  // namespace

void update_valves(Demand& demand, const Census& census, const History& history, int tax, int level,
                   NextDoor next_door) {
  const ByZone<double> ratios = growth_ratios(census, history, level, next_door);
  const int tax_term = kTaxTerms[std::min(tax + level, kMaxTax)];
  for (const Zone zone : kZones) {
    const double step = (std::min(ratios[zone], kMaxRatio) - 1) * kValveGain + tax_term;
    const double limit = kValveLimits[zone];
    const double ceiling = demand.capped[zone] ? 0 : limit;
    demand.valves[zone] = static_cast<int>(std::clamp(demand.valves[zone] + step, -limit, ceiling));
  }
}

bool needs_cap(Zone zone, const Census& census) {
  constexpr ByZone<int> kThresholds{500, 100, 70};
  const ByZone<int> reliefs{census.stadiums(), census.buildings[Building::Airport],
                            census.buildings[Building::Seaport]};
  return census.population[zone] > kThresholds[zone] && reliefs[zone] == 0;
}

}  // namespace borough::classic
