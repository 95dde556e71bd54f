#include "core/town/lessons.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace borough::town {
namespace {

int count_where(auto&& holds) {
  int count = 0;
  in_reading_order([&](TilePos pos) { count += holds(pos) ? 1 : 0; });
  return count;
}

int count_homes(const Town& town, bool (*holds)(const TileMap&, TilePos)) {
  return count_where([&](TilePos pos) {
    return zone_of(town.map.at(pos).id) == Zone::Residential && holds(town.map, pos);
  });
}

bool has_street(const Town& town, const Survey& /*survey*/) {
  const auto is_road = [&](TilePos pos) {
    return is_kind(town.map.at_or_dirt(pos), TileKind::Road);
  };
  const auto runs = [&](TilePos pos, Side side) {
    return is_road(pos - toward(side)) && is_road(pos) && is_road(pos + toward(side));
  };
  return count_where([&](TilePos pos) { return runs(pos, Side::East) || runs(pos, Side::South); }) >
         0;
}

bool has_workplaces(const Town& /*town*/, const Survey& survey) {
  return survey.zones[index_of(Zone::Commercial)] >= 2 &&
         survey.zones[index_of(Zone::Industrial)] >= 2;
}

bool has_clean_air(const Town& /*town*/, const Survey& survey) {
  return survey.zones[index_of(Zone::Residential)] > 0 && survey.homes_in_smoke == 0 &&
         (survey.plants > 0 || survey.workshop_jobs() > 0);
}

bool made_a_profit(const Town& town, const Survey& /*survey*/) {
  return !town.ledger.empty() && town.ledger.back().income > town.ledger.back().upkeep;
}

constexpr std::array<Lesson, kLessonCount> kLessons{{
    {"Lay three road tiles in a line",
     "Choose the road and drag across the grass. Keep it short: every tile costs upkeep.",
     has_street},
    {"Zone four homes beside a road",
     "Choose the home and drag along the side of your road. A corner does not count as beside.",
     [](const Town& town, const Survey&) { return count_homes(town, has_road) >= 4; }},
    {"Build a power plant",
     "It needs no road and no wires. It smokes, so put it three steps or more from any home.",
     [](const Town&, const Survey& survey) { return survey.plants > 0; }},
    {"Zone two shops and two workshops",
     "They need a road too. Shops make good neighbours; keep workshops three steps from homes.",
     has_workplaces},
    {"Let a month pass", "Nothing grows until you ask for the next month, so take your time.",
     [](const Town& town, const Survey&) { return town.month > kOpeningMonth; }},
    {"Reach 50 people",
     "Let more months pass. The first settlers come anyway, and the rest for jobs. Inspect a home "
     "that is stuck.",
     [](const Town&, const Survey& survey) { return survey.people() >= 50; }},
    {"Put a park within two steps of a home",
     "Count steps along rows and columns. Wild trees and water are pleasant, but are not parks.",
     [](const Town& town, const Survey&) { return count_homes(town, has_park_in_reach) > 0; }},
    {"Keep every home out of the smoke",
     "Turn on the smoke overlay. Move whatever smokes away from the homes, or add a park.",
     has_clean_air},
    {"End a month with income above upkeep",
     "People and jobs pay tax; roads, parks and plants cost upkeep. The ledger shows both.",
     made_a_profit},
    {"Reach 200 people",
     "Zone whatever the demand bars ask for. When new zones stay dark, build another plant.",
     [](const Town&, const Survey& survey) { return survey.people() >= 200; }},
    {"Reach happiness 80 with 100 people",
     "Spread parks among the homes, one to 40 people. Jobs help, and so does a lower tax in the "
     "budget.",
     [](const Town&, const Survey& survey) {
       return survey.happiness >= 80 && survey.people() >= 100;
     }},
    {"Stay out of debt for twelve months",
     "Twelve in a row. Keep a little in hand, and turn on Auto once the town pays its way.",
     [](const Town& town, const Survey&) { return town.solvent_months >= kSolventMonthsToLearn; }},
}};

}  // namespace

const std::array<Lesson, kLessonCount>& lessons() { return kLessons; }

void mark_lessons(Town& town) {
  const Survey survey = survey_of(town);
  for (std::size_t index = 0; index < kLessonCount; ++index) {
    if (town.lessons[index] || !kLessons[index].is_met(town, survey)) continue;
    town.lessons[index] = true;
    const auto done = static_cast<std::size_t>(std::ranges::count(town.lessons, true));
    post(town, NoticeKind::Milestone, "lesson",
         fmt::format("Lesson done: {}. {}", kLessons[index].goal,
                     done == kLessonCount
                         ? "That is all of them!"
                         : fmt::format("That makes {} of {}.", done, kLessonCount)));
  }
}

}  // namespace borough::town
