#include "core/classic/advisor.hpp"

#include <algorithm>
#include <utility>

#include "core/classic/city.hpp"

namespace borough::classic {
namespace {

constexpr int kTicksPerRound = 64;

bool is_urgent(Subject subject) {
  return subject == Subject::Pollution || subject == Subject::Crime ||
         subject == Subject::Congestion;
}

bool update_cap(City& city, Zone zone) {
  return city.demand.capped[zone] = needs_cap(zone, city.census);
}

struct Finding {
  Subject subject = Subject::None;
  bool holds = false;
  std::optional<TilePos> where{};
};

Finding run_check(City& city) {
  const Census& census = city.census;
  const ByService<int>& effects = city.budget.effects;
  const int zones = census.all_zones();
  const int people = city.total_population;
  const auto lacks = [&](Building station) {
    return people > 60 && census.buildings[station] == 0;
  };
  const auto starves = [&](Service service) { return people > 20 && effects[service] < 700; };

  // Advice to zone more must not contradict the demand bars.
  const auto scarce = [&](Zone zone, int one_in) {
    return census.zones[zone] <= zones / one_in && city.demand.valves[zone] >= 0;
  };

  switch (city.time.clock % kTicksPerRound) {
    case 1: return {Subject::NeedResidential, scarce(Zone::Residential, 4)};
    case 5: return {Subject::NeedCommercial, scarce(Zone::Commercial, 8)};
    case 10: return {Subject::NeedIndustrial, scarce(Zone::Industrial, 8)};
    case 14: return {Subject::NeedRoads, zones > 10 && census.roads < 2 * zones};
    case 18: return {Subject::NeedRail, zones > 50 && census.rails < zones};
    case 22: return {Subject::NeedPlant, zones > 10 && census.plants() == 0};
    case 26: return {Subject::NeedStadium, update_cap(city, Zone::Residential)};
    case 28: return {Subject::NeedSeaport, update_cap(city, Zone::Industrial)};
    case 30: return {Subject::NeedAirport, update_cap(city, Zone::Commercial)};
    case 32: return {Subject::Outage, census.powered * 10 < census.centres * 7};
    case 35:
      return {Subject::Pollution, city.maps.averages.pollution > 60, city.maps.pollution_peak};
    case 42: return {Subject::Crime, city.maps.averages.crime > 100};
    case 45: return {Subject::NeedFireStation, lacks(Building::FireStation)};
    case 48: return {Subject::NeedPoliceStation, lacks(Building::PoliceStation)};
    case 51: return {Subject::HeavyTax, city.budget.tax > 12};
    case 54: return {Subject::RoadsUnderfunded, effects[Service::Roads] < 20 && census.roads > 30};
    case 57: return {Subject::FireUnderfunded, starves(Service::Fire)};
    case 60: return {Subject::PoliceUnderfunded, starves(Service::Police)};
    case 63: return {Subject::Congestion, city.evaluation.average_traffic > 60};
    default: return {};
  }
}

}  // namespace

void report(City& city, Subject subject, std::optional<TilePos> where) {
  Subject& last_urgent = city.advisor.last_urgent;
  if (is_urgent(subject)) {
    if (subject == last_urgent) return;
    last_urgent = subject;
  } else if (kind_of(subject) == NoticeKind::Milestone ||
             kind_of(subject) == NoticeKind::Disaster) {
    last_urgent = Subject::None;
  }
  city.news.post(subject, city.time.clock, where);
}

void advise(City& city) {
  if (const Finding finding = run_check(city); finding.holds)
    report(city, finding.subject, finding.where);
}

void check_milestones(City& city) {
  constexpr std::array kMilestones{Subject::Town, Subject::City, Subject::Capital,
                                   Subject::Metropolis, Subject::Megalopolis};
  if (city.time.clock % kTicksPerMonth != 0) return;
  const std::int64_t now = city.census.city_population();
  const std::int64_t before = std::exchange(city.advisor.last_population, now);
  const auto reached = std::ranges::upper_bound(kPopulationMarks, now) - kPopulationMarks.begin();
  if (before == 0 || reached == 0 || before >= kPopulationMarks[reached - 1]) return;
  const Subject milestone = kMilestones[reached - 1];
  if (std::exchange(city.advisor.last_milestone, milestone) != milestone) report(city, milestone);
}

}  // namespace borough::classic
