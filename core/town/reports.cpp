#include "core/town/reports.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "core/town/month.hpp"

namespace borough::town {
namespace {

constexpr std::array<std::string_view, kZones.size()> kZoneNouns{"home", "shop", "workshop"};

std::string power_reading(Tile tile, const Survey& survey) {
  if (zone_of(tile.id)) return tile.has(kPowered) ? "Yes" : "No";
  const int spare =
      survey.plants * kZonesPerPlant - std::reduce(survey.zones.begin(), survey.zones.end());
  return spare > 0 ? fmt::format("Enough for {} more", spare) : "None to spare";
}

std::string demand_reading(std::optional<Zone> zone, const Survey& survey) {
  if (zone) return fmt::format("{:+} for {}s", survey.demand(*zone), kZoneNouns[index_of(*zone)]);
  return "Not a zone";
}

std::string_view why_no_demand(Zone zone, const Survey& survey) {
  if (zone != Zone::Residential) return "Demand: the town needs more people first.";
  Survey cheered = survey;
  cheered.happiness = kContent;
  return cheered.demand(zone) > 0 ? "Demand: the town is too unhappy to draw more people."
                                  : "Demand: the town needs more jobs first.";
}

std::string_view cause_of(Obstacle obstacle, Zone zone, const Survey& survey) {
  switch (obstacle) {
    case Obstacle::Road: return "Road: it needs one on any of its four sides.";
    case Obstacle::Power:
      return survey.plants == 0 ? "Power: the town has no plant."
                                : "Power: the plants have none left for it.";
    case Obstacle::Air: return "Air: a home in smoke cannot be above level 1.";
    case Obstacle::Demand: return why_no_demand(zone, survey);
    case Obstacle::None:
    case Obstacle::FullyGrown: break;
  }
  return {};
}

std::string changes_in(const Accounts& accounts) {
  std::vector<std::string> parts;
  const auto add = [&](const ByZone& counts, std::string_view verb) {
    std::vector<std::string> kinds;
    for (std::size_t zone = 0; zone < counts.size(); ++zone)
      if (counts[zone] > 0)
        kinds.push_back(
            fmt::format("{} {}{}", counts[zone], kZoneNouns[zone], counts[zone] > 1 ? "s" : ""));
    if (!kinds.empty()) parts.push_back(fmt::format("{} {}", fmt::join(kinds, ", "), verb));
  };
  add(accounts.grew, "grew");
  add(accounts.shrank, "shrank");
  return fmt::to_string(fmt::join(parts, "; "));
}

Series series_of(const Town& town, std::string name, std::string label, auto field) {
  using Entry = std::numeric_limits<std::int32_t>;
  constexpr std::size_t kEntries = 120;
  Series series{std::move(name), std::move(label)};
  for (std::size_t line = town.ledger.size(); line-- > 0;) {
    const Accounts& accounts = town.ledger[line];
    const auto value = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(accounts.*field, Entry::min(), Entry::max()));
    if (series.monthly.size() < kEntries) series.monthly.push_back(value);
    if (accounts.month % 12 == 11) series.yearly.push_back(value);
  }
  return series;
}

}  // namespace

Inspection inspect(const Town& town, TilePos pos) {
  const Survey survey = survey_of(town);
  const Tile tile = town.map.at(pos);
  const std::optional<Zone> zone = zone_of(tile.id);
  const int smoke = smoke_at(town.map, pos);
  Inspection seen{
      std::string(name_of(tile.id)),
      {{"Road", has_road(town.map, pos) ? "Yes" : "No"},
       {"Power", power_reading(tile, survey)},
       {"Demand", demand_reading(zone, survey)},
       {"Air", smoke == 0 ? "Clean" : fmt::format("Smoke {}", smoke)},
       {"Land value", fmt::format("{} of {}", land_value_at(town.map, pos), kTopLandValue)}}};
  if (!zone) return seen;

  if (const int level = traits(tile.id).level; level > 0)
    seen.title += fmt::format(", level {} of {}", level, tiles::kTownTopLevel);
  const Prospect prospect = prospect_of(town.map, pos, survey);
  seen.verdict = cause_of(prospect.obstacle, *zone, survey);
  if (prospect.change < 0) seen.verdict += " It is shrinking.";
  return seen;
}

std::vector<LedgerLine> ledger_of(const Town& town) {
  std::vector<LedgerLine> lines(town.ledger.size());
  std::ranges::transform(town.ledger, lines.rbegin(), [](const Accounts& month) {
    return LedgerLine{month.month, month.income, month.upkeep, month.funds, changes_in(month)};
  });
  return lines;
}

std::vector<Series> history_of(const Town& town) {
  return {series_of(town, "population", "People", &Accounts::people),
          series_of(town, "jobs", "Jobs", &Accounts::jobs),
          series_of(town, "happiness", "Happiness", &Accounts::happiness),
          series_of(town, "funds", "Funds", &Accounts::funds)};
}

}  // namespace borough::town
