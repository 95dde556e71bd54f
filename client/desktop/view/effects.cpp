#include "client/desktop/view/effects.hpp"

#include <algorithm>
#include <cmath>

#include "client/desktop/art/dice.hpp"
#include "client/desktop/view/studio.hpp"
#include "core/world/catalogue.hpp"

namespace borough::view {
namespace {

// Further out than this, only what a player must not miss is shown.
constexpr float kLeastTileWidthForDetail = 14;
constexpr float kLeastTileWidthForFineDetail = 36;

float rise_and_fall(float share) { return 4 * share * (1 - share); }

// The wind blows to the east.
void draw_plume(Stage& stage, Vec3 from, float size, Rgb colour, int puffs, float offset) {
  const int skip = stage.projection().tile_width < kLeastTileWidthForFineDetail ? 2 : 1;
  for (int puff = 0; puff < puffs; puff += skip) {
    const float turn = static_cast<float>(puff) / static_cast<float>(puffs);
    const float age = stage.phase(0.24F, offset + turn);
    const float wander = art::share_of(art::scatter(puff)) - 0.5F;
    const Vec3 drift{age * age * 0.9F, age * wander * 0.4F, age * (0.7F + size * 2)};
    stage.puff(from + drift, size * (0.75F + age * 0.8F) + age * 0.13F,
               art::lighter(colour, age / 3), std::min(age * 12, 1.F) * (1 - age) * 0.72F);
  }
}

void draw_spray(Stage& stage, Vec3 from, float size) {
  constexpr int kDrops = 14;
  if (stage.projection().tile_width < kLeastTileWidthForFineDetail) return;
  for (int drop = 0; drop < kDrops; ++drop) {
    const float age = stage.phase(0.8F, art::share_of(art::scatter(drop)));
    const Vec2 away = art::direction_at(static_cast<float>(drop) * 2 * art::kPi / kDrops);
    stage.puff(from + lifted(away * age, rise_and_fall(age) * 0.7F - age * 0.8F) * size, 0.024F,
               0xd8f4ff, 0.7F);
  }
}

void draw_vents(Stage& stage, const art::Model& model, art::Look look, TilePos pos) {
  int index = 0;
  for (const art::Vent& vent : model.vents) {
    const Vec2 ground = origin_of(look, pos) + turned(ground_of(vent.at), quarter_turn(look.turns));
    const Vec3 at = lifted(ground, vent.at.z);
    const float offset = art::share_of(art::scatter(pos.x, pos.y, ++index));
    switch (vent.plume) {
      case art::Plume::Smoke: draw_plume(stage, at, vent.size, 0x8e8c90, 6, offset); break;
      case art::Plume::Steam: draw_plume(stage, at, vent.size, 0xf6f8fa, 6, offset); break;
      case art::Plume::Spray: draw_spray(stage, at, vent.size); break;
      case art::Plume::Beacon:
        stage.glow(at, vent.size, 0xff3828, rise_and_fall(stage.phase(0.6F, offset)));
        break;
    }
  }
}

void draw_glint(Stage& stage, TilePos pos, std::uint32_t bits) {
  const float age = stage.phase(0.22F, art::share_of(bits));
  const Vec2 place{0.3F + age * 0.3F, 0.3F + art::share_of(bits >> 12) * 0.4F};
  const float shine = rise_and_fall(age);
  stage.patch(lifted(vec_at(pos.x, pos.y) + place, 0), 0.08F + 0.14F * shine, 0.07F, 0xe6f8ff,
              shine * shine * 0.42F);
}

void draw_fire(Stage& stage, TilePos pos, std::uint32_t bits, bool detailed) {
  const Vec3 at = lifted(middle_of(pos.x, pos.y), 0.02F);
  const float offset = art::share_of(bits);
  stage.glowing_patch(at + Vec3{0, 0, 0.1F}, 0.8F + 0.5F * stage.darkness(), 0.5F, 0xff7a20,
                      0.3F + 0.15F * rise_and_fall(stage.phase(2.3F, offset)));
  const int frame = floor_of(stage.phase(1.4F, offset) * art::kFrames);
  stage.put(art::Look::of(art::Subject::Flame, frame), at,
            quarter_turn(static_cast<int>(bits >> 20)), Stage::Footing::Shadowless, 0.94F);
  if (detailed) draw_plume(stage, at + Vec3{0, 0, 0.7F}, 0.2F, 0x3c383a, 3, offset);
}

void draw_ground_effect(Stage& stage, TileKind kind, TilePos pos, bool detailed) {
  if (kind == TileKind::Fire) draw_fire(stage, pos, art::scatter(pos.x, pos.y), detailed);
  if (!detailed) return;
  const std::uint32_t bits = art::scatter(pos.x, pos.y);
  if (kind == TileKind::Flood || (kind == TileKind::Water && bits >> 30 == 0))
    draw_glint(stage, pos, bits);
  if (kind == TileKind::Radiation)
    stage.glowing_patch(lifted(middle_of(pos.x, pos.y), 0.2F), 0.55F, 0.5F, 0xc8ff30,
                        0.4F * rise_and_fall(stage.phase(0.5F, art::share_of(bits))));
  if (kind == TileKind::Debris)
    draw_plume(stage, lifted(middle_of(pos.x, pos.y), 0.1F), 0.2F, 0xb8a890, 2,
               art::share_of(bits));
}

}  // namespace

std::vector<Vec3> draw_effects(Stage& stage, const TileMap& map, const Scene& scene,
                               art::Gallery& gallery) {
  const Projection projection = stage.projection();
  const bool detailed = projection.tile_width >= kLeastTileWidthForDetail;
  std::vector<Vec3> dark;
  const PixelRect area = within_reach_of(stage.window(), projection);
  for_each_tile_in(area, projection, map.size(), [&](TilePos pos) {
    const Tile tile = map.at(pos);
    const TileKind kind = traits(tile.id).kind;
    const bool unpowered = lacks_power(tile) && kind == TileKind::Building;
    if (!detailed && !unpowered && kind != TileKind::Fire) return;
    draw_ground_effect(stage, kind, pos, detailed);
    if (!tile.has(kCentre) && kind != TileKind::Fountain && kind != TileKind::Mast) return;

    const art::Look look = scene.look_at(pos);
    const art::Model& model = gallery.model_of(look);
    if (unpowered)
      dark.push_back(lifted(origin_of(look, pos), std::max(model.height * 0.8F, 0.7F)));
    else
      draw_vents(stage, model, look, pos);
  });
  return dark;
}

}  // namespace borough::view
