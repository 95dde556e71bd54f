#include "core/town/month.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/town/lessons.hpp"

namespace borough::town {
namespace {

// Smoke and happiness stay as the month found them. Demand follows each zone.
void grow(Town& town, Survey survey, Accounts& accounts) {
  const TileMap before = town.map;
  in_reading_order([&](TilePos pos) {
    const Tile tile = before.at(pos);
    const std::optional<Zone> zone = zone_of(tile.id);
    if (!zone) return;
    const int change = prospect_of(before, pos, survey).change;
    if (change == 0) return;
    town.map.set(pos, {tile.id + change, tile.flags});
    survey.levels[index_of(*zone)] += change;
    ++(change > 0 ? accounts.grew : accounts.shrank)[index_of(*zone)];
  });
}

void do_the_books(Town& town, const Survey& survey, Accounts accounts) {
  accounts.income = survey.income(town.tax);
  accounts.upkeep = survey.upkeep();
  town.funds += accounts.income - accounts.upkeep;
  town.solvent_months =
      town.funds < 0 ? 0 : std::min(town.solvent_months + 1, kSolventMonthsToLearn);

  accounts.funds = town.funds;
  accounts.people = survey.people();
  accounts.jobs = survey.jobs();
  accounts.happiness = survey.happiness;
  if (town.ledger.size() == kLedgerMonths) town.ledger.erase(town.ledger.begin());
  town.ledger.push_back(accounts);
}

}  // namespace

Prospect prospect_of(const TileMap& map, TilePos zone, const Survey& survey) {
  const Tile tile = map.at(zone);
  const Zone kind = *zone_of(tile.id);
  const int level = traits(tile.id).level;
  const int drop = level > 0 ? -1 : 0;
  const int demand = survey.demand(kind);

  if (!has_road(map, zone)) return {Obstacle::Road, drop};
  if (!tile.has(kPowered)) return {Obstacle::Power, drop};
  const bool choked = kind == Zone::Residential && level > 0 && smoke_at(map, zone) > 0;
  if (choked && level > 1) return {Obstacle::Air, drop};
  if (demand < kGlut) return {Obstacle::Demand, drop};
  if (choked) return {Obstacle::Air};
  if (level == tiles::kTownTopLevel) return {Obstacle::FullyGrown};
  return demand > 0 ? Prospect{Obstacle::None, 1} : Prospect{Obstacle::Demand};
}

void turn_month(Town& town) {
  const Survey before = survey_of(town);
  const bool was_solvent = town.funds >= 0;
  Accounts accounts{.month = town.month};
  grow(town, before, accounts);
  const Survey after = survey_of(town);
  do_the_books(town, after, accounts);
  ++town.month;
  ++town.step;
  town.frames_into_month = 0;

  if (was_solvent && town.funds < 0)
    post(town, NoticeKind::Warning, "debt",
         "The town is in debt. Raise the tax, or bulldoze roads, parks and plants that it can "
         "spare.");
  if (after.rank() > before.rank())
    post(town, NoticeKind::Milestone, "rank",
         fmt::format("New rank: {}, with {} people.", kRanks[after.rank()].name, after.people()));
  mark_lessons(town);
}

}  // namespace borough::town
