#include <algorithm>
#include <utility>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

constexpr int kMostDaysCounted = 100;

// What it still needs today, and can pay for once the rent is put by.
int goods_wanted(const Home& home, int residents) {
  const Money spare = home.savings - residents * kDailyRent[home.wealth];
  return static_cast<int>(std::min<Money>(residents - home.goods_claimed, spare / kPriceOfGoods));
}

// One who has just worked a shift is sent before one who might yet be hired.
Worker& choose_shopper(Workforce& force, int home) {
  const Headcount& count = force.headcount;
  Worker* best = nullptr;
  for (int index = count.homes[home].first; index >= 0; index = count.next_resident[index]) {
    Worker& worker = force.workers[index];
    if (worker.doing == Doing::AtHome && (best == nullptr || worker.shift > best->shift))
      best = &worker;
  }
  return *best;
}

void pay_rent(Accounts& accounts, Home& home, int residents) {
  const Money rent = residents * kDailyRent[home.wealth];
  const Money paid =
      std::min(home.savings, std::max(rent, home.savings - residents * kMostSavings));
  home.in_arrears = paid < rent;
  home.savings -= paid;
  accounts.rent += paid;
}

// W11. It moves a third of the way each day, so that one bad day empties no district.
void weigh_happiness(Home& home, int residents) {
  const Money need = std::max(residents, 1) * kPriceOfGoods;
  const auto from_shops = static_cast<int>((kMostHappiness - kHappinessWithoutShopping) *
                                           std::min(home.spent, need) / need);
  const int today =
      std::max(kHappinessWithoutShopping + from_shops - commute_penalty(home.commute), 0);
  home.happiness = (2 * home.happiness + today + 1) / 3;
}

}  // namespace

void hand_over_purse(Home& home, Worker& worker) {
  home.savings += std::exchange(worker.purse, 0);
  home.earned += std::exchange(worker.wages, 0);
}

void come_home(City& city, Worker& worker) {
  worker.doing = Doing::AtHome;
  if (!worker.visitor) hand_over_purse(*city.workforce.homes.find(worker.home), worker);
}

void leave_city(Workforce& force, Worker& worker) {
  worker.doing = Doing::Gone;
  ++force.accounts.left;
  force.accounts.taken += std::exchange(worker.purse, 0);
}

// M2: the goods are claimed before the shopper leaves.
void send_shoppers(City& city) {
  Workforce& force = city.workforce;
  for (int index = 0; index < force.homes.size(); ++index) {
    const Headcount::Household& household = force.headcount.homes[index];
    const int goods = goods_wanted(force.homes[index], household.residents);
    const int baskets = (goods + kGoodsInABasket - 1) / kGoodsInABasket;
    force.matcher.wants(party_of(city, force.homes, index, std::min(baskets, household.at_home)));
  }
  for (int index = 0; index < force.workplaces.size(); ++index) {
    const Workplace& shop = force.workplaces[index];
    if (shop.trade == Trade::Shop && !shop.is_idle())
      force.matcher.has(party_of(city, force.workplaces, index, shop.goods / kGoodsInABasket));
  }
  for (const auto [from, to, way] : force.matcher.match(city)) {
    Home& home = force.homes[from];
    Workplace& shop = force.workplaces[to];
    const int goods =
        std::min(goods_wanted(home, force.headcount.homes[from].residents), kGoodsInABasket);
    Worker& shopper = choose_shopper(force, from);
    shop.goods -= goods;
    home.goods_claimed += goods;
    home.savings -= goods * kPriceOfGoods;
    shopper.purse += goods * kPriceOfGoods;
    begin_journey(shopper, Doing::ToShop, shop.centre, way,
                  city.roads.now + stagger(shopper.id, kTicksBetweenRequests));
  }
}

void spend_purse(Workforce& force, Worker& worker) {
  const Money spent = std::min(worker.purse, kGoodsInABasket * kPriceOfGoods);
  worker.purse -= spent;
  force.accounts.shopping += spent;
  if (Home* home = force.homes.find(worker.home)) home->spent += spent;
}

void close_the_day(City& city) {
  Workforce& force = city.workforce;
  for (int index = 0; index < force.homes.size(); ++index) {
    Home& home = force.homes[index];
    const Headcount::Household& household = force.headcount.homes[index];
    pay_rent(force.accounts, home, household.residents);
    weigh_happiness(home, household.residents);
    home.wealth = wealth_for(home.savings / std::max(household.residents, 1));
    const bool has_income = home.earned > 0 || household.employed > 0;
    home.days_without_wages =
        has_income ? 0 : std::min(home.days_without_wages + 1, kMostDaysCounted);
    if (!has_income) home.commute = 0;
    home.earned_yesterday = std::exchange(home.earned, 0);
    home.spent = home.goods_claimed = 0;
  }
}

}  // namespace borough::metro
