#include <algorithm>
#include <functional>
#include <vector>

#include "core/metro/traffic/records.hpp"
#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

// Far above what any building holds, and far from where a sum could overflow.
constexpr int kMostInABuilding = 4096;
constexpr Money kMostMoney = Money{1} << 30;
constexpr int kLargestSide = 6;

bool all_in_range(std::initializer_list<std::int64_t> values, std::int64_t last) {
  return std::ranges::all_of(values, [last](std::int64_t value) { return in_range(value, last); });
}

bool is_sound(const Home& home) {
  return home.side == kZoneSide && home.rooms > 0 && in_range(home.wealth, kWealthClasses - 1) &&
         all_in_range({home.rooms, home.goods_claimed, home.days_without_wages},
                      kMostInABuilding) &&
         all_in_range({home.savings, home.earned, home.spent, home.earned_yesterday}, kMostMoney) &&
         in_range(home.happiness, kMostHappiness) && in_range(home.commute, kTicksPerDay);
}

bool is_sound(const Workplace& workplace) {
  return workplace.side >= kZoneSide && workplace.side <= kLargestSide &&
         workplace.trade <= Trade::Service &&
         std::ranges::max(workplace.turnout) <= Turnout::Late &&
         all_in_range({workplace.places[kDay], workplace.places[kNight], workplace.expected,
                       workplace.goods},
                      kMostInABuilding);
}

bool is_sound(const City& city, const Worker& worker) {
  const Workforce& force = city.workforce;
  const Size size = city.streets.size();
  const Tick now = city.roads.now;
  if (worker.doing > Doing::Gone || worker.leg > Leg::Footpath || worker.way > Way::Car)
    return false;
  const bool is_travelling = worker.doing == Doing::ToWork || worker.doing == Doing::ToShop ||
                             worker.doing == Doing::ToHome || worker.doing == Doing::ToBorder;
  const bool has_job = worker.doing == Doing::ToWork || worker.doing == Doing::Working;
  const bool has_home = worker.visitor
                            ? size.contains(worker.home) && *worker.visitor < kWealthClasses &&
                                  force.homes.find(worker.home) == nullptr
                            : force.homes.find(worker.home) != nullptr;
  return (is_travelling || worker.leg == Leg::Indoors) &&
         (!has_job || force.workplaces.find(worker.job) != nullptr) &&
         (has_home || (worker.home == kNowhere && worker.doing != Doing::AtHome)) &&
         size.contains(worker.at) && (size.contains(worker.goal) || worker.doing == Doing::Gone) &&
         worker.shift >= -3 && worker.shift <= shift_at(now) &&
         all_in_range({worker.since, worker.due}, now + Tick{kTicksPerDay} * 16) &&
         all_in_range({worker.purse, worker.wages}, kMostMoney);
}

bool is_sound(const City& city, const Delivery& delivery) {
  return city.streets.size().contains(delivery.factory) &&
         city.streets.size().contains(delivery.shop) &&
         (delivery.way == Way::Car || delivery.way == Way::Train) &&
         in_range(delivery.due, city.roads.now + kTicksPerDay) &&
         find_worker(city.workforce, delivery.id) == nullptr;
}

template <typename Traveller>
bool are_in_order(const std::vector<Traveller>& travellers, Ticket last) {
  return std::ranges::adjacent_find(travellers, std::greater_equal{}, &Traveller::id) ==
             travellers.end() &&
         (travellers.empty() || (travellers.front().id > 0 && travellers.back().id <= last));
}

bool is_all_in_range(const City& city) {
  const Workforce& force = city.workforce;
  const Accounts& accounts = force.accounts;
  const auto alone = [](const auto& building) { return is_sound(building); };
  const auto in_city = [&](const auto& traveller) { return is_sound(city, traveller); };
  return force.workers.size() <= kMaxWorkers && are_in_order(force.workers, force.last_ticket) &&
         are_in_order(force.deliveries, force.last_ticket) &&
         std::ranges::all_of(
             std::array{accounts.came, accounts.left, accounts.brought, accounts.wages,
                        accounts.rent, accounts.shopping, accounts.taken, accounts.deliveries},
             is_count) &&
         std::ranges::all_of(force.homes, alone) && std::ranges::all_of(force.workplaces, alone) &&
         std::ranges::all_of(force.workers, in_city) &&
         std::ranges::all_of(force.deliveries, in_city);
}

// Everybody on the street is in a vehicle of their own or on foot there, and everybody in transit
// is waiting or aboard, once.
bool is_anybody_lost(const City& city) {
  std::vector<std::uint32_t> moving;
  for_each_car(city.roads, [&](LinkId, int, const Car& car) {
    moving.push_back(city.roads.trips[car.trip].id);
  });
  for (const int slot : city.roads.joining) moving.push_back(city.roads.trips[slot].id);
  for (const Walker& walker : city.roads.walkers) moving.push_back(walker.id);
  std::vector<Ticket> riding;
  for (const Carrier* carrier : {&city.transit.buses, &city.transit.trains})
    for_each_ticket(*carrier, [&](Ticket ticket) { riding.push_back(ticket); });
  std::ranges::sort(moving);
  std::ranges::sort(riding);
  return std::ranges::any_of(city.workforce.workers, [&](const Worker& worker) {
    const auto rides = std::ranges::equal_range(riding, worker.id).size();
    if (rides != (worker.leg == Leg::Transit ? 1U : 0U)) return true;
    if (worker.leg != Leg::Street) return false;
    return !std::ranges::binary_search(moving, worker.vehicle) ||
           city.workforce.on_the_street.at(worker.vehicle) != worker.id;
  });
}

}  // namespace

std::optional<std::string_view> resume_workforce(City& city) {
  Workforce& force = city.workforce;
  for (const Delivery& delivery : force.deliveries)
    if (delivery.vehicle != 0) force.on_the_street.emplace(delivery.vehicle, delivery.id);
  for (const Worker& worker : force.workers)
    if (worker.leg == Leg::Street) force.on_the_street.emplace(worker.vehicle, worker.id);
  return audit_workforce(city);
}

std::optional<std::string_view> audit_workforce(const City& city) {
  if (!is_all_in_range(city)) return "something is out of range";
  if (!is_region_sound(city)) return "a commuter is lost or doubled";
  if (is_anybody_lost(city)) return "a worker is lost on the way";
  const Workforce& force = city.workforce;
  const Headcount count(city);
  Money money = 0;
  for (int home = 0; home < force.homes.size(); ++home) {
    if (count.homes[home].residents > force.homes[home].rooms) return "a home is overfull";
    money += force.homes[home].savings;
  }
  for (const Worker& worker : force.workers) money += worker.purse;
  const Accounts& accounts = force.accounts;
  if (count.workers != accounts.came - accounts.left) return "workers are not conserved";
  if (money !=
      accounts.brought + accounts.wages - accounts.rent - accounts.shopping - accounts.taken)
    return "money is not conserved";
  return std::nullopt;
}

}  // namespace borough::metro
