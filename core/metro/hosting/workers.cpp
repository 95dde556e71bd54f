#include "core/metro/hosting/workers.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/metro/workforce/economy.hpp"
#include "core/metro/workforce/troubles.hpp"

namespace borough::metro {
namespace {

using Value = std::int64_t;
using Bytes = Grid<std::uint8_t>;

// Over the workers of the homes for which there is a value.
Value mean_of(const City& city, const Headcount& count, auto&& value_of) {
  Value sum = 0;
  Value workers = 0;
  for (int home = 0; home < city.workforce.homes.size(); ++home) {
    const std::optional<Value> value = value_of(city.workforce.homes[home]);
    if (!value) continue;
    sum += *value * count.homes[home].residents;
    workers += count.homes[home].residents;
  }
  return sum / std::max<Value>(workers, 1);
}

struct WorkerFigure {
  std::string_view name, label;
  Unit unit;
  Value (*get)(const City&, const Headcount&);
};

constexpr std::array<WorkerFigure, 12> kWorkerFigures{{
    {"workers", "Workers", Unit::Count,
     [](const City&, const Headcount& count) -> Value { return count.workers; }},
    {"places_of_work", "Places of work", Unit::Count,
     [](const City& city, const Headcount&) {
       Value places = 0;
       for (const Workplace& workplace : city.workforce.workplaces)
         places += workplace.all_places();
       return places;
     }},
    {"at_work", "At work now", Unit::Count,
     [](const City&, const Headcount& count) -> Value { return count.at_work; }},
    {"unemployment", "Unemployment", Unit::Percent,
     [](const City&, const Headcount& count) -> Value {
       return 100 * (count.workers - count.employed) / std::max(count.workers, 1);
     }},
    {"idle_workplaces", "Idle workplaces", Unit::Count,
     [](const City& city, const Headcount&) -> Value {
       return std::ranges::count_if(city.workforce.workplaces, &Workplace::is_idle);
     }},
    {"commute_seconds", "Seconds to work", Unit::Count,
     [](const City& city, const Headcount& count) {
       return mean_of(city, count,
                      [](const Home& home) {
                        return home.commute > 0 ? std::optional(home.commute) : std::nullopt;
                      }) /
              kTicksPerSecond;
     }},
    {"happiness", "Happiness", Unit::Percent,
     [](const City& city, const Headcount& count) {
       return mean_of(city, count, [](const Home& home) { return home.happiness; });
     }},
    {"savings", "Savings of a worker", Unit::Dollars,
     [](const City& city, const Headcount& count) {
       return mean_of(city, count, [](const Home& home) { return home.savings / home.rooms; });
     }},
    {"deliveries", "Loads of goods delivered", Unit::Count,
     [](const City& city, const Headcount&) { return city.workforce.accounts.deliveries; }},
    {"workers_came", "Workers who came", Unit::Count,
     [](const City& city, const Headcount&) { return city.workforce.accounts.came; }},
    {"workers_left", "Workers who left", Unit::Count,
     [](const City& city, const Headcount&) { return city.workforce.accounts.left; }},
    {"chief_trouble", "Chief trouble", Unit::Choice,
     [](const City& city, const Headcount& count) {
       return static_cast<Value>(Diagnosis(city, count).chief().trouble);
     }},
}};

void paint(Bytes& bytes, const Premises& building, int value) {
  footprint(building.centre, building.side).clipped_to(bytes.size()).for_each([&](TilePos pos) {
    bytes[{pos.x, pos.y}] = static_cast<std::uint8_t>(value);
  });
}

// From a faint shade, which tells a home from bare ground, to the deepest.
int shade(int value, int most) {
  constexpr int kFaintest = 8;
  return kFaintest + (255 - kFaintest) * std::min(value, most) / std::max(most, 1);
}

Bytes draw_unemployment(const City& city) {
  const Headcount count(city);
  Bytes bytes(city.streets.size());
  for (int home = 0; home < city.workforce.homes.size(); ++home) {
    const Headcount::Household& household = count.homes[home];
    paint(bytes, city.workforce.homes[home],
          shade(household.residents - household.employed, household.residents));
  }
  return bytes;
}

Bytes draw_idle_workplaces(const City& city) {
  Bytes bytes(city.streets.size());
  for (const Workplace& workplace : city.workforce.workplaces) {
    const int missed =
        static_cast<int>(workplace.misses_a_shift()) + static_cast<int>(workplace.is_idle());
    paint(bytes, workplace, shade(missed, 2));
  }
  return bytes;
}

Bytes draw_commutes(const City& city) {
  Bytes bytes(city.streets.size());
  for (const Home& home : city.workforce.homes)
    if (home.commute > 0) paint(bytes, home, shade(home.commute, 2 * kEasyCommute));
  return bytes;
}

Bytes draw_happiness(const City& city) {
  Bytes bytes(city.streets.size());
  for (const Home& home : city.workforce.homes)
    paint(bytes, home, shade(home.happiness, kMostHappiness));
  return bytes;
}

}  // namespace

void describe_worker_figures(std::vector<FigureSpec>& figures) {
  for (const WorkerFigure& figure : kWorkerFigures) {
    FigureSpec& spec = figures.emplace_back(
        FigureSpec{std::string(figure.name), std::string(figure.label), "workers", figure.unit});
    if (figure.unit == Unit::Percent) spec.max = 100;
    if (figure.unit != Unit::Choice) continue;
    spec.max = kTroubles - 1;
    for (int trouble = 0; trouble < kTroubles; ++trouble)
      spec.choices.emplace_back(wording_of(static_cast<Trouble>(trouble)).label);
  }
}

void add_worker_figures(const City& city, std::vector<std::int64_t>& values) {
  const Headcount count(city);
  for (const WorkerFigure& figure : kWorkerFigures) values.push_back(figure.get(city, count));
}

const std::vector<WorkerOverlay>& worker_overlays() {
  using enum OverlayScale;
  static const std::vector<WorkerOverlay> overlays{
      {{"unemployment", "Unemployment", 1, MoreIsWorse, {"All in work", "None in work"}},
       draw_unemployment},
      {{"idle_workplaces", "Idle workplaces", 1, MoreIsWorse, {"Staffed", "One shift", "Idle"}},
       draw_idle_workplaces},
      {{"commute", "Commute time", 1, MoreIsWorse, {"Short", "200 s", "400 s"}}, draw_commutes},
      {{"happiness", "Happiness", 1, MoreIsBetter, {"Miserable", "Happy"}}, draw_happiness},
  };
  return overlays;
}

}  // namespace borough::metro
