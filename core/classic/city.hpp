#pragma once

#include <cstdint>
#include <vector>

#include "core/classic/advisor.hpp"
#include "core/classic/agents.hpp"
#include "core/classic/budget.hpp"
#include "core/classic/calendar.hpp"
#include "core/classic/census.hpp"
#include "core/classic/demand.hpp"
#include "core/classic/evaluation.hpp"
#include "core/classic/history.hpp"
#include "core/classic/land.hpp"
#include "core/classic/maps.hpp"
#include "core/classic/movers/movers.hpp"
#include "core/classic/news.hpp"
#include "core/classic/power.hpp"
#include "core/classic/scenarios.hpp"
#include "core/world/random.hpp"

// The rules of docs/rules/classic.md, whose numbers (C1, ...) the comments cite.
namespace borough::classic {

inline constexpr Size kDefaultSize{120, 100};
inline constexpr int kMinMapSide = 32;
inline constexpr int kMaxSpeed = 5;

struct Settings {
  int speed = 3;
  int level = 0;
  bool auto_bulldoze = true;
  bool disasters = true;
  bool attended = true;
  bool operator==(const Settings&) const = default;

  bool accidents_happen() const { return disasters && attended; }
};

// How many hospitals or churches there are for the population (C10).
enum class Supply : std::uint8_t { Enough, Shortage, Surplus };

// The state of a classic city. The rules are free functions, each in the file of its subject.
struct City {
  Time time;
  Settings settings;
  Random random;
  Land land;
  Maps maps;

  Census census;    // Of the last complete scan.
  Census counting;  // Of the scan under way.
  std::vector<TilePos> plants;
  int total_population = 0;  // As of the last valve update.
  Supply hospitals = Supply::Enough, churches = Supply::Enough;

  Demand demand;
  Budget budget;
  Evaluation evaluation;
  Advisor advisor;
  int flood_timer = 0;
  Movers movers;
  ScenarioState scenario;
  History history;

  // Not saved.
  PowerGrid power;
  News news;
  Agents* agents = nullptr;
};

}  // namespace borough::classic
