#include "core/metro/region/region.hpp"

#include <algorithm>
#include <functional>

#include "core/metro/region/rules.hpp"
#include "core/metro/traffic/records.hpp"

namespace borough::metro {
namespace {

constexpr int kTicksBetweenLooks = 32;

// Of the neighbours' workers if the sign is 1, and of their jobs if it is -1.
int sum_of_shares(const Region& region, int sign) {
  int sum = 0;
  for (const Border& border : region.borders)
    if (border.is_passable()) sum += std::max(sign * border.theirs.share, 0);
  return sum;
}

// Spare workers, or spare jobs, are offered to each neighbour in proportion to its need.
void share_out(Region& region, int balance) {
  const auto weight_of = [balance](const Border& border) -> std::int64_t {
    if (!border.is_passable()) return 0;
    return std::max(balance > 0 ? -border.theirs.balance : border.theirs.balance, 0) + 1;
  };
  std::int64_t weights = 0;
  for (const Border& border : region.borders) weights += weight_of(border);
  for (Border& border : region.borders) {
    if (border.count.term == 0) continue;
    border.ours.balance = balance;
    border.ours.share = weights == 0 ? 0 : static_cast<int>(balance * weight_of(border) / weights);
  }
}

// W6.
void hire_across(City& city) {
  Workforce& force = city.workforce;
  force.headcount.take(city);
  int balance = force.headcount.workers;
  for (const Workplace& workplace : force.workplaces) balance -= workplace.all_places();
  for (const Side side : kSides) hire_visitors(city, side);
  for (const Side side : kSides) {
    Border& border = city.region.at(side);
    if (border.count.term == 0) continue;
    lend_idle_workers(city, side);
    border.ours.shift = shift_at(city.roads.now);
    border.ours.gates = static_cast<int>(gates_at(city, side).size());
    border.ours.wanted = count_wanted(city, side);
    border.ours.loans_heard = border.loans_heard;
  }
  share_out(city.region, balance);
}

bool is_in_range(const Border& border, Tick now) {
  const auto rises = [](const auto& list, auto number, std::int64_t last) {
    return std::ranges::adjacent_find(list, std::greater_equal{}, number) == list.end() &&
           (list.empty() || std::invoke(number, list.back()) <= last);
  };
  return std::ranges::all_of(std::array{border.count.sent, border.count.received, border.earned,
                                        border.paid, border.loans_made, border.loans_heard},
                             is_count) &&
         border.ours.is_sound() && border.theirs.is_sound() &&
         rises(border.loans, &Loan::number, border.loans_made) &&
         rises(border.visits, &Visit::loan, border.loans_heard) &&
         std::ranges::all_of(border.loans, is_count, &Loan::due) &&
         std::ranges::all_of(border.visits,
                             [now](const Visit& visit) { return in_range(visit.came, now); });
}

}  // namespace

bool Bulletin::is_sound() const {
  constexpr int kMostPeople = 1 << 24;
  return in_range(wanted, kMostPeople) && is_count(loans_heard) &&
         in_range(std::int64_t{balance} + kMostPeople, std::int64_t{2} * kMostPeople) &&
         in_range(std::int64_t{share} + kMostPeople, std::int64_t{2} * kMostPeople);
}

int Region::jobs_next_door() const { return sum_of_shares(*this, -1); }
int Region::workers_next_door() const { return sum_of_shares(*this, 1); }

void run_region(City& city) {
  // Once the city's own requests are back.
  if (city.roads.now % kTicksBetweenLooks != kTicksOfHiring) return;
  see_off_leavers(city);
  bool is_linked = false;
  for (const Side side : kSides) {
    is_linked = is_linked || city.region.at(side).count.term != 0;
    tend_loans(city, side);
    tend_visits(city, side);
  }
  if (is_linked) hire_across(city);
}

bool is_region_sound(const City& city) {
  std::vector<Ticket> lent;
  std::vector<Ticket> outbound;
  std::vector<Ticket> visiting = city.region.leaving;
  for (const Border& border : city.region.borders) {
    if (!is_in_range(border, city.roads.now)) return false;
    for (const Loan& loan : border.loans) lent.push_back(loan.worker);
    for (const Visit& visit : border.visits) visiting.push_back(visit.visitor);
    outbound.insert(outbound.end(), border.outbound.begin(), border.outbound.end());
  }
  for (std::vector<Ticket>* list : {&lent, &outbound, &visiting}) std::ranges::sort(*list);

  std::size_t found = 0;
  for (const Worker& worker : city.workforce.workers) {
    if (worker.doing == Doing::Gone) continue;
    const auto count_in = [&](const std::vector<Ticket>& list) {
      return std::ranges::equal_range(list, worker.id).size();
    };
    // One who has given up on the way stays listed as outbound until the next look.
    if (count_in(visiting) != (worker.visitor ? 1U : 0U) ||
        (worker.is_commuting() && count_in(lent) + count_in(outbound) != 1) ||
        (worker.doing != Doing::Away && count_in(lent) > 0))
      return false;
    found += count_in(lent) + count_in(visiting);
  }
  return found == lent.size() + visiting.size();
}

}  // namespace borough::metro
