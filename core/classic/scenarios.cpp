#include "core/classic/scenarios.hpp"

#include "core/classic/city.hpp"
#include "core/maps/maps.hpp"

namespace borough::classic {
namespace {

constexpr std::array<Scenario, 11> kScenarios{{
    {"lowwater",
     "Lowwater",
     "The river floods this town every other spring.",
     lowwater_map,
     1927,
     20'000,
     10,
     Goal::GoodScore,
     {Disaster::Flood, 12, 396, 96}},
    {"ashford", "Ashford", "The mills made it rich, and nobody built a police station.",
     ashford_map, 1952, 5'000, 10, Goal::LowCrime},
    {"ringway", "Ringway", "It was planned for the car, and now nothing moves.", ringway_map, 1974,
     20'000, 10, Goal::EasyTraffic},
    {"dullsville", "Dullsville", "A town that stands still (snro.111).", nullptr, 1900, 5'000, 30,
     Goal::Metropolis},
    {"san_francisco",
     "San Francisco",
     "An earthquake is near (snro.222).",
     nullptr,
     1906,
     20'000,
     5,
     Goal::Metropolis,
     {Disaster::Earthquake, 10, 10}},
    {"hamburg",
     "Hamburg",
     "Fire bombs are falling (snro.333).",
     nullptr,
     1944,
     20'000,
     5,
     Goal::Metropolis,
     {Disaster::FireBomb, 1, 6, 1, 4}},
    {"bern", "Bern", "The streets are jammed (snro.444).", nullptr, 1965, 20'000, 10,
     Goal::EasyTraffic},
    {"tokyo",
     "Tokyo",
     "A monster is coming (snro.555).",
     nullptr,
     1957,
     20'000,
     5,
     Goal::GoodScore,
     {Disaster::Monster, 3, 3}},
    {"detroit", "Detroit", "Crime is rife (snro.666).", nullptr, 1972, 20'000, 10, Goal::LowCrime},
    {"boston",
     "Boston",
     "A reactor is about to fail (snro.777).",
     nullptr,
     2010,
     20'000,
     5,
     Goal::GoodScore,
     {Disaster::Meltdown, 5, 5}},
    {"rio_de_janeiro",
     "Rio de Janeiro",
     "The sea is rising (snro.888).",
     nullptr,
     2047,
     20'000,
     10,
     Goal::GoodScore,
     {Disaster::Flood, 1, 97, 24}},
}};

bool is_met(Goal goal, std::int64_t figure) {
  switch (goal) {
    case Goal::Metropolis: return figure > 100'000;
    case Goal::EasyTraffic: return figure < 80;
    case Goal::GoodScore: return figure > 500;
    case Goal::LowCrime: return figure < 60;
  }
  return false;
}

}  // namespace

std::span<const Scenario> scenarios() { return kScenarios; }

const Scenario* scenario_of(const City& city) {
  return city.scenario.number == 0 ? nullptr : &kScenarios[city.scenario.number - 1];
}

std::string_view describe(Goal goal) {
  constexpr Table<Goal, std::string_view, 4> kGoals{
      "have more than 100,000 people", "bring average traffic below 80", "have a score above 500",
      "bring average crime below 60"};
  return kGoals[goal];
}

std::int64_t measure(const City& city, Goal goal) {
  const Table<Goal, std::int64_t, 4> figures{city.evaluation.population,
                                             city.evaluation.average_traffic, city.evaluation.score,
                                             city.maps.averages.crime};
  return figures[goal];
}

std::int64_t starting_clock(const Scenario& scenario) {
  return std::int64_t{scenario.year - kFirstYear} * kTicksPerYear + 2;
}

void begin_scenario(City& city, const Scenario& scenario) {
  city.scenario = {static_cast<int>(&scenario - kScenarios.data()) + 1};
  city.time.clock = starting_clock(scenario);
  city.budget = {.funds = scenario.funds};
  // Ours are tuned to be won by planning and lost by waiting, and luck would upset both.
  city.settings = {.level = city.settings.level, .disasters = scenario.map == nullptr};
}

void run_timed_disaster(City& city) {
  const Scenario* scenario = scenario_of(city);
  if (!scenario) return;
  const TimedDisaster& timed = scenario->timed;
  const std::int64_t cycle = city.time.cycle();
  if (cycle < timed.first_cycle || cycle > timed.last_cycle ||
      (cycle - timed.first_cycle) % timed.interval != 0)
    return;
  for (int strike = 0; strike < timed.at_once; ++strike) unleash(city, timed.disaster);
}

void check_deadline(City& city) {
  const Scenario* scenario = scenario_of(city);
  if (!scenario || city.time.cycle() != std::int64_t{scenario->years} * kTicksPerYear) return;
  const bool won = is_met(scenario->goal, measure(city, scenario->goal));
  city.scenario.verdict = won ? Verdict::Won : Verdict::Lost;
  report(city, won ? Subject::ScenarioWon : Subject::ScenarioLost);
}

}  // namespace borough::classic
