#include <algorithm>

#include "core/metro/region/rules.hpp"

namespace borough::metro {
namespace {

// A neighbour's request comes later than a workplace's own, so departures are less spread.
constexpr int kTicksOfDeparture = kRushTicks / 2;

// Those who could go without leaving any place of work here empty, in either shift.
int count_lendable(const City& city) {
  const Workforce& force = city.workforce;
  int lendable = force.headcount.workers;
  for (const Workplace& workplace : force.workplaces) lendable -= workplace.all_places();
  for (const Headcount::Household& household : force.headcount.homes) lendable -= household.lent;
  return lendable;
}

// The one who has been longest without work.
Worker& choose_commuter(City& city, int home) {
  Workforce& force = city.workforce;
  Worker* best = nullptr;
  for (int index = force.headcount.homes[home].first; index >= 0;
       index = force.headcount.next_resident[index]) {
    Worker& worker = force.workers[index];
    if (worker.is_free(shift_at(city.roads.now)) && (best == nullptr || worker.shift < best->shift))
      best = &worker;
  }
  return *best;
}

void cross(City& city, Side side, const Worker& worker) {
  Border& border = city.region.at(side);
  const Home* home = city.workforce.homes.find(worker.home);
  BorderMessage message = crossing_at(city, side, worker.at);
  message.loan = ++border.loans_made;
  message.worker = worker.id;
  message.wealth = static_cast<std::uint8_t>(home == nullptr ? 0 : home->wealth);
  border.outbox.push_back(message);
  border.loans.push_back({message.loan, worker.id, city.roads.now + kTicksPerShift});
}

void ask_wage(City& city, Border& border, Loan& loan) {
  const Home* home = city.workforce.homes.find(find_worker(city.workforce, loan.worker)->home);
  const bool needs_goods = home != nullptr && home->goods_claimed < home->rooms;
  border.outbox.push_back({.kind = BorderMessage::Kind::AsksWage,
                           .loan = loan.number,
                           .worker = loan.worker,
                           .goods = static_cast<std::uint8_t>(needs_goods)});
  loan.asked = true;
  loan.due = city.roads.now + kTicksPerShift;
}

// Those who come together do not all start for home at once.
void bring_home(City& city, Ticket id) {
  Worker& worker = *find_worker(city.workforce, id);
  send_home(city, worker);
  worker.due += stagger(id, kErrandTicks);
}

auto find_loan(Border& border, std::int64_t number) {
  const auto found = std::ranges::lower_bound(border.loans, number, {}, &Loan::number);
  return found != border.loans.end() && found->number == number ? found : border.loans.end();
}

}  // namespace

void lend_idle_workers(City& city, Side side) {
  Border& border = city.region.at(side);
  const std::span<const TilePos> gates = gates_at(city, side);
  const std::int64_t on_the_way =
      border.loans_made - border.theirs.loans_heard + std::ssize(border.outbound);
  if (gates.empty() || border.theirs.wanted <= on_the_way) return;
  int unsent = std::min(static_cast<int>(border.theirs.wanted - on_the_way), count_lendable(city));
  if (unsent <= 0) return;

  Workforce& force = city.workforce;
  const auto gate_count = static_cast<int>(gates.size());
  for (int gate = 0; gate < gate_count; ++gate)
    force.matcher.wants(
        party_at_gate(city, gates[gate], gate, (unsent + gate_count - 1) / gate_count));
  // W10: no home gives more than its share of what the neighbours offer.
  const std::int64_t workers = std::max(force.headcount.workers, 1);
  const std::int64_t jobs = std::max(city.region.jobs_next_door(), unsent);
  for (int home = 0; home < force.homes.size(); ++home) {
    const Headcount::Household& household = force.headcount.homes[home];
    const auto share = static_cast<int>((household.residents * jobs + workers - 1) / workers);
    force.matcher.has(
        party_of(city, force.homes, home, std::min(household.free, share - household.lent)));
  }
  for (const auto [gate, home, way] : force.matcher.match(city)) {
    if (unsent-- == 0) return;
    Worker& worker = choose_commuter(city, home);
    worker.job = kNextDoor;
    worker.shift = shift_at(city.roads.now);
    begin_journey(worker, Doing::ToBorder, gates[gate], way,
                  city.roads.now + stagger(worker.id, kTicksOfDeparture));
    --force.headcount.homes[home].free;
    ++force.headcount.homes[home].lent;
    border.outbound.push_back(worker.id);
  }
}

void tend_loans(City& city, Side side) {
  Border& border = city.region.at(side);
  std::erase_if(border.outbound, [&](Ticket id) {
    const Worker* worker = find_worker(city.workforce, id);
    if (worker != nullptr && worker->doing == Doing::Away) cross(city, side, *worker);
    return worker == nullptr || worker->doing != Doing::ToBorder;
  });
  for (Loan& loan : border.loans)
    if (loan.due <= city.roads.now && !loan.asked) ask_wage(city, border, loan);
  std::erase_if(border.loans, [&](const Loan& loan) {
    if (loan.due <= city.roads.now) bring_home(city, loan.worker);
    return loan.due <= city.roads.now;
  });
}

// It may come after the loan has expired, and is still the worker's.
void take_wage(City& city, Side side, const BorderMessage& message) {
  Workforce& force = city.workforce;
  Border& border = city.region.at(side);
  // The answer renews the loan, in case the neighbour's clock keeps the worker there.
  if (const auto loan = find_loan(border, message.loan); loan != border.loans.end())
    loan->asked = false;
  const Money spent = std::min<Money>(message.goods * kPriceOfGoods, message.wage);
  border.earned += message.wage;
  force.accounts.wages += message.wage;
  force.accounts.shopping += spent;
  Worker* worker = find_worker(force, message.worker);
  if (worker == nullptr) {
    force.accounts.taken += message.wage - spent;
    return;
  }
  Home* home = force.homes.find(worker->home);
  // A lodger sends the last wage home.
  if (home != nullptr && worker->doing == Doing::Away) hand_over_purse(*home, *worker);
  worker->purse += message.wage - spent;
  worker->wages += message.wage;
  if (home == nullptr) return;
  home->spent += spent;
  home->goods_claimed = std::min(home->goods_claimed + message.goods, home->rooms);
  if (worker->doing == Doing::AtHome) hand_over_purse(*home, *worker);
}

void take_back(City& city, Side side, const BorderMessage& message) {
  Border& border = city.region.at(side);
  const auto loan = find_loan(border, message.loan);
  if (loan == border.loans.end()) return;
  // It comes in where it went out, which is known to lead home.
  bring_home(city, loan->worker);
  border.loans.erase(loan);
}

void recall_workers(City& city, Side side) {
  Border& border = city.region.at(side);
  for (const Ticket id : border.outbound) {
    Worker* worker = find_worker(city.workforce, id);
    if (worker != nullptr && worker->is_commuting()) lose_job(city, *worker);
  }
  for (const Loan& loan : border.loans) bring_home(city, loan.worker);
}

}  // namespace borough::metro
