#include "core/classic/movers/rampages.hpp"

#include <algorithm>

#include "core/classic/hazards.hpp"
#include "core/classic/movers/explosions.hpp"

namespace borough::classic {
namespace {

constexpr int kTornadoFragileFrames = 200;
constexpr int kTornadoFadeOdds = 501;
constexpr int kMonsterFragileFrames = 1000;
// In sixteenths of a tile.
constexpr int kMonsterStride = 2;
constexpr int kMonsterReach = 60;

void crash_vehicles_hit_by(City& city, const Body& menace) {
  const auto hit = [&](auto& vehicle, Subject subject) {
    if (vehicle && collide(*vehicle, menace)) crash(city, vehicle, subject);
  };
  hit(city.movers.train, Subject::TrainCrash);
  hit(city.movers.ship, Subject::Shipwreck);
  hit(city.movers.plane, Subject::PlaneCrash);
  hit(city.movers.helicopter, Subject::HelicopterCrash);
}

Point lair_of(const Land& land) {
  return middle_of({land.size().width / 2 + 5, land.size().height / 2 + 1});
}

// A straight heading gives way to the diagonal clockwise of it.
int diagonal_toward(Point from, Point to) { return heading_toward(from, to) | 1; }

void stalk(Monster& monster, Random& random) {
  if (monster.standing) {
    if (!random.one_in(4)) return;
    monster.standing = false;
    if (random.one_in(2)) monster.heading = turned(monster.heading, random.one_in(2) ? 2 : -2);
  } else if (monster.heading != diagonal_toward(monster.at, monster.goal) && random.one_in(11)) {
    monster.standing = true;
  } else {
    monster.at = monster.at + kHeadings[monster.heading] * kMonsterStride;
  }
}

}  // namespace

void raise_tornado(City& city) {
  if (!city.movers.tornado) {
    const auto [width, height] = city.land.size();
    // A narrow map has no room for the rulebook's margins.
    const TileRect plain{{std::min(28, width / 4), 9},
                         {width - std::min(22, width / 4), height - 4}};
    city.movers.tornado = Tornado{city.movers.new_body(middle_of(city.random.tile_in(plain)))};
  }
  city.movers.tornado->fragile_frames = kTornadoFragileFrames;
  report(city, Subject::Tornado, tile_under(city.movers.tornado->at));
}

void move_tornado(City& city) {
  constexpr std::array<Offset, 6> kGusts{{{2, -2}, {3, 0}, {2, 2}, {0, 3}, {-2, 2}, {-3, 0}}};
  Tornado& tornado = *city.movers.tornado;
  crash_vehicles_hit_by(city, tornado);
  tornado.at = tornado.at + kGusts[city.random.below(kGusts.size())];
  wreck(city, tile_under(tornado.at));
  const bool fades = tornado.fragile_frames > 0 && city.random.one_in(kTornadoFadeOdds);
  tornado.fragile_frames = std::max(tornado.fragile_frames - 1, 0);
  if (fades || !city.land.contains(tile_under(tornado.at))) city.movers.tornado.reset();
}

void wake_monster(City& city) {
  const Point peak = middle_of(city.maps.pollution_peak);
  std::optional<Monster>& monster = city.movers.monster;
  if (!monster) {
    const Point lair = lair_of(city.land);
    monster = Monster{city.movers.new_body(lair, diagonal_toward(lair, peak))};
  }
  monster->goal = peak;
  monster->fragile_frames = kMonsterFragileFrames;
  report(city, Subject::Monster, tile_under(monster->at));
}

void move_monster(City& city) {
  Monster& monster = *city.movers.monster;
  if (distance(monster.at, monster.goal) < kMonsterReach) {
    if (monster.returning) {
      city.movers.monster.reset();
      return;
    }
    monster.returning = true;
    monster.goal = lair_of(city.land);
  }
  stalk(monster, city.random);
  const TilePos underfoot = tile_under(monster.at);
  const bool dives = monster.fragile_frames > 0 && city.land.near(underfoot).id == tiles::kWater;
  monster.fragile_frames = std::max(monster.fragile_frames - 1, 0);
  crash_vehicles_hit_by(city, monster);
  wreck(city, underfoot);
  if (dives || !city.land.contains(underfoot)) city.movers.monster.reset();
}

}  // namespace borough::classic
