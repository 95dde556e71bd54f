#include "core/classic/movers/movers.hpp"

#include "core/classic/movers/aircraft.hpp"
#include "core/classic/movers/explosions.hpp"
#include "core/classic/movers/rampages.hpp"
#include "core/classic/movers/ship.hpp"
#include "core/classic/movers/train.hpp"

namespace borough::classic {

int heading_toward(Point from, Point to) {
  const int dx = to.x - from.x;
  const int dy = to.y - from.y;
  if (2 * std::abs(dx) < std::abs(dy)) return dy < 0 ? 0 : 4;
  if (2 * std::abs(dy) < std::abs(dx)) return dx < 0 ? 6 : 2;
  if (dx < 0) return dy < 0 ? 7 : 5;
  return dy < 0 ? 1 : 3;
}

int turned_toward(int heading, int wanted) {
  const int clockwise = turned(wanted, -heading);
  if (clockwise == 0) return heading;
  return turned(heading, clockwise < kHeadingCount / 2 ? 1 : -1);
}

void move_all(City& city) {
  const Movers& movers = city.movers;
  if (movers.train) move_train(city);
  if (movers.ship) move_ship(city);
  if (movers.plane) move_plane(city);
  if (movers.helicopter) move_helicopter(city);
  if (movers.tornado) move_tornado(city);
  if (movers.monster) move_monster(city);
  if (!movers.explosions.empty()) burn_down_explosions(city);
}

std::vector<Mover> list_movers(const Movers& movers) {
  std::vector<Mover> list;
  const auto add = [&list](MoverKind kind, const Body& body) {
    list.push_back({body.id, kind, body.at.x, body.at.y, body.heading});
  };
  if (movers.train) add(MoverKind::Train, *movers.train);
  if (movers.ship) add(MoverKind::Ship, *movers.ship);
  if (movers.plane) add(MoverKind::Plane, *movers.plane);
  if (movers.helicopter) add(MoverKind::Helicopter, *movers.helicopter);
  if (movers.tornado) add(MoverKind::Tornado, *movers.tornado);
  if (movers.monster) add(MoverKind::Monster, *movers.monster);
  for (const Explosion& explosion : movers.explosions) add(MoverKind::Explosion, explosion);
  return list;
}

}  // namespace borough::classic
