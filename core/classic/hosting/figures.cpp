#include "core/classic/hosting/figures.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace borough::classic {
namespace {

using Value = std::int64_t;
using Getter = Value (*)(const City&);
using Setter = void (*)(City&, int);

class FigureList {
 public:
  void begin_group(std::string name) { group_ = std::move(name); }

  void add(std::string name, std::string label, Unit unit, Getter get, Value min = 0,
           Value max = 0) {
    figures_.push_back({{std::move(name), std::move(label), group_, unit, min, max}, get});
  }
  void add_choice(std::string name, std::string label, std::vector<std::string> choices,
                  Getter get) {
    add(std::move(name), std::move(label), Unit::Choice, get, 0, std::ssize(choices) - 1);
    figures_.back().spec.choices = std::move(choices);
  }
  // Of the figure just added.
  void settable(Setter set) {
    figures_.back().spec.settable = true;
    figures_.back().set = set;
  }

  std::vector<Figure> take() { return std::move(figures_); }

 private:
  std::string group_;
  std::vector<Figure> figures_;
};

Accounts forecast(const City& city) {
  return draw_up_accounts(city.budget, city.census, city.total_population,
                          city.maps.averages.land_value, city.settings.level);
}

void add_status(FigureList& list) {
  list.begin_group("status");
  list.add("step", "Step", Unit::Count, [](const City& city) { return city.time.step; });
  list.add("month", "Date", Unit::Month,
           [](const City& city) { return month_at(city.time.clock); });
  list.add("funds", "Funds", Unit::Dollars, [](const City& city) { return city.budget.funds; });
  list.add("population", "Population", Unit::Count,
           [](const City& city) { return city.census.city_population(); });
  list.add("jobs", "Jobs", Unit::Count, [](const City& city) { return city.census.jobs(); });
  list.add_choice("speed", "Speed", {"Paused", "Slow", "Normal", "Fast", "Faster", "Fastest"},
                  [](const City& city) -> Value { return city.settings.speed; });
  list.settable([](City& city, int speed) { city.settings.speed = speed; });
}

template <Zone Type>
void add_valve(FigureList& list, std::string name, std::string label) {
  list.add(
      std::move(name), std::move(label), Unit::Count,
      [](const City& city) -> Value { return city.demand.valves[Type]; }, -kValveLimits[Type],
      kValveLimits[Type]);
}

void add_demand(FigureList& list) {
  list.begin_group("demand");
  add_valve<Zone::Residential>(list, "demand_residential", "Residential");
  add_valve<Zone::Commercial>(list, "demand_commercial", "Commercial");
  add_valve<Zone::Industrial>(list, "demand_industrial", "Industrial");
}

template <Service Paid>
void add_funding(FigureList& list, std::string name, std::string label) {
  list.add(
      std::move(name), std::move(label), Unit::Percent,
      [](const City& city) -> Value { return city.budget.funding[Paid]; }, 0, 100);
  list.settable([](City& city, int percent) { set_funding(city.budget, Paid, percent); });
}

template <Service Paid>
Value bill(const City& city) {
  return -forecast(city).bills[Paid];
}

void add_budget(FigureList& list) {
  list.begin_group("budget");
  list.add(
      "tax", "Tax rate", Unit::Percent, [](const City& city) -> Value { return city.budget.tax; },
      0, kMaxTax);
  list.settable([](City& city, int tax) { city.budget.tax = tax; });
  add_funding<Service::Roads>(list, "road_funding", "Road funding");
  add_funding<Service::Fire>(list, "fire_funding", "Fire funding");
  add_funding<Service::Police>(list, "police_funding", "Police funding");

  list.begin_group("forecast");
  list.add("forecast_taxes", "Taxes", Unit::Dollars,
           [](const City& city) { return forecast(city).revenue; });
  list.add("forecast_roads", "Roads", Unit::Dollars, bill<Service::Roads>);
  list.add("forecast_fire", "Fire", Unit::Dollars, bill<Service::Fire>);
  list.add("forecast_police", "Police", Unit::Dollars, bill<Service::Police>);
  list.add("forecast_balance", "Balance", Unit::Dollars, [](const City& city) {
    const Accounts accounts = forecast(city);
    return accounts.revenue - std::reduce(accounts.bills.begin(), accounts.bills.end());
  });
}

template <Problem Polled>
void add_problem(FigureList& list, std::string name, std::string label) {
  list.add(
      std::move(name), std::move(label), Unit::Percent,
      [](const City& city) -> Value { return city.evaluation.votes[Polled]; }, 0, 100);
}

void add_evaluation(FigureList& list) {
  list.begin_group("evaluation");
  list.add(
      "score", "Score", Unit::Count,
      [](const City& city) -> Value { return city.evaluation.score; }, 0, 1000);
  list.add(
      "approval", "Approval", Unit::Percent,
      [](const City& city) -> Value { return city.evaluation.approval; }, 0, 100);
  list.add_choice("city_class", "Class",
                  {"Village", "Town", "City", "Capital", "Metropolis", "Megalopolis"},
                  [](const City& city) -> Value { return city.evaluation.city_class; });
  list.add("population_change", "Change in a year", Unit::Count, [](const City& city) {
    // The first evaluation after a load has nothing to compare with (C48).
    const Evaluation& last = city.evaluation;
    return last.change == last.population ? 0 : last.change;
  });
  list.add("assessed_value", "Assessed value", Unit::Dollars,
           [](const City& city) { return city.evaluation.assessed_value; });
  list.add_choice("level", "Level", {"Easy", "Medium", "Hard"},
                  [](const City& city) -> Value { return city.settings.level; });

  list.begin_group("problems");
  add_problem<Problem::Crime>(list, "problem_crime", "Crime");
  add_problem<Problem::Pollution>(list, "problem_pollution", "Pollution");
  add_problem<Problem::Housing>(list, "problem_housing", "Housing cost");
  add_problem<Problem::Taxes>(list, "problem_taxes", "Taxes");
  add_problem<Problem::Traffic>(list, "problem_traffic", "Traffic");
  add_problem<Problem::Unemployment>(list, "problem_unemployment", "Unemployment");
  add_problem<Problem::Fire>(list, "problem_fire", "Fire");
}

template <bool Settings::* Option>
void add_switch(FigureList& list, std::string name, std::string label) {
  list.add(
      std::move(name), std::move(label), Unit::Switch,
      [](const City& city) -> Value { return city.settings.*Option ? 1 : 0; }, 0, 1);
  list.settable([](City& city, int on) { city.settings.*Option = on != 0; });
}

void add_options(FigureList& list) {
  list.begin_group("options");
  add_switch<&Settings::auto_bulldoze>(list, "auto_bulldoze", "Clear land when building");
  add_switch<&Settings::disasters>(list, "disasters", "Random disasters");
}

void add_scenario(FigureList& list) {
  std::vector<std::string> goals{"None"};
  for (const Scenario& scenario : scenarios())
    goals.push_back(fmt::format("{}: {}", scenario.label, describe(scenario.goal)));
  list.begin_group("scenario");
  list.add_choice("scenario", "Scenario", std::move(goals),
                  [](const City& city) -> Value { return city.scenario.number; });
  list.add("scenario_deadline", "Deadline", Unit::Month, [](const City& city) -> Value {
    const Scenario* scenario = scenario_of(city);
    return scenario ? Value{scenario->year + scenario->years} * 12 : 0;
  });
  list.add("scenario_progress", "Now", Unit::Count, [](const City& city) -> Value {
    const Scenario* scenario = scenario_of(city);
    return scenario ? measure(city, scenario->goal) : 0;
  });
  list.add_choice("scenario_result", "Result", {"Under way", "Won", "Lost"},
                  [](const City& city) { return static_cast<Value>(city.scenario.verdict); });
}

}  // namespace

const std::vector<Figure>& figure_table() {
  static const std::vector<Figure> table = [] {
    FigureList list;
    for (const auto add :
         {add_status, add_demand, add_budget, add_evaluation, add_options, add_scenario})
      add(list);
    return list.take();
  }();
  return table;
}

std::vector<Series> history_of(const City& city) {
  const auto series = [&](Record record, std::string name, std::string label, int zero, int scale) {
    const auto rescaled = [=](std::span<const std::int32_t> entries) {
      std::vector<std::int32_t> values;
      // The bound keeps a file's junk from overflowing.
      for (const std::int32_t entry : entries)
        values.push_back((std::clamp(entry, -1'000'000, 1'000'000) - zero) * scale);
      return values;
    };
    return Series{std::move(name), std::move(label), rescaled(city.history[record].monthly),
                  rescaled(city.history[record].yearly)};
  };
  return {series(Record::Residential, "residential", "Residential", 0, kPeoplePerUnit),
          series(Record::Commercial, "commercial", "Commercial", 0, kPeoplePerUnit),
          series(Record::Industrial, "industrial", "Industrial", 0, kPeoplePerUnit),
          series(Record::Crime, "crime", "Crime", 0, 1),
          series(Record::Pollution, "pollution", "Pollution", 0, 1),
          series(Record::Money, "money", "Cash flow", kBalancedBooks, kDollarsPerEntry)};
}

}  // namespace borough::classic
