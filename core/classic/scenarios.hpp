#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/classic/disasters.hpp"
#include "core/formats/city_file.hpp"

namespace borough::classic {

struct City;

enum class Goal : std::uint8_t { Metropolis, EasyTraffic, GoodScore, LowCrime };

// Strikes in the first cycle named and at each interval after it, up to the last (C79).
struct TimedDisaster {
  Disaster disaster{};
  int first_cycle = 0, last_cycle = 0, interval = 1;
  int at_once = 1;
};

// C78.
struct Scenario {
  std::string_view name, label, story;
  CityFile (*map)();  // Null where the player supplies the file.
  int year;
  Money funds;
  int years;
  Goal goal;
  TimedDisaster timed{};
};

// Snapshots hold places in this list: only append.
std::span<const Scenario> scenarios();

enum class Verdict : std::uint8_t { UnderWay, Won, Lost };

struct ScenarioState {
  int number = 0;  // Its place in the list, from 1. 0 is free play.
  Verdict verdict = Verdict::UnderWay;
  bool operator==(const ScenarioState&) const = default;
};

// Null in free play.
const Scenario* scenario_of(const City& city);
std::string_view describe(Goal goal);
// The figure by which the goal is judged.
std::int64_t measure(const City& city, Goal goal);
std::int64_t starting_clock(const Scenario& scenario);

void begin_scenario(City& city, const Scenario& scenario);
void run_timed_disaster(City& city);
// C80.
void check_deadline(City& city);

}  // namespace borough::classic
