#include <algorithm>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

// A walk's tiles along the road, and those from two centres to their doors.
constexpr int kLongestFootpath = kMaxWalkTiles + 6;
// After so long, one who cannot get out on to the road gives up.
constexpr int kTicksUntilGivingUp = 1024;
constexpr int kShoppingTicks = 64;

// What lies within a building's own plot takes no time.
int ticks_on_foot(TilePos from, TilePos to) {
  return std::max(tiles_between(from, to) - (kZoneSide - 1), 0) * kWalkTicksPerTile;
}

void arrive(City& city, Worker& worker) {
  worker.at = worker.goal;
  worker.leg = Leg::Indoors;
  worker.due = city.roads.now;
  if (worker.doing == Doing::ToWork) {
    clock_on(city, worker);
  } else if (worker.doing == Doing::ToBorder) {
    note_commute(city, worker);
    worker.doing = Doing::Away;
  } else if (worker.doing == Doing::ToShop &&
             city.workforce.workplaces.find(worker.at) != nullptr) {
    spend_purse(city.workforce, worker);
    worker.doing = Doing::Shopping;
    worker.due += kShoppingTicks;
  } else if (worker.at == worker.home) {
    come_home(city, worker);
  } else {
    send_home(city, worker);
  }
}

void give_up(City& city, Worker& worker) {
  if (worker.doing == Doing::ToWork || worker.doing == Doing::ToBorder) {
    lose_job(city, worker);
  } else {
    send_home(city, worker);
  }
}

// One attempt to leave, by the way that the worker has in mind or else by any other.
class Departure {
 public:
  Departure(City& city, Worker& worker)
      : city_(city),
        worker_(worker),
        from_(access_at(city, worker.at)),
        to_(access_at(city, worker.goal)) {}

  void run() {
    for (const Way way : {worker_.way, Way::Train, Way::Bus, Way::Car}) {
      if (!go_by(way)) continue;
      worker_.way = way;
      return;
    }
    // However far, there is always a way home.
    if (worker_.doing == Doing::ToHome) {
      take_footpath();
    } else {
      give_up(city_, worker_);
    }
  }

 private:
  bool go_by(Way way) {
    switch (way) {
      case Way::Foot: return go_on_foot();
      case Way::Train:
        return from_.track && joined_by_rail(city_, from_, to_) &&
               go_to_stop(city_.transit.trains, *from_.track);
      case Way::Bus:
        return from_.stop && to_.stop && from_.line == to_.line &&
               go_to_stop(city_.transit.buses, *from_.stop);
      case Way::Car: return drive();
    }
    return false;
  }

  bool go_on_foot() {
    if (tiles_between(worker_.at, worker_.goal) > kLongestFootpath) return false;
    if (!from_.road || !to_.road ||
        !take_to_the_street(walk(city_.roads, from_.road->road, to_.road->road)))
      take_footpath();
    return true;
  }

  void take_footpath() {
    ++city_.roads.totals.walks;
    worker_.leg = Leg::Footpath;
    worker_.due = city_.roads.now + ticks_on_foot(worker_.at, worker_.goal);
  }

  bool go_to_stop(const Carrier& carrier, TilePos stop) {
    if (has_road() && has_car(wealth()) && is_kept_waiting(carrier, stop, city_.roads.now))
      return false;
    worker_.leg = Leg::ToStop;
    worker_.due = city_.roads.now + ticks_on_foot(worker_.at, stop);
    return true;
  }

  bool drive() {
    if (!has_road()) return false;
    if (is_full(city_.roads.network, *from_.road)) {
      ++city_.trips_put_off;
      worker_.due = city_.roads.now + kTicksPerCycle;
      return true;
    }
    // W3: one without a car who has to drive borrows a scooter.
    return take_to_the_street(
        depart(city_.roads, {.kind = has_car(wealth()) ? VehicleKind::Car : VehicleKind::Scooter,
                             .wealth = static_cast<std::uint8_t>(wealth()),
                             .home = way_in(city_, *from_.road, worker_.id),
                             .calls = {{*to_.road}}}));
  }

  bool take_to_the_street(std::optional<std::uint32_t> vehicle) {
    if (!vehicle) return false;
    worker_.leg = Leg::Street;
    worker_.vehicle = *vehicle;
    city_.workforce.on_the_street.emplace(*vehicle, worker_.id);
    return true;
  }

  bool has_road() const { return joined_by_road(city_, from_, to_); }

  int wealth() const {
    const Home* home = city_.workforce.homes.find(worker_.home);
    return home == nullptr ? worker_.visitor.value_or(0) : home->wealth;
  }

  City& city_;
  Worker& worker_;
  Access from_, to_;
};

void set_out(City& city, Worker& worker) {
  if (worker.doing == Doing::ToHome) worker.goal = worker.home;
  if (worker.goal == kNowhere) {
    leave_city(city.workforce, worker);
  } else if (worker.at == worker.goal) {
    arrive(city, worker);
  } else if (worker.doing != Doing::ToHome && city.roads.now - worker.since > kTicksUntilGivingUp) {
    if (worker.doing == Doing::ToWork) note_commute(city, worker);
    give_up(city, worker);
  } else {
    Departure(city, worker).run();
  }
}

void board(City& city, Worker& worker) {
  const auto stop_of = [&](TilePos pos) {
    const Access access = access_at(city, pos);
    return worker.way == Way::Train ? access.track : access.stop;
  };
  const std::optional<TilePos> on = stop_of(worker.at);
  const std::optional<TilePos> off = stop_of(worker.goal);
  worker.leg = Leg::Transit;
  if (on && on == off) {
    end_leg(city, worker, *off, true);
  } else if (!on || !off ||
             !add_rider(carrier_for(city.transit, worker.way),
                        {*on, *off, city.roads.now, false, worker.id})) {
    end_leg(city, worker, worker.at, false);
  }
}

}  // namespace

Access access_at(const City& city, TilePos pos) {
  if (const Home* home = city.workforce.homes.find(pos)) return access_of(city, *home);
  if (const Workplace* workplace = city.workforce.workplaces.find(pos))
    return access_of(city, *workplace);
  if (const std::optional<Access> gate = gate_access(city, pos)) return *gate;
  return find_access(city, pos, kZoneSide);
}

void begin_journey(Worker& worker, Doing doing, TilePos goal, Way way, Tick leaves_at) {
  worker.doing = doing;
  worker.goal = goal;
  worker.way = way;
  worker.since = worker.due = leaves_at;
}

void send_home(City& city, Worker& worker) {
  worker.doing = Doing::ToHome;
  if (worker.leg == Leg::Indoors) worker.since = worker.due = city.roads.now;
}

void move_on(City& city, Worker& worker) {
  if (worker.leg == Leg::ToStop) {
    board(city, worker);
  } else if (worker.leg == Leg::Footpath) {
    arrive(city, worker);
  } else if (worker.leg == Leg::Indoors && worker.doing != Doing::AtHome &&
             worker.doing != Doing::Away && worker.doing != Doing::Gone) {
    if (worker.doing == Doing::Working) clock_off(city, worker);
    if (worker.doing == Doing::Working || worker.doing == Doing::Shopping) send_home(city, worker);
    set_out(city, worker);
  }
}

void end_leg(City& city, Worker& worker, TilePos pos, bool arrived) {
  worker.at = pos;
  worker.vehicle = 0;
  if (!arrived) {
    // At its next turn it tries again from here.
    worker.leg = Leg::Indoors;
    worker.way = Way::Car;
    worker.due = city.roads.now;
  } else if (worker.leg == Leg::Transit) {
    worker.leg = Leg::Footpath;
    worker.due = city.roads.now + ticks_on_foot(pos, worker.goal);
  } else {
    arrive(city, worker);
  }
}

}  // namespace borough::metro
