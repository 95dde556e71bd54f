#include "core/classic/evaluation.hpp"

#include <algorithm>
#include <numeric>

#include "core/classic/city.hpp"

namespace borough::classic {
namespace {

constexpr int kVoters = 100;
constexpr int kPollTurns = 600;
constexpr int kTurnsPerRound = 11;

Money assessed_value(const Census& census) {
  const auto count = [&](Building building) { return Money{census.buildings[building]}; };
  return 1000 *
         (Money{5} * census.roads + Money{10} * census.rails + 400 * count(Building::Hospital) +
          1000 * (count(Building::PoliceStation) + count(Building::FireStation)) +
          3000 * (census.stadiums() + count(Building::CoalPlant)) +
          5000 * count(Building::Seaport) + 6000 * count(Building::NuclearPlant) +
          10'000 * count(Building::Airport));
}

int average_traffic(const Maps& maps) {
  const std::span<const std::uint8_t> traffic = maps.traffic.cells();
  const std::span<const std::uint8_t> land_value = maps.land_value.cells();
  int sum = 0;
  int blocks = 0;
  for (std::size_t i = 0; i < traffic.size(); ++i) {
    const int developed = land_value[i] != 0 ? 1 : 0;
    sum += traffic[i] * developed;
    blocks += developed;
  }
  return sum / (blocks + 1) * 24 / 10;
}

int unemployment(const Census& census) {
  const std::int64_t places = std::int64_t{8} * census.employment();
  if (places == 0) return 0;
  return static_cast<int>(
      std::min<std::int64_t>(255 * (census.residential() - places) / places, 255));
}

ByProblem<int> severities_in(const City& city) {
  const Averages& averages = city.maps.averages;
  return {averages.crime,
          averages.pollution,
          averages.land_value * 7 / 10,
          10 * city.budget.tax,
          city.evaluation.average_traffic,
          unemployment(city.census),
          std::min(5 * city.census.fires, 255)};
}

ByProblem<int> poll(const ByProblem<int>& severities, Random& random) {
  ByProblem<int> votes{};
  int cast = 0;
  for (int turn = 0; turn < kPollTurns && cast < kVoters; ++turn) {
    if (turn % kTurnsPerRound >= std::ssize(votes)) continue;
    const auto problem = static_cast<Problem>(turn % kTurnsPerRound);
    const int vote = random.between(0, 300) < severities[problem] ? 1 : 0;
    votes[problem] += vote;
    cast += vote;
  }
  return votes;
}

double momentum(std::int64_t population, std::int64_t change) {
  if (population == 0 || change == 0 || change == population) return 1;
  const auto gain = static_cast<double>(change);
  const auto now = static_cast<double>(population);
  return change > 0 ? 1 + gain / now : 0.95 + gain / (now - gain);
}

int this_years_score(const City& city, const ByProblem<int>& severities) {
  const int troubles = std::accumulate(severities.begin(), severities.end(), 0) / 3;
  int score = std::clamp(4 * (256 - std::min(256, troubles)), 0, 1000);
  const auto scale = [&score](double factor) { score = static_cast<int>(score * factor); };
  const auto penalise = [&score] { score = score * 85 / 100; };

  for (const bool capped : city.demand.capped)
    if (capped) penalise();
  score -= kFullEffects[Service::Roads] - city.budget.effects[Service::Roads];
  for (const Service service : {Service::Police, Service::Fire}) {
    const int effect = city.budget.effects[service];
    if (effect < kFullEffects[service]) scale(0.9 + effect / 10000.1);
  }
  for (const int valve : city.demand.valves)
    if (valve < -1000) penalise();
  scale(momentum(city.evaluation.population, city.evaluation.change));
  score -= severities[Problem::Fire] + city.budget.tax;
  if (city.census.centres > 0) score = score * city.census.powered / city.census.centres;
  return std::clamp(score, 0, 1000);
}

}  // namespace

void evaluate(City& city) {
  Evaluation& evaluation = city.evaluation;
  if (city.total_population == 0) {
    evaluation = {.average_traffic = evaluation.average_traffic};
    return;
  }
  const std::int64_t population = city.census.city_population();
  evaluation.change = population - evaluation.population;
  evaluation.population = population;
  evaluation.city_class = static_cast<int>(std::ranges::count_if(
      kPopulationMarks, [=](std::int64_t mark) { return population > mark; }));
  evaluation.assessed_value = assessed_value(city.census);
  evaluation.average_traffic = average_traffic(city.maps);

  const ByProblem<int> severities = severities_in(city);
  evaluation.votes = poll(severities, city.random);
  evaluation.score = (evaluation.score + this_years_score(city, severities)) / 2;
  evaluation.approval = 0;
  for (int voter = 0; voter < kVoters; ++voter)
    evaluation.approval += city.random.between(0, 1000) < evaluation.score ? 1 : 0;
}

}  // namespace borough::classic
