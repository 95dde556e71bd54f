#include <algorithm>
#include <utility>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

using classic::Site;

constexpr int kPlacesPerLevel = 8;
// From this level, commerce stays open at night.
constexpr int kLateOpeningLevel = 3;

// W7.
std::array<int, 2> places_of(const Site& site) {
  if (site.kind == Site::Kind::Zone) {
    const int places = kPlacesPerLevel * site.population;
    if (site.zone == Zone::Industrial) return {places / 2, places / 2};
    const int night = site.population >= kLateOpeningLevel ? places / 4 : 0;
    return {places - night, night};
  }
  switch (site.building) {
    case Building::Seaport:
    case Building::Airport: return {4, 4};
    case Building::Stadium:
    case Building::FullStadium: return {4, 0};
    case Building::Hospital:
    case Building::FireStation:
    case Building::PoliceStation:
    case Building::CoalPlant:
    case Building::NuclearPlant: return {2, 2};
    default: return {};
  }
}

void note_workplace(City& city, TilePos centre, const Site& site) {
  const std::array<int, 2> places = places_of(site);
  const bool is_zone = site.kind == Site::Kind::Zone;
  // A plant that stands alone in the fields runs itself.
  if (places[kDay] == 0 || (!is_zone && site.access == classic::Routes::kNowhere)) return;
  const bool is_new = city.workforce.workplaces.find(centre) == nullptr;
  Workplace& workplace = city.workforce.workplaces.find_or_add(centre);
  const int side = std::max<int>(traits(city.base.land.at(centre).id).side, kZoneSide);
  if (std::exchange(workplace.side, side) != side) workplace.access.reset();
  workplace.trade = Trade::Service;
  if (is_zone) workplace.trade = site.zone == Zone::Commercial ? Trade::Shop : Trade::Factory;
  workplace.places = places;
  if (places[kNight] == 0) workplace.turnout[kNight] = Turnout::Met;
  // It opens with its shelves half full.
  if (is_new && is_zone) workplace.goods = workplace.stock_room() / 2;
}

// Buildings that are gone are left with no rooms or places.
void note_buildings(City& city) {
  Workforce& force = city.workforce;
  for (Home& home : force.homes) home.rooms = 0;
  for (Workplace& workplace : force.workplaces) workplace.places = {};
  for (int x = 0; x < city.base.land.size().width; ++x) {
    for (const Site& site : city.base.land.sites(x)) {
      if (site.kind != Site::Kind::Zone || site.zone != Zone::Residential) {
        note_workplace(city, {x, site.row}, site);
      } else if (site.population > 0) {
        force.homes.find_or_add({x, site.row}).rooms = site.population;
      }
    }
  }
}

void lay_off(City& city) {
  Workforce& force = city.workforce;
  const Shift shift = shift_at(city.roads.now);
  for (Worker& worker : force.workers) {
    if (worker.doing != Doing::ToWork && worker.doing != Doing::Working) continue;
    const int job = force.workplaces.index_of(worker.job);
    const Workplace& workplace = force.workplaces[job];
    int& signed_up = force.headcount.workplaces[job].signed_up;
    const bool is_on_shift = worker.shift == shift;
    if (workplace.all_places() > 0 &&
        (!is_on_shift || signed_up <= workplace.places[day_or_night(shift)]))
      continue;
    signed_up -= static_cast<int>(is_on_shift);
    lose_job(city, worker);
  }
}

// Each takes a share of the savings. W8: those who are out keep their places if they can.
void evict(Workforce& force, int index) {
  Home& home = force.homes[index];
  Headcount::Household& household = force.headcount.homes[index];
  for (const bool even_if_out : {false, true}) {
    for (int next = household.first; next >= 0 && household.residents > home.rooms;
         next = force.headcount.next_resident[next]) {
      Worker& worker = force.workers[next];
      if (worker.home == kNowhere || (worker.doing != Doing::AtHome && !even_if_out)) continue;
      const Money share = home.savings / household.residents--;
      home.savings -= share;
      worker.purse += share;
      worker.home = kNowhere;
    }
  }
}

int empty_rooms(const Workforce& force, int home) {
  return force.homes[home].rooms - force.headcount.homes[home].residents;
}

// Those who are out and find no room look again, until they have nowhere to go but home.
void rehouse(City& city) {
  Workforce& force = city.workforce;
  for (int index = 0; index < std::ssize(force.workers); ++index) {
    Worker& worker = force.workers[index];
    if (worker.home != kNowhere || worker.doing == Doing::Gone) continue;
    if (worker.doing == Doing::AtHome) send_home(city, worker);
    force.matcher.wants({index, worker.at, access_at(city, worker.at), 1});
  }
  for (int home = 0; home < force.homes.size(); ++home)
    force.matcher.has(party_of(city, force.homes, home, empty_rooms(force, home)));
  for (const auto [index, home, way] : force.matcher.match(city)) {
    Worker& worker = force.workers[index];
    worker.home = force.homes[home].centre;
    ++force.headcount.homes[home].residents;
    if (worker.doing == Doing::ToHome && worker.leg == Leg::Indoors)
      begin_journey(worker, Doing::ToHome, worker.home, way,
                    city.roads.now + stagger(worker.id, kErrandTicks));
  }
}

void welcome_newcomers(City& city) {
  Workforce& force = city.workforce;
  for (int index = 0; index < force.homes.size(); ++index) {
    Home& home = force.homes[index];
    for (int rooms = empty_rooms(force, index); rooms > 0 && force.workers.size() < kMaxWorkers;
         --rooms) {
      // It has never worked here, and so has no shift to rest from or go back to.
      force.workers.push_back({.id = ++force.last_ticket,
                               .home = home.centre,
                               .at = home.centre,
                               .goal = home.centre,
                               .shift = shift_at(city.roads.now) - 3});
      ++force.accounts.came;
      force.accounts.brought += kNewcomersSavings;
      home.savings += kNewcomersSavings;
    }
  }
}

}  // namespace

void survey(City& city) {
  Workforce& force = city.workforce;
  std::erase_if(force.workers, [](const Worker& worker) { return worker.doing == Doing::Gone; });
  note_buildings(city);
  force.headcount.take(city);
  lay_off(city);
  for (int home = 0; home < force.homes.size(); ++home) evict(force, home);
  rehouse(city);
  welcome_newcomers(city);
  force.homes.erase_if([](const Home& home) { return home.rooms == 0; });
  force.workplaces.erase_if([](const Workplace& workplace) { return workplace.all_places() == 0; });
}

}  // namespace borough::metro
