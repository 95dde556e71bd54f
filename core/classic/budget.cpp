#include "core/classic/budget.hpp"

#include <algorithm>

namespace borough::classic {
namespace {

constexpr ByLevel<int> kTaxYieldTenths{14, 12, 8};
constexpr ByLevel<int> kRoadUpkeepTenths{7, 9, 12};
constexpr Money kStationUpkeep = 100;

int effect_of(Service service, Money spending, Money request) {
  const int full = kFullEffects[service];
  return request == 0 ? full : static_cast<int>(full * spending / request);
}

}  // namespace

Accounts draw_up_accounts(const Budget& budget, const Census& census, int total_population,
                          int average_land_value, int level) {
  Accounts accounts;
  const Money tax_base = Money{total_population} * average_land_value / 120;
  accounts.revenue = tax_base * budget.tax * kTaxYieldTenths[level] / 10;
  accounts.requests = {(census.roads + Money{2} * census.rails) * kRoadUpkeepTenths[level] / 10,
                       kStationUpkeep * census.buildings[Building::FireStation],
                       kStationUpkeep * census.buildings[Building::PoliceStation]};
  if (total_population == 0) return accounts;
  for (const Service service : kServices)
    accounts.bills[service] = accounts.requests[service] * budget.funding[service] / 100;
  return accounts;
}

bool settle(Budget& budget, const Accounts& accounts, int total_population) {
  budget.requests = accounts.requests;
  if (total_population == 0) {
    budget.cash_flow = 0;
    budget.effects = kFullEffects;
    return true;
  }
  bool paid_in_full = true;
  budget.funds += accounts.revenue;
  budget.cash_flow = accounts.revenue;
  for (const Service service : kServices) {
    const Money paid = std::min(accounts.bills[service], std::max<Money>(budget.funds, 0));
    paid_in_full = paid_in_full && paid == accounts.bills[service];
    budget.funds -= paid;
    budget.cash_flow -= accounts.requests[service];
    budget.effects[service] = effect_of(service, paid, accounts.requests[service]);
  }
  return paid_in_full;
}

void set_funding(Budget& budget, Service service, int percent) {
  const Money request = budget.requests[service];
  budget.funding[service] = percent;
  budget.effects[service] = effect_of(service, request * percent / 100, request);
}

}  // namespace borough::classic
