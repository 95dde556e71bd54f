#include "core/metro/workforce/troubles.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

// Below this a home has something to complain of. A new one gets there after three days unshopped.
constexpr int kContentment = 40;
constexpr int kTellingPenalty = 20;
// The workers whom one place in a shop can supply.
constexpr int kCustomersPerPlace = 8;

// In the order of Trouble.
constexpr std::array<TroubleWording, kTroubles> kTroubleWordings{{
    {"", "None", ""},
    {"too_few_jobs", "Too few jobs",
     "People cannot pay the rent, because there are too few jobs. Zone industry or commerce."},
    {"jobs_out_of_reach", "Jobs out of reach",
     "People cannot get to the jobs that there are. Join their homes to workplaces by road or "
     "rail."},
    {"no_car", "No car to get to work",
     "People too poor for a car have no job within a walk. Give them a bus stop, a railway or "
     "jobs nearby."},
    {"long_commutes", "Long commutes",
     "Getting to work takes too long. Mend any jam on the way, or zone jobs nearer to homes."},
    {"too_few_shops", "Too few shops",
     "People are unhappy, because there are too few shops. Zone commerce."},
    {"shops_out_of_reach", "Shops out of reach",
     "People are unhappy, because they cannot get to a shop with goods. Zone commerce near them, "
     "or join them to it by road or rail."},
    {"empty_shops", "Empty shops",
     "The shops have no goods to sell. They need factories at work, and a clear road or a railway "
     "from them."},
    {"too_few_workers", "Too few workers",
     "Workplaces stand idle, because there are too few workers. Zone more homes."},
    {"workers_out_of_reach", "Workers out of reach",
     "Workplaces stand idle, because too few workers can get to them. Join them to homes by road "
     "or rail."},
    {"late_staff", "Staff stuck on the way",
     "Workplaces stand idle, because their staff are stuck on the way. Mend any jam, or add "
     "another way in."},
}};

}  // namespace

const TroubleWording& wording_of(Trouble trouble) {
  return kTroubleWordings[static_cast<std::size_t>(trouble)];
}

Diagnosis::Diagnosis(const City& city, const Headcount& count)
    : force_(city.workforce),
      workers_(count.workers + city.region.workers_next_door()),
      places_(city.region.jobs_next_door()) {
  for (const Workplace& workplace : force_.workplaces) {
    places_ += workplace.all_places();
    if (workplace.trade != Trade::Shop || workplace.is_idle()) continue;
    shop_places_ += workplace.all_places();
    goods_on_sale_ += workplace.goods;
  }
}

Trouble Diagnosis::cause_of_poverty(const Home& home) const {
  if (commute_penalty(home.commute) >= kTellingPenalty) return Trouble::LongCommutes;
  if (4 * places_ < 3 * workers_) return Trouble::TooFewJobs;
  return has_car(home.wealth) || home.days_without_wages > 0 ? Trouble::JobsOutOfReach
                                                             : Trouble::NoCar;
}

Trouble Diagnosis::of(const Home& home) const {
  if (lacks_income(home)) return cause_of_poverty(home);
  if (home.happiness >= kContentment) return Trouble::None;
  if (commute_penalty(home.commute) >= kTellingPenalty) return Trouble::LongCommutes;
  if (shop_places_ * kCustomersPerPlace < workers_) return Trouble::TooFewShops;
  if (!has_car(home.wealth)) return cause_of_poverty(home);
  return goods_on_sale_ < shop_places_ ? Trouble::EmptyShops : Trouble::ShopsOutOfReach;
}

Trouble Diagnosis::of(const Workplace& workplace) const {
  if (std::ranges::count(workplace.turnout, Turnout::Short) > 0)
    return 4 * workers_ < 3 * places_ ? Trouble::TooFewWorkers : Trouble::WorkersOutOfReach;
  if (workplace.misses_a_shift()) return Trouble::LateStaff;
  return workplace.trade == Trade::Shop && workplace.goods < kGoodsInABasket &&
                 goods_on_sale_ < shop_places_
             ? Trouble::EmptyShops
             : Trouble::None;
}

Diagnosis::Finding Diagnosis::chief() const {
  struct Tally {
    int touched = 0, largest = 0;
    TilePos where{};
  };
  std::array<Tally, kTroubles> tallies{};
  const auto count = [&](const auto& building, int size) {
    Tally& tally = tallies[static_cast<std::size_t>(of(building))];
    tally.touched += size;
    if (size <= tally.largest) return;
    tally.largest = size;
    tally.where = building.centre;
  };
  for (const Home& home : force_.homes) count(home, home.rooms);
  for (const Workplace& workplace : force_.workplaces) count(workplace, workplace.all_places());
  tallies.front() = {};
  const auto worst = std::ranges::max_element(tallies, {}, &Tally::touched) - tallies.begin();
  if (10 * tallies[worst].touched < std::max(workers_, places_)) return {};
  return {static_cast<Trouble>(worst), tallies[worst].where};
}

classic::Outlook outlook_of(const Workforce& force, TilePos centre) {
  using enum classic::Outlook;
  if (const Home* home = force.homes.find(centre)) {
    if (lacks_income(*home) || home->happiness < kHappinessToStay) return Failing;
    return home->happiness < kHappinessToGrow ? Stalled : Fair;
  }
  const Workplace* workplace = force.workplaces.find(centre);
  if (workplace == nullptr || !workplace->misses_a_shift()) return Fair;
  return workplace->is_idle() ? Failing : Stalled;
}

void advise(City& city) {
  Workforce& force = city.workforce;
  force.headcount.take(city);
  const auto [trouble, where] = Diagnosis(city, force.headcount).chief();
  if (trouble == Trouble::None) return;
  const TroubleWording& wording = wording_of(trouble);
  const std::vector<JamLog::Jam> jams = city.jams.jams();
  if ((trouble == Trouble::LongCommutes || trouble == Trouble::LateStaff) && !jams.empty()) {
    const std::string_view cause = wording.text.substr(0, wording.text.find('.'));
    warn(city, wording.name,
         std::string(cause) +
             ". Begin with the worst jam: Traffic shows where, and what would mend it.",
         jams.front().head);
  } else {
    warn(city, wording.name, wording.text, where);
  }
}

}  // namespace borough::metro
