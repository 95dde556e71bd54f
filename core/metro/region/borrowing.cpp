#include <algorithm>
#include <utility>

#include "core/metro/region/rules.hpp"

namespace borough::metro {
namespace {

// One hired later than this would hardly arrive before the shift had ended.
constexpr int kLatestHire = 5 * kTicksBetweenRequests, kLatestRequest = 4 * kTicksBetweenRequests;
// If so long has passed here and its shift is not over at home, its city runs slower than this.
constexpr int kTicksUntilSecondShift = kTicksPerShift + kTicksBetweenRequests;
constexpr int kMostShiftsLodged = 6;

bool is_at_gate(const Worker& visitor) { return visitor.doing == Doing::AtHome; }

bool is_for_hire(const City& city, const Visit& visit, const Worker& visitor) {
  return is_at_gate(visitor) && !visit.released &&
         (visit.shifts == 0 || city.roads.now - visit.came >= kTicksUntilSecondShift);
}

void put_at_gate(Worker& visitor, TilePos gate) { visitor.home = visitor.at = visitor.goal = gate; }

bool can_reach(const City& city, const Access& from, const Access& to) {
  return joined_by_road(city, from, to) || joined_by_rail(city, from, to);
}

// Those who wait at each gate are matched with the places that `count_places` leaves open.
void fill_from_gates(City& city, std::span<const TilePos> gates,
                     std::vector<std::vector<Visit*>>& waiting, auto count_places) {
  Workforce& force = city.workforce;
  const Shift shift = shift_at(city.roads.now);
  for (int job = 0; job < force.workplaces.size(); ++job)
    force.matcher.wants(
        party_of(city, force.workplaces, job,
                 count_places(force.workplaces[job]) - force.headcount.workplaces[job].signed_up));
  for (int gate = 0; gate < std::ssize(gates); ++gate)
    force.matcher.has(
        party_at_gate(city, gates[gate], gate, static_cast<int>(waiting[gate].size())));
  for (const auto [job, gate, way] : force.matcher.match(city)) {
    Visit& visit = *waiting[gate].back();
    waiting[gate].pop_back();
    Worker& visitor = *find_worker(force, visit.visitor);
    ++visit.shifts;
    visitor.job = force.workplaces[job].centre;
    visitor.shift = shift;
    begin_journey(visitor, Doing::ToWork, visitor.job, way, city.roads.now);
    ++force.headcount.workplaces[job].signed_up;
  }
}

int sell_goods(Workforce& force, int wanted, int& next_shop) {
  for (; wanted > 0 && next_shop < force.workplaces.size(); ++next_shop) {
    Workplace& shop = force.workplaces[next_shop];
    if (shop.trade != Trade::Shop || shop.is_idle() || shop.goods < wanted) continue;
    shop.goods -= wanted;
    return wanted;
  }
  return 0;
}

}  // namespace

void hire_visitors(City& city, Side side) {
  const std::span<const TilePos> gates = gates_at(city, side);
  if (gates.empty() || city.roads.now % kTicksPerShift >= kLatestHire) return;
  std::vector<std::vector<Visit*>> waiting(gates.size());
  for (Visit& visit : city.region.at(side).visits) {
    Worker& visitor = *find_worker(city.workforce, visit.visitor);
    if (!is_for_hire(city, visit, visitor)) continue;
    const auto gate =
        static_cast<std::size_t>(std::ranges::find(gates, visitor.at) - gates.begin()) %
        gates.size();
    put_at_gate(visitor, gates[gate]);
    waiting[gate].push_back(&visit);
  }
  if (std::ranges::all_of(waiting, &std::vector<Visit*>::empty)) return;

  const std::size_t half = day_or_night(shift_at(city.roads.now));
  fill_from_gates(city, gates, waiting, [half](const Workplace& at) { return at.minimum(half); });
  fill_from_gates(city, gates, waiting, [half](const Workplace& at) { return at.places[half]; });
  // The rest try the next gate, which may lead somewhere else.
  for (std::size_t gate = 0; gate < gates.size(); ++gate)
    for (const Visit* visit : waiting[gate])
      put_at_gate(*find_worker(city.workforce, visit->visitor), gates[(gate + 1) % gates.size()]);
}

// The minimums, and beyond them this shift's part of the workers that are on offer.
int count_wanted(const City& city, Side side) {
  const Workforce& force = city.workforce;
  const Border& border = city.region.at(side);
  if (!border.is_passable() || border.theirs.share <= 0 ||
      city.roads.now % kTicksPerShift >= kLatestRequest)
    return 0;
  std::vector<Access> entries;
  for (const TilePos gate : gates_at(city, side)) entries.push_back(access_at(city, gate));

  const Shift shift = shift_at(city.roads.now);
  const std::size_t half = day_or_night(shift);
  std::int64_t lacking = 0;
  std::int64_t vacant = 0;
  std::int64_t places = 0;
  std::int64_t all_places = 1;
  for (int job = 0; job < force.workplaces.size(); ++job) {
    const Workplace& workplace = force.workplaces[job];
    const Access& access = access_of(city, workplace);
    if (std::ranges::none_of(entries,
                             [&](const Access& at) { return can_reach(city, at, access); }))
      continue;
    const int signed_up = force.headcount.workplaces[job].signed_up;
    lacking += std::max(workplace.minimum(half) - signed_up, 0);
    vacant += std::max(workplace.places[half] - signed_up, 0);
    places += workplace.places[half];
    all_places += workplace.all_places();
  }
  std::int64_t quota = border.theirs.share * places / all_places + 1;
  int at_gates = 0;
  for (const Visit& visit : border.visits) {
    const Worker& visitor = *find_worker(force, visit.visitor);
    quota -= static_cast<int>(visitor.is_on_shift(shift));
    at_gates += static_cast<int>(is_for_hire(city, visit, visitor));
  }
  const std::int64_t on_offer = city.region.workers_next_door();
  const auto part_of = [&](std::int64_t all) {
    return (all * border.theirs.share + on_offer - 1) / on_offer;
  };
  const std::int64_t wanted = std::max(part_of(lacking), std::min(part_of(vacant), quota));
  return static_cast<int>(std::max<std::int64_t>(wanted - at_gates, 0));
}

void tend_visits(City& city, Side side) {
  Border& border = city.region.at(side);
  std::erase_if(border.visits, [&](const Visit& visit) {
    Worker& visitor = *find_worker(city.workforce, visit.visitor);
    if (!visit.released || !is_at_gate(visitor)) return false;
    border.outbox.push_back({.kind = BorderMessage::Kind::Returns, .loan = visit.loan});
    visitor.doing = Doing::Gone;
    return true;
  });
}

void see_off_leavers(City& city) {
  std::erase_if(city.region.leaving, [&](Ticket id) {
    Worker& visitor = *find_worker(city.workforce, id);
    if (is_at_gate(visitor)) visitor.doing = Doing::Gone;
    return visitor.doing == Doing::Gone;
  });
}

void admit_visitor(City& city, Side side, const BorderMessage& message) {
  Workforce& force = city.workforce;
  Border& border = city.region.at(side);
  if (message.loan <= border.loans_heard) return;
  border.loans_heard = message.loan;
  const std::optional<TilePos> gate = gate_facing(city, side, message);
  if (!gate || force.workers.size() >= kMaxWorkers) {
    border.outbox.push_back({.kind = BorderMessage::Kind::Returns, .loan = message.loan});
    return;
  }
  Worker& visitor = force.workers.emplace_back(Worker{.id = ++force.last_ticket});
  visitor.visitor = std::min<std::uint8_t>(message.wealth, kWealthClasses - 1);
  visitor.shift = shift_at(city.roads.now) - 2;
  put_at_gate(visitor, *gate);
  border.visits.push_back({message.loan, visitor.id, city.roads.now});
}

// The wage is for a shift by the visitor's own clock, however long that has been here.
void pay_visitor(City& city, Side side, const BorderMessage& message, int& next_shop) {
  Border& border = city.region.at(side);
  const auto visit = std::ranges::lower_bound(border.visits, message.loan, {}, &Visit::loan);
  if (visit == border.visits.end() || visit->loan != message.loan) return;
  ++visit->asks;
  // Those from a slower city stay on, each for a different time, so that not all leave at once.
  if (visit->shifts < 2 || visit->asks > visit->loan % kMostShiftsLodged) visit->released = true;
  if (visit->shifts == 0) return;
  // A lodger earns as much in a day as one who goes home to rest.
  const auto wage = static_cast<std::uint16_t>(visit->asks == 1 ? kWage : kWage / 2);
  border.paid += wage;
  border.outbox.push_back(
      {.kind = BorderMessage::Kind::Paid,
       .loan = message.loan,
       .worker = message.worker,
       .wage = wage,
       .goods = static_cast<std::uint8_t>(sell_goods(city.workforce, message.goods, next_shop))});
}

void dismiss_visitors(City& city, Side side) {
  for (const Visit& visit : city.region.at(side).visits) {
    Worker& visitor = *find_worker(city.workforce, visit.visitor);
    if (visitor.doing == Doing::ToWork || visitor.doing == Doing::Working) lose_job(city, visitor);
    city.region.leaving.push_back(visitor.id);
  }
}

}  // namespace borough::metro
