#include "core/metro/hosting/people_inspection.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/classic/zones.hpp"
#include "core/metro/hosting/inspection.hpp"
#include "core/metro/hosting/wording.hpp"
#include "core/metro/workforce/economy.hpp"
#include "core/metro/workforce/troubles.hpp"

namespace borough::metro {
namespace {

constexpr std::size_t kMostWorkersListed = 40;
constexpr std::array<std::string_view, 4> kByWay{"on foot", "by train", "by bus", "by road"};
constexpr std::array<std::string_view, 2> kShiftNames{"Day", "Night"};

Reading place_reading(const City& city, std::string label, TilePos centre) {
  if (!city.base.land.contains(centre))
    return {std::move(label), centre == kNextDoor ? "Next door" : "None"};
  return {std::move(label), name_of_building(city, centre), centre};
}

// On the city's clock, and then in the seconds that speeds and waits are measured in.
std::string as_journey_time(Tick ticks) {
  const Tick minutes = ticks * kMinutesPerDay / kTicksPerDay;
  return fmt::format("{}{} min ({} s of traffic)",
                     minutes < 60 ? "" : fmt::format("{} h ", minutes / 60), minutes % 60,
                     ticks / kTicksPerSecond);
}

// The bus or the train that a worker is aboard.
const Run* run_with(const City& city, const Worker& worker) {
  if (worker.leg != Leg::Transit) return nullptr;
  for (const Run& run : carrier_for(city.transit, worker.way).runs)
    if (std::ranges::count(run.aboard, worker.id, &Passenger::ticket) > 0) return &run;
  return nullptr;
}

std::string doing_of(const City& city, const Worker& worker) {
  std::string_view bound = "home";
  switch (worker.doing) {
    case Doing::AtHome:
      if (worker.visitor) return "at the edge of the city";
      return worker.is_free(shift_at(city.roads.now)) ? "at home, free to work" : "resting at home";
    case Doing::Working: return "at work";
    case Doing::Shopping: return "shopping";
    case Doing::ToWork: bound = "to work"; break;
    case Doing::Away: return "at work next door";
    case Doing::ToBorder: bound = "to work next door"; break;
    case Doing::ToShop: bound = "to the shops"; break;
    default: break;
  }
  const std::string_view vehicle = worker.way == Way::Train ? "train" : "bus";
  if (worker.leg == Leg::Indoors) return fmt::format("about to go {}", bound);
  if (worker.leg == Leg::ToStop) return fmt::format("walking to the {} {}", vehicle, bound);
  if (worker.leg == Leg::Transit)
    return fmt::format("{} the {} {}", run_with(city, worker) == nullptr ? "waiting for" : "on",
                       vehicle, bound);
  const bool drives = worker.leg == Leg::Street && worker.way == Way::Car;
  return fmt::format("{} {}", drives ? "driving" : "walking", bound);
}

void list_worker(const City& city, const Worker& worker, std::vector<WorkerEntry>& list) {
  if (list.size() < kMostWorkersListed)
    list.push_back({worker.id, fmt::format("Worker {}: {}", worker.id, doing_of(city, worker))});
}

std::string wealth_of(const Home& home) {
  constexpr std::array<std::string_view, kWealthClasses> kClasses{
      "Poor, with no car", "Modest, with small cars", "Comfortable, with good cars",
      "Rich, with fast cars"};
  return std::string(kClasses[home.wealth]);
}

std::vector<Reading> inspect_home(const City& city, const Headcount& count, int index,
                                  std::vector<WorkerEntry>& list) {
  const Home& home = city.workforce.homes[index];
  const Headcount::Household& household = count.homes[index];
  for (int next = household.first; next >= 0; next = count.next_resident[next])
    list_worker(city, city.workforce.workers[next], list);
  return {{"Workers", fmt::format("{}: {} with work, {} at home", household.residents,
                                  household.employed, household.at_home)},
          {"Happiness", fmt::format("{}%", home.happiness)},
          {"Commute", home.commute == 0 ? "None" : as_journey_time(home.commute)},
          {"Wealth", wealth_of(home)},
          {"Savings", format_money(home.savings)},
          {"Wages yesterday", format_money(home.earned_yesterday)},
          {"Needs a day",
           format_money(household.residents * (kDailyRent[home.wealth] + kPriceOfGoods))}};
}

// Of those signed up for this shift.
void add_origins(const City& city, const Workplace& workplace, std::vector<Reading>& readings,
                 std::vector<WorkerEntry>& list) {
  std::array<int, kByWay.size()> by_way{};
  std::map<TilePos, int> by_home;
  int visitors = 0;
  for (const Worker& worker : city.workforce.workers) {
    if (worker.job != workplace.centre ||
        (worker.doing != Doing::ToWork && worker.doing != Doing::Working))
      continue;
    list_worker(city, worker, list);
    ++by_way[static_cast<std::size_t>(worker.way)];
    visitors += static_cast<int>(worker.visitor.has_value());
    if (worker.home != kNowhere && !worker.visitor) ++by_home[worker.home];
  }
  std::vector<std::string> ways;
  for (std::size_t way = 0; way < by_way.size(); ++way)
    if (by_way[way] > 0) ways.push_back(fmt::format("{} {}", by_way[way], kByWay[way]));
  if (!ways.empty()) readings.push_back({"They come", fmt::format("{}", fmt::join(ways, ", "))});
  if (visitors > 0) readings.push_back({"From next door", std::to_string(visitors)});
  if (by_home.empty()) return;
  const auto most =
      std::ranges::max_element(by_home, {}, [](const auto& home) { return home.second; });
  int furthest = 0;
  for (const auto& [home, workers] : by_home)
    furthest = std::max(furthest, tiles_between(home, workplace.centre));
  readings.push_back(
      {"From", fmt::format("{} {} within {}", by_home.size(),
                           by_home.size() == 1 ? "home" : "homes", as_distance(furthest))});
  readings.push_back(place_reading(city, "Most from", most->first));
}

std::vector<Reading> inspect_workplace(const City& city, const Headcount& count, int index,
                                       std::vector<WorkerEntry>& list) {
  constexpr std::array<std::string_view, 3> kTurnouts{"", "; idle, too few found",
                                                      "; idle, too few arrived"};
  const Workplace& workplace = city.workforce.workplaces[index];
  const Headcount::Staff& staff = count.workplaces[index];
  const std::size_t half = day_or_night(shift_at(city.roads.now));
  std::vector<Reading> readings{{"Staff", workplace.places[half] == 0
                                              ? "Closed for the night"
                                              : fmt::format("{} here, {} on the way", staff.present,
                                                            staff.signed_up - staff.present)}};
  for (const std::size_t shift : {kDay, kNight})
    if (workplace.places[shift] > 0)
      readings.push_back(
          {fmt::format("{} shift", kShiftNames[shift]),
           fmt::format("{} to {} workers{}", workplace.minimum(shift), workplace.places[shift],
                       kTurnouts[static_cast<std::size_t>(workplace.turnout[shift])])});
  add_origins(city, workplace, readings, list);
  if (workplace.trade != Trade::Service)
    readings.push_back({"Goods", fmt::format("{} of {}", workplace.goods, workplace.stock_room())});
  return readings;
}

// In a few words, or none.
std::string_view cause_of_decline(const City& city, TilePos centre, Trouble trouble) {
  const std::optional<classic::Site> site = classic::site_at(city.base.land, centre);
  if (!site || site->kind != classic::Site::Kind::Zone) return {};
  if (!site->powered) return "No power";
  if (trouble != Trouble::None) return wording_of(trouble).label;
  if (classic::zone_score(city.base, centre, site->zone) > 0) return {};
  if (city.base.demand.valves[site->zone] <= 0) return "No demand";
  return site->zone == Zone::Residential ? "Poor land or air" : "Far from the centre";
}

std::string uncapitalised(std::string_view words) {
  return static_cast<char>(words.front() - 'A' + 'a') + std::string(words.substr(1));
}

// Along the straight line, for one who is off the streets.
TilePos place_on_footpath(const Worker& worker, Tick now) {
  const int tiles = std::max(tiles_between(worker.at, worker.goal), 1);
  const auto left =
      static_cast<int>(std::clamp<Tick>((worker.due - now) / kWalkTicksPerTile, 0, tiles));
  return worker.goal + Offset{(worker.at.x - worker.goal.x) * left / tiles,
                              (worker.at.y - worker.goal.y) * left / tiles};
}

void locate(const City& city, const Worker& worker, Inspection& found) {
  found.where = worker.leg == Leg::Footpath ? place_on_footpath(worker, city.roads.now) : worker.at;
  const Run* run = run_with(city, worker);
  if (run == nullptr && worker.leg == Leg::Transit) {
    const std::vector<Rider>& waiting = carrier_for(city.transit, worker.way).waiting;
    found.where = std::ranges::find(waiting, worker.id, &Rider::ticket)->from;
  }
  if (run == nullptr && worker.leg != Leg::Street) return;
  const bool by_rail = run != nullptr && worker.way == Way::Train;
  const std::uint32_t vehicle = run == nullptr ? worker.vehicle : run->vehicle;
  const Traffic& traffic = by_rail ? city.rails : city.roads;
  if (auto seen = inspect_vehicle(city, traffic, [=](std::uint32_t id) { return id == vehicle; })) {
    found.vehicle = shown_id(vehicle, by_rail);
    found.route = std::move(seen->route);
    found.where = found.route.front();
    return;
  }
  for (const int slot : traffic.joining)
    if (traffic.trips[slot].id == vehicle) found.where = traffic.trips[slot].kerb.road;
}

}  // namespace

void inspect_premises(const City& city, TilePos centre, Inspection& found) {
  const Workforce& force = city.workforce;
  const int home = force.homes.index_of(centre);
  const int job = force.workplaces.index_of(centre);
  if (home < 0 && job < 0) return;
  const Headcount count(city);
  const Diagnosis diagnosis(city, count);
  const std::vector<Reading> readings = home >= 0
                                            ? inspect_home(city, count, home, found.workers)
                                            : inspect_workplace(city, count, job, found.workers);
  found.readings.insert(found.readings.begin(), readings.begin(), readings.end());
  const Trouble trouble =
      home >= 0 ? diagnosis.of(force.homes[home]) : diagnosis.of(force.workplaces[job]);
  // The lack of power or of a road comes first, since it is the cause of the rest.
  const classic::Site site = *classic::site_at(city.base.land, centre);
  if (trouble != Trouble::None && site.powered && site.access != classic::Routes::kNowhere)
    found.verdict = wording_of(trouble).text;
}

std::string trend_around(const City& city, TilePos pos) {
  const int growth = city.base.maps.growth.at(pos);
  if (growth >= 0) return growth == 0 ? "Steady" : "Growing";
  std::map<std::string_view, int> causes;
  const Diagnosis diagnosis(city, Headcount(city));
  const auto add = [&](const auto& buildings) {
    constexpr int kSide = classic::CoarseLayer::kBlockSide;
    for (const auto& building : buildings)
      if (block_of(building.centre, kSide) == block_of(pos, kSide))
        ++causes[cause_of_decline(city, building.centre, diagnosis.of(building))];
  };
  add(city.workforce.homes);
  add(city.workforce.workplaces);
  causes.erase("");
  if (causes.empty()) return "Has shrunk; nothing is wrong now";
  const auto chief =
      std::ranges::max_element(causes, {}, [](const auto& cause) { return cause.second; });
  return fmt::format("Shrinking: {}", uncapitalised(chief->first));
}

std::vector<WorkerEntry> workers_in(const City& city, const Traffic& traffic,
                                    std::uint32_t vehicle) {
  const Workforce& force = city.workforce;
  std::vector<WorkerEntry> list;
  const auto add = [&](Ticket ticket) {
    if (const Worker* worker = find_worker(force, ticket)) list_worker(city, *worker, list);
  };
  const bool by_rail = traffic.network.is_rail();
  if (const auto own = force.on_the_street.find(vehicle);
      !by_rail && own != force.on_the_street.end())
    add(own->second);
  for (const Run& run : carrier_for(city.transit, by_rail ? Way::Train : Way::Bus).runs)
    if (run.vehicle == vehicle)
      for (const Passenger& passenger : run.aboard) add(passenger.ticket);
  return list;
}

std::optional<Inspection> inspect_worker(const City& city, Ticket id) {
  const Worker* worker = find_worker(city.workforce, id);
  if (worker == nullptr) return std::nullopt;
  const Tick now = city.roads.now;
  Inspection found{
      .title = fmt::format("Worker {}", id),
      .readings = {place_reading(city, "Home", worker->visitor ? kNextDoor : worker->home)},
      .verdict = doing_of(city, *worker) + '.'};
  found.verdict.front() = static_cast<char>(found.verdict.front() - 'a' + 'A');
  const bool has_job = worker->shift >= shift_at(now) - 2 && worker->job != kNowhere;
  found.readings.push_back(place_reading(city, "Job", has_job ? worker->job : kNowhere));
  if (has_job)
    found.readings.push_back({"Shift", std::string(kShiftNames[day_or_night(worker->shift)])});
  if (worker->doing == Doing::Working) {
    found.readings.push_back({"At work", fmt::format("{} to {}", as_time_of_day(worker->since),
                                                     as_time_of_day(worker->due))});
  } else if (worker->leg != Leg::Indoors) {
    found.readings.push_back({"Set out at", as_time_of_day(worker->since)});
    found.readings.push_back({"On the way", as_journey_time(now - worker->since)});
  } else if (worker->doing != Doing::AtHome && worker->doing != Doing::Away) {
    found.readings.push_back({"Leaves at", as_time_of_day(worker->due)});
  }
  found.readings.push_back({"Carries", format_money(worker->purse)});
  locate(city, *worker, found);
  return found;
}

}  // namespace borough::metro
