#include <algorithm>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

constexpr std::array kFreightWays{Way::Car, Way::Train};
constexpr int kUnloadingTicks = 6;

void unload(Workforce& force, const Delivery& delivery) {
  Workplace* shop = force.workplaces.find(delivery.shop);
  if (shop == nullptr) return;
  shop->goods = std::min(shop->goods + kGoodsInALoad, shop->stock_room());
  ++force.accounts.deliveries;
}

// False if it is over, one way or another.
bool send_truck(City& city, Delivery& delivery, Place from, Place to) {
  if (is_full(city.roads.network, from)) {
    ++city.trips_put_off;
    delivery.due = city.roads.now + kTicksPerCycle;
    return true;
  }
  const auto truck =
      depart(city.roads,
             {.kind = VehicleKind::Truck, .home = from, .calls = {{to, kUnloadingTicks}, {from}}});
  if (!truck) return false;
  delivery.has_left = true;
  delivery.vehicle = *truck;
  city.workforce.on_the_street.emplace(*truck, delivery.id);
  return true;
}

// The same. Where no road joins the two, a load takes a rider's place on a train.
bool send(City& city, Delivery& delivery) {
  const Access from = access_at(city, delivery.factory);
  const Access to = access_at(city, delivery.shop);
  if (delivery.way == Way::Car)
    return from.road && to.road && send_truck(city, delivery, *from.road, *to.road);
  if (!from.track || !to.track) return false;
  if (from.track == to.track) {
    unload(city.workforce, delivery);
    return false;
  }
  delivery.has_left = true;
  return add_rider(city.transit.trains,
                   {*from.track, *to.track, city.roads.now, false, delivery.id});
}

}  // namespace

void order_goods(City& city) {
  Workforce& force = city.workforce;
  for (Workplace& workplace : force.workplaces) workplace.goods_coming = 0;
  for (const Delivery& delivery : force.deliveries)
    if (Workplace* shop = force.workplaces.find(delivery.shop)) shop->goods_coming += kGoodsInALoad;
  for (int index = 0; index < force.workplaces.size(); ++index) {
    const Workplace& workplace = force.workplaces[index];
    const int room = workplace.stock_room() - workplace.goods - workplace.goods_coming;
    if (workplace.trade == Trade::Shop) {
      force.matcher.wants(party_of(city, force.workplaces, index, room / kGoodsInALoad));
    } else if (workplace.trade == Trade::Factory) {
      force.matcher.has(party_of(city, force.workplaces, index, workplace.goods / kGoodsInALoad));
    }
  }
  for (const auto [shop, factory, way] : force.matcher.match(city, kFreightWays)) {
    const Ticket id = ++force.last_ticket;
    force.workplaces[factory].goods -= kGoodsInALoad;
    force.deliveries.push_back({.id = id,
                                .factory = force.workplaces[factory].centre,
                                .shop = force.workplaces[shop].centre,
                                .way = way,
                                .due = city.roads.now + stagger(id, kTicksBetweenRequests)});
  }
}

void send_deliveries(City& city) {
  std::erase_if(city.workforce.deliveries, [&](Delivery& delivery) {
    return !delivery.has_left && delivery.due <= city.roads.now && !send(city, delivery);
  });
}

void end_delivery(Workforce& force, Ticket id, bool arrived) {
  const auto delivery = std::ranges::lower_bound(force.deliveries, id, {}, &Delivery::id);
  if (delivery == force.deliveries.end() || delivery->id != id) return;
  if (arrived) unload(force, *delivery);
  force.deliveries.erase(delivery);
}

}  // namespace borough::metro
