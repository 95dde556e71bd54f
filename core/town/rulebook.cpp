#include "core/town/rulebook.hpp"

#include <span>

#include <fmt/format.h>

#include "core/town/constants.hpp"

namespace borough::town {
namespace {

std::string ranks_in_words() {
  std::vector<std::string> ranks;
  for (const Rank& rank : std::span(kRanks).subspan(1))
    ranks.push_back(fmt::format("{} from {}", rank.name, fmt::group_digits(rank.people)));
  return fmt::format("By people: {}.", fmt::join(ranks, ", "));
}

}  // namespace

std::vector<RulebookSection> rulebook() {
  return {
      {"The land",
       fmt::format("{} by {} tiles. Grass and trees take buildings; water takes none. Nothing is "
                   "left to chance. Distance is counted in steps along rows and columns, and "
                   "reading order runs row by row from tile 0,0.",
                   kSize.width, kSize.height)},
      {"Building",
       fmt::format("You start with {}. A road costs ${}, a home ${}, a shop ${}, a workshop ${}, a "
                   "park ${} and a power plant ${}. The bulldozer is free, even in debt. Until the "
                   "month turns, Undo takes back your newest build for a full refund.",
                   format_money(kOpeningFunds), kRoadPrice, kHomePrice, kShopPrice, kWorkshopPrice,
                   kParkPrice, kPlantPrice)},
      {"Growth",
       fmt::format(
           "A month passes when you ask, or every {} seconds on Auto. Then each home, shop "
           "and workshop, in reading order, gains a level, up to 3, if it has a road on one "
           "side, power, and demand above 0. It loses one with no road, no power, or demand "
           "below {}. A level is {} people, {} shop jobs or {} workshop jobs.",
           kFramesPerMonth[1] / kFramesPerSecond, kGlut, kPeoplePerLevel, kShopJobsPerLevel,
           kWorkshopJobsPerLevel)},
      {"Demand",
       fmt::format("The town draws {} people, and {} more for each job. Every 100 people want {} "
                   "shop jobs and {} workshop jobs. Demand is what is wanted less what there is, "
                   "worked out afresh after each zone. Each point of happiness below {} takes {}% "
                   "of the population off the demand for homes.",
                   kPioneers, kPeoplePerJob, kShopJobsPer100, kWorkshopJobsPer100, kContent,
                   kPercentLeavingPerPoint)},
      {"Power", fmt::format("Each plant powers {} zones, wherever they lie and with no wires, in "
                            "reading order. The rest are dark.",
                            kZonesPerPlant)},
      {"Smoke",
       fmt::format("Within {} steps, a workshop of level 1 or more adds {} smoke, a plant adds {}, "
                   "and a park takes away {}. A home in smoke grows only to level 1, and a taller "
                   "one loses a level each month until it is there.",
                   kReach, kWorkshopSmoke, kPlantSmoke, kSmokeClearedByPark)},
      {"Land value", fmt::format("{} for a park within {} steps, {} for water on one side, and {} "
                                 "for trees on one side.",
                                 kParkValue, kReach, kWaterValue, kTreesValue)},
      {"Money",
       fmt::format(
           "After the month's growth the town earns (people + jobs / 2) × tax / 10, rounded "
           "down, and pays ${} for each road, ${} for each park and ${} for each plant. Tax "
           "starts at {} and runs from 0 to {}.",
           kRoadUpkeep, kParkUpkeep, kPlantUpkeep, kUsualTax, kMaxTax)},
      {"Happiness",
       fmt::format(
           "From 0 to 100. To {} add up to {} for work (a job to every {} people), up to {} "
           "for parks (one to every {} people), and the average land value of lived-in "
           "homes. Take off up to {} for the share of those homes in smoke, and {} for each "
           "point of tax above {}. Each point below it adds 1, up to {}.",
           kBaseHappiness, kWorkHappiness, kPeoplePerJob, kParkHappiness, kPeoplePerPark,
           kSmokeUnhappiness, kUnhappinessPerTaxPoint, kUsualTax, kMostLowTaxHappiness)},
      {"Rank", ranks_in_words()},
  };
}

}  // namespace borough::town
