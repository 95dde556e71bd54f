#include "core/classic/movers/explosions.hpp"

#include "core/classic/hazards.hpp"

namespace borough::classic {
namespace {

constexpr int kExplosionFrames = 12;

void scatter_fire(City& city, TilePos middle) {
  for (const Offset offset :
       {Offset{}, Offset{-1, -1}, Offset{1, -1}, Offset{-1, 1}, Offset{1, 1}}) {
    const Tile tile = city.land.near(middle + offset);
    if (!tile.has(kCentre) && (tile.has(kBurns) || tile.id == tiles::kDirt))
      city.land.set(middle + offset, spreading_fire(city.random));
  }
}

}  // namespace

void explode(City& city, TilePos pos) {
  if (!city.land.contains(pos)) return;
  city.movers.explosions.push_back({city.movers.new_body(middle_of(pos)), kExplosionFrames});
  report(city, Subject::Explosion, pos);
}

void burn_down_explosions(City& city) {
  for (Explosion& explosion : city.movers.explosions)
    if (--explosion.frames_left == 0) scatter_fire(city, tile_under(explosion.at));
  std::erase_if(city.movers.explosions,
                [](const Explosion& explosion) { return explosion.frames_left <= 0; });
}

}  // namespace borough::classic
