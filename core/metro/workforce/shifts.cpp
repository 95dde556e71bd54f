#include <algorithm>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

// An easy commute leaves time for a whole shift, and a longer one costs wages.
Tick end_of_shift(const Worker& worker) {
  return (worker.shift + 1) * kTicksPerShift + stagger(worker.id, kRushTicks) + kEasyCommute;
}

}  // namespace

void clock_on(City& city, Worker& worker) {
  note_commute(city, worker);
  worker.doing = Doing::Working;
  worker.since = city.roads.now;
  worker.due = std::min(city.roads.now + kTicksPerShift, end_of_shift(worker));
}

void clock_off(City& city, Worker& worker) {
  Workforce& force = city.workforce;
  const Tick worked = std::clamp<Tick>(city.roads.now - worker.since, 0, kTicksPerShift);
  // A visitor is paid across the border.
  const Money wage = worker.visitor ? 0 : kWage * worked / kTicksPerShift;
  worker.purse += wage;
  worker.wages += wage;
  force.accounts.wages += wage;
  Workplace* factory = force.workplaces.find(worker.job);
  if (factory == nullptr || factory->trade != Trade::Factory ||
      factory->turnout[day_or_night(worker.shift)] != Turnout::Met)
    return;
  const auto made =
      static_cast<int>((kGoodsMadeInAShift * worked + kTicksPerShift / 2) / kTicksPerShift);
  factory->goods = std::min(factory->goods + made, factory->stock_room());
}

void lose_job(City& city, Worker& worker) {
  if (worker.doing == Doing::Working) {
    clock_off(city, worker);
  } else {
    // It has not worked, so it need not rest.
    worker.shift -= 2;
  }
  worker.job = kNowhere;
  send_home(city, worker);
}

void note_commute(City& city, const Worker& worker) {
  Home* home = city.workforce.homes.find(worker.home);
  if (home == nullptr) return;
  const auto ticks =
      static_cast<int>(std::clamp<Tick>(city.roads.now - worker.since, 1, kTicksPerDay));
  // It follows about the last half day's commutes.
  const int weight = home->commute == 0 ? 0 : home->rooms / 2;
  home->commute = (home->commute * weight + ticks + weight / 2) / (weight + 1);
}

}  // namespace borough::metro
